//! A network's input: one row of its first table for each feature.

use crate::game::card::Suit;

/// The rows of each suit, and those that all four share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs<const SUIT: usize, const SHARED: usize> {
    /// Each suit's own rows.
    pub suits: [[u16; SUIT]; 4],
    /// The rows that are added to every suit.
    pub shared: [u16; SHARED],
}

impl<const SUIT: usize, const SHARED: usize> Inputs<SUIT, SHARED> {
    /// From the shared rows, and a function that gives a suit's.
    #[inline(always)]
    pub fn new(shared: [u16; SHARED], suit_rows: impl Fn(Suit) -> [u16; SUIT]) -> Self {
        let mut suits = [[0; SUIT]; 4];
        for suit in Suit::ALL {
            suits[suit as usize] = suit_rows(suit);
        }
        Self { suits, shared }
    }
}

/// Gives each feature the next block of rows, so that the order of the calls defines the layout.
pub struct RowBuilder<const FEATURES: usize> {
    rows: [u16; FEATURES],
    features: usize,
    next_block: usize,
}

impl<const FEATURES: usize> RowBuilder<FEATURES> {
    /// A list whose first block starts at `first_row`.
    #[inline(always)]
    pub fn from(first_row: usize) -> Self {
        Self { rows: [0; FEATURES], features: 0, next_block: first_row }
    }

    /// Adds a feature made of `parts`, each a value and the number of values that it can take. A
    /// larger value counts as the largest.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, parts: [(usize, usize); N]) {
        let (mut row, mut block) = (0, 1);
        for (value, values) in parts {
            (row, block) = (row * values + value.min(values - 1), block * values);
        }
        self.rows[self.features] = (self.next_block + row) as u16;
        self.features += 1;
        self.next_block += block;
    }

    /// The rows, once every feature is in and the blocks have reached `end`.
    #[inline(always)]
    pub fn until(self, end: usize) -> [u16; FEATURES] {
        debug_assert_eq!((self.features, self.next_block), (FEATURES, end));
        self.rows
    }
}

/// A yes or no, as part of a feature.
#[inline(always)]
pub fn flag(value: bool) -> (usize, usize) {
    (usize::from(value), 2)
}

/// Which of the ranges between `bounds` holds `value`, as part of a feature.
#[inline(always)]
pub fn bucket<const N: usize>(value: i32, bounds: [i32; N]) -> (usize, usize) {
    (bounds.iter().filter(|&&bound| value >= bound).count(), N + 1)
}
