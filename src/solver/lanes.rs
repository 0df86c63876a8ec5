//! Eight words that are worked on at once.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, Sub};

use super::bits::Bits;
use super::operations::{LaneOperation, Operations};

/// A set of cards, a number of points or a condition in each lane. A condition that holds is the
/// set of all cards, so `&` keeps the lanes where it holds, and `-` the others.
#[derive(Clone, Copy)]
pub struct Lanes<C> {
    cpu: C,
    words: [u32; 8],
}

impl<C: Operations> Lanes<C> {
    #[inline(always)]
    pub fn of_cards(cpu: C, cards: Bits) -> Self {
        Self { cpu, words: [cards.0; 8] }
    }

    #[inline(always)]
    pub fn of_points(cpu: C, points: i32) -> Self {
        Self { cpu, words: [points as u32; 8] }
    }

    /// The condition that a lane's number has this `bit`.
    #[inline(always)]
    pub fn numbered_with(cpu: C, bit: usize) -> Self {
        Self { cpu, words: from_fn(|lane| Bits::ALL.when(lane & bit != 0).0) }
    }

    /// In each lane, the word of the lane whose number differs in this `bit`.
    #[inline(always)]
    pub fn across(self, bit: usize) -> Self {
        Self { words: from_fn(|lane| self.words[lane ^ bit]), ..self }
    }

    #[inline(always)]
    pub fn first(self) -> u32 {
        self.words[0]
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Self {
        self.with(LaneOperation::Equal, other)
    }

    /// The condition that two sets have no card in common.
    #[inline(always)]
    pub fn misses(self, other: Self) -> Self {
        (self & other).equals(Self::of_cards(self.cpu, Bits::NONE))
    }

    /// The condition that a word is no less than the other.
    #[inline(always)]
    pub fn reaches(self, other: Self) -> Self {
        self.max(other).equals(self)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.with(LaneOperation::Max, other)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        self.with(LaneOperation::Subtract, other)
    }

    /// The whole of each suit that has a card here.
    #[inline(always)]
    pub fn suits(self) -> Self {
        self.with(LaneOperation::Suits, self)
    }

    /// `then` where this condition holds, and `otherwise` elsewhere.
    #[inline(always)]
    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        (then & self) | (otherwise - self)
    }

    #[inline(always)]
    fn with(self, operation: LaneOperation, other: Self) -> Self {
        Self { words: self.cpu.in_lanes(operation, self.words, other.words), ..self }
    }
}

macro_rules! operator {
    ($Op:ident::$op:ident, $operation:ident) => {
        impl<C: Operations> $Op for Lanes<C> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                self.with(LaneOperation::$operation, other)
            }
        }
    };
}

operator!(BitAnd::bitand, And);
operator!(BitOr::bitor, Or);
operator!(Sub::sub, Without);
operator!(Add::add, Add);
