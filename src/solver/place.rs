//! Seats and sides as the search sees them: counted from the leader of a trick.

use std::ops::{BitOrAssign, Index, IndexMut};

/// A seat's place in the order of one trick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place {
    #[default]
    Leader,
    Second,
    Third,
    Fourth,
}

impl Place {
    pub const ALL: [Self; 4] = [Self::Leader, Self::Second, Self::Third, Self::Fourth];

    /// The place that is `turns` further round the table.
    #[inline(always)]
    pub const fn after(self, turns: usize) -> Self {
        match (self as usize + turns) % 4 {
            0 => Self::Leader,
            1 => Self::Second,
            2 => Self::Third,
            _ => Self::Fourth,
        }
    }

    #[inline(always)]
    pub const fn side(self) -> Side {
        if (self as usize).is_multiple_of(2) { Side::Leaders } else { Side::Others }
    }
}

impl<T> Index<Place> for [T; 4] {
    type Output = T;

    #[inline(always)]
    fn index(&self, place: Place) -> &T {
        &self[place as usize]
    }
}

impl<T> IndexMut<Place> for [T; 4] {
    #[inline(always)]
    fn index_mut(&mut self, place: Place) -> &mut T {
        &mut self[place as usize]
    }
}

/// The leader and its partner, or their opponents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Leaders,
    Others,
}

impl Side {
    #[inline(always)]
    pub const fn other(self) -> Self {
        match self {
            Self::Leaders => Self::Others,
            Self::Others => Self::Leaders,
        }
    }

    /// This side's share of `total` when the leaders' is `gain`, and also the other way round.
    #[inline(always)]
    pub const fn share(self, gain: i32, total: i32) -> i32 {
        match self {
            Self::Leaders => gain,
            Self::Others => total - gain,
        }
    }

    /// What this side must gain of `total` to get its way, when the leaders must gain `need`.
    #[inline(always)]
    pub const fn need(self, need: i32, total: i32) -> i32 {
        self.share(need, total + 1)
    }
}

/// Neither side, one or both.
#[derive(Clone, Copy, Default)]
pub struct Sides(u32);

impl Sides {
    #[inline(always)]
    pub const fn only(side: Side) -> Self {
        Self(1 << side as u32)
    }

    #[inline(always)]
    pub const fn contains(self, side: Side) -> bool {
        self.0 & Self::only(side).0 != 0
    }
}

impl BitOrAssign for Sides {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
