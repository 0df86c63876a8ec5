//! The three kinds of strain, as constants that the search is compiled for.
//!
//! A card's bit is `8 * suit + strength`, with the suits turned so that trumps take the top byte.
//! The winner of a trick is then the largest number among the cards that count.

use crate::game::card::{Card, Cards};
use crate::game::strain::{PLAIN_LADDER, Strain, TRUMP_LADDER};

/// More than any one card is worth.
const BEYOND_ANY_CARD: usize = 23;

/// What the search needs to know about a strain.
pub trait Kind: Copy {
    /// The cards that rank and count as trumps.
    const TRUMPS: u32;
    /// The cards that win a trick led in another suit.
    const RUFFS: u32;
    /// What card points are multiplied by.
    const FACTOR: u8 = 1;
    /// Whether play can lose a belot.
    const LOSES_BELOTS: bool = Self::TRUMPS != Self::RUFFS;

    const POINTS: [u8; 32] = points_by_bit(Self::TRUMPS, Self::FACTOR);
    const SUMS: [[u8; 256]; 2] = [sums(&Self::POINTS, 0), sums(&Self::POINTS, 24)];
    const WORTH: [u32; BEYOND_ANY_CARD + 1] = cards_by_least_worth(&Self::POINTS);

    /// The points of one card.
    #[inline(always)]
    fn points(card: u32) -> i32 {
        i32::from(Self::POINTS[card.trailing_zeros() as usize % 32])
    }

    /// The points of a set of cards.
    #[inline(always)]
    fn sum(cards: u32) -> i32 {
        let [first, second, third, top] = cards.to_le_bytes().map(usize::from);
        let [side, top_suit] = &Self::SUMS;
        i32::from(side[first] + side[second] + side[third] + top_suit[top])
    }

    /// The cards that are each worth `points` or more.
    #[inline(always)]
    fn worth(points: i32) -> u32 {
        Self::WORTH[points.clamp(0, BEYOND_ANY_CARD as i32) as usize]
    }
}

#[derive(Clone, Copy)]
pub struct OneTrump;

impl Kind for OneTrump {
    const TRUMPS: u32 = 0xFF00_0000;
    const RUFFS: u32 = Self::TRUMPS;
}

#[derive(Clone, Copy)]
pub struct NoTrumps;

impl Kind for NoTrumps {
    const TRUMPS: u32 = 0;
    const RUFFS: u32 = 0;
    const FACTOR: u8 = Strain::NoTrumps.factor() as u8;
}

#[derive(Clone, Copy)]
pub struct AllTrumps;

impl Kind for AllTrumps {
    const TRUMPS: u32 = u32::MAX;
    const RUFFS: u32 = 0;
}

/// A card as the search holds it.
pub fn bit_of(card: Card, strain: Strain) -> u32 {
    let turn_to_top = match strain {
        Strain::Suit(trumps) => 3 - trumps as u32,
        Strain::NoTrumps | Strain::AllTrumps => 0,
    };
    (1u32 << strain.strength(card)).rotate_left(8 * (card.suit() as u32 + turn_to_top))
}

/// A set of cards as the search holds it.
pub fn bits_of(cards: Cards, strain: Strain) -> u32 {
    cards.iter().map(|card| bit_of(card, strain)).sum()
}

const fn points_by_bit(trumps: u32, factor: u8) -> [u8; 32] {
    let mut points = [0; 32];
    let mut bit = 0;
    while bit < 32 {
        let ladder = if trumps >> bit & 1 != 0 { &TRUMP_LADDER } else { &PLAIN_LADDER };
        points[bit] = factor * ladder[bit % 8].1;
        bit += 1;
    }
    points
}

/// The points of every holding in the suit that starts at `first_bit`.
const fn sums(points: &[u8; 32], first_bit: usize) -> [u8; 256] {
    let mut sums = [0; 256];
    let mut holding = 1usize;
    while holding < 256 {
        let lowest = first_bit + holding.trailing_zeros() as usize;
        sums[holding] = points[lowest] + sums[holding & (holding - 1)];
        holding += 1;
    }
    sums
}

const fn cards_by_least_worth(points: &[u8; 32]) -> [u32; BEYOND_ANY_CARD + 1] {
    let mut cards = [0; BEYOND_ANY_CARD + 1];
    let mut pair = 0;
    while pair < 32 * cards.len() {
        let (worth, bit) = (pair / 32, pair % 32);
        cards[worth] |= ((points[bit] as usize >= worth) as u32) << bit;
        pair += 1;
    }
    cards
}
