//! Seats, teams, and containers with one value for each.

use std::ops::{Add, Index, IndexMut};

/// A seat, in the order of play.
///
/// ```
/// use belot::game::seat::{Seat, Team};
///
/// assert_eq!(Seat::West.after(1), Seat::South);
/// assert_eq!(Seat::North.turns_from(Seat::South), 2);
/// assert_eq!(Seat::East.team(), Team::EastWest);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Seat {
    South,
    East,
    North,
    West,
}

impl Seat {
    /// Every seat, in the order of play.
    pub const ALL: [Self; 4] = [Self::South, Self::East, Self::North, Self::West];

    /// The seat that plays `turns` turns after this one.
    pub const fn after(self, turns: usize) -> Self {
        Self::ALL[(self as usize + turns) % 4]
    }

    /// How many turns after `other` this seat plays: 0 for itself, and 2 for its partner.
    pub const fn turns_from(self, other: Self) -> usize {
        (self as usize + 4 - other as usize) % 4
    }

    /// The seat's team.
    pub const fn team(self) -> Team {
        Team::ALL[self as usize % 2]
    }
}

/// A partnership.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Team {
    NorthSouth,
    EastWest,
}

impl Team {
    /// Both teams.
    pub const ALL: [Self; 2] = [Self::NorthSouth, Self::EastWest];

    /// The opponents.
    pub const fn other(self) -> Self {
        Self::ALL[1 - self as usize]
    }

    /// The factor that turns a margin into this team's advantage, and back.
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }
}

/// One value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySeat<T>(pub [T; 4]);

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}

/// One value for each team.
///
/// ```
/// use belot::game::seat::{ByTeam, Team};
///
/// let mut points = ByTeam([90, 62]);
/// points[Team::EastWest] += 10;
/// assert_eq!(points.margin(), 18);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByTeam<T>(pub [T; 2]);

impl<T> Index<Team> for ByTeam<T> {
    type Output = T;

    fn index(&self, team: Team) -> &T {
        &self.0[team as usize]
    }
}

impl<T> IndexMut<Team> for ByTeam<T> {
    fn index_mut(&mut self, team: Team) -> &mut T {
        &mut self.0[team as usize]
    }
}

/// Each team's points.
pub type Points = ByTeam<i32>;

impl Points {
    /// North-South's points minus East-West's.
    pub const fn margin(self) -> i32 {
        self.0[0] - self.0[1]
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(Team::ALL.map(|team| self[team] + other[team]))
    }
}
