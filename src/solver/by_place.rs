//! Four sets of cards in one vector, so that a question is answered for every hand and suit at once.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use bytemuck::cast;
use wide::{u8x16, u32x4};

use super::bits::Bits;

/// A set of cards for each place.
#[derive(Clone, Copy)]
pub struct ByPlace(u32x4);

impl ByPlace {
    #[inline(always)]
    pub fn new(sets: [Bits; 4]) -> Self {
        Self(u32x4::new(sets.map(|cards| cards.0)))
    }

    #[inline(always)]
    pub fn splat(cards: Bits) -> Self {
        Self(u32x4::splat(cards.0))
    }

    #[inline(always)]
    pub fn to_array(self) -> [Bits; 4] {
        self.0.to_array().map(Bits)
    }

    /// At each place, the set that is `turns` further round the table.
    #[inline(always)]
    pub fn after(self, turns: usize) -> Self {
        Self(u32x4::new(from_fn(|place| self.0.as_array()[(place + turns) % 4])))
    }

    /// The whole of each suit in which a set has a higher card than any of the `other`'s. The two
    /// must have no card in common, or the `other` must have every card below its highest.
    #[inline(always)]
    pub fn outranks(self, other: Self) -> Self {
        Self(cast(cast::<_, u8x16>(self.0).simd_gt(cast::<_, u8x16>(other.0))))
    }

    /// [`Bits::suits`] of each set.
    #[inline(always)]
    pub fn suits(self) -> Self {
        Self(cast(!cast::<_, u8x16>(self.0).simd_eq(u8x16::splat(0))))
    }

    /// [`Bits::and_below`] of each set.
    #[inline(always)]
    pub fn and_below(self) -> Self {
        [1, 2, 4].into_iter().fold(self, |bits, ranks| bits | bits.lowered(ranks))
    }

    /// Each card replaced by the one that is so many `ranks` lower in its suit, if there is one.
    #[inline(always)]
    pub fn lowered(self, ranks: u32) -> Self {
        Self(self.0 >> ranks & u32x4::splat(u32::from_ne_bytes([u8::MAX >> ranks; 4])))
    }

    /// The sets at the places where `other` is not empty.
    #[inline(always)]
    pub fn where_any(self, other: Self) -> Self {
        Self(self.0 & !other.0.simd_eq(u32x4::splat(0)))
    }

    /// A bit for each of the first set's whole suits.
    #[inline(always)]
    pub fn first_suits(self) -> u16 {
        cast::<_, u8x16>(self.0).to_bitmask() as u16 & 0xF
    }
}

macro_rules! operator {
    ($Op:ident::$op:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for ByPlace {
            type Output = Self;

            #[inline(always)]
            fn $op(self, Self($b): Self) -> Self {
                let Self($a) = self;
                Self($bits)
            }
        }
    };
}

operator!(BitAnd::bitand, |a, b| a & b);
operator!(BitOr::bitor, |a, b| a | b);
operator!(Sub::sub, |a, b| a & !b);
