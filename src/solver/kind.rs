//! The three kinds of strain, as constants that the search is compiled for.
//!
//! A card's bit is `8 * suit + strength`, with the suits turned so that trumps take the top byte.
//! The winner of a trick is then the largest number among the cards that count.

use super::bits::Bits;
use super::faces::Face;
use crate::game::card::{Card, Cards};
use crate::game::strain::{PLAIN_RANKING, Strain, TRUMP_RANKING};

/// What the search needs to know about a strain.
pub trait Kind: Copy {
    /// The cards that rank and count as trumps.
    const TRUMPS: Bits;
    /// The cards that win a trick led in another suit.
    const RUFFS: Bits;
    /// What card points are multiplied by.
    const FACTOR: u8 = 1;
    /// Whether any card can ruff.
    const HAS_RUFFS: bool = !Self::RUFFS.is_empty();
    /// Whether play can lose a belot.
    const LOSES_BELOTS: bool = Self::TRUMPS.0 != Self::RUFFS.0;

    const POINTS: [u8; 32] = points_by_bit(Self::TRUMPS, Self::FACTOR);
    /// The points of the richest card that cannot ruff.
    const RICHEST_DISCARD: i32 = Self::POINTS[7] as i32;
    const FACES: [Face; 32] = faces_by_bit(&Self::POINTS);
    const SUMS: [[u8; 256]; 2] = [sums(&Self::POINTS, 0), sums(&Self::POINTS, 24)];

    /// The points of one card.
    #[inline(always)]
    fn points(card: Bits) -> i32 {
        i32::from(Self::POINTS[card.index() % 32])
    }

    /// The suit and the points of one card.
    #[inline(always)]
    fn face(card: Bits) -> Face {
        Self::FACES[card.index() % 32]
    }

    /// The points of a set of cards.
    #[inline(always)]
    fn sum(cards: Bits) -> i32 {
        let [first, second, third, top] = cards.0.to_le_bytes().map(usize::from);
        let [side, top_suit] = &Self::SUMS;
        i32::from(side[first] + side[second] + side[third] + top_suit[top])
    }
}

#[derive(Clone, Copy)]
pub struct OneTrump;

impl Kind for OneTrump {
    const TRUMPS: Bits = Bits::SUITS[3];
    const RUFFS: Bits = Self::TRUMPS;
}

#[derive(Clone, Copy)]
pub struct NoTrumps;

impl Kind for NoTrumps {
    const TRUMPS: Bits = Bits::NONE;
    const RUFFS: Bits = Bits::NONE;
    const FACTOR: u8 = Strain::NoTrumps.factor() as u8;
}

#[derive(Clone, Copy)]
pub struct AllTrumps;

impl Kind for AllTrumps {
    const TRUMPS: Bits = Bits::ALL;
    const RUFFS: Bits = Bits::NONE;
}

/// A card as the search holds it.
pub fn bit_of(card: Card, strain: Strain) -> Bits {
    let turn_to_top = match strain {
        Strain::Suit(trumps) => 3 - trumps as u32,
        Strain::NoTrumps | Strain::AllTrumps => 0,
    };
    Bits((1u32 << strain.strength(card)).rotate_left(8 * (card.suit() as u32 + turn_to_top)))
}

/// A set of cards as the search holds it.
pub fn bits_of(cards: Cards, strain: Strain) -> Bits {
    cards.iter().fold(Bits::NONE, |bits, card| bits | bit_of(card, strain))
}

const fn points_by_bit(trumps: Bits, factor: u8) -> [u8; 32] {
    let mut points = [0; 32];
    let mut bit = 0;
    while bit < 32 {
        let ladder = if trumps.0 >> bit & 1 != 0 { &TRUMP_RANKING } else { &PLAIN_RANKING };
        points[bit] = factor * ladder[bit % 8].1;
        bit += 1;
    }
    points
}

const fn faces_by_bit(points: &[u8; 32]) -> [Face; 32] {
    let mut faces = [Face::new(0, 0); 32];
    let mut bit = 0;
    while bit < 32 {
        faces[bit] = Face::new(bit as u8 / 8, points[bit]);
        bit += 1;
    }
    faces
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
