//! The three kinds of strain, as constants that the search is compiled for.
//!
//! A card's bit is `8 * suit + strength`, with the suits turned so that trumps take the top byte.
//! The winner of a trick is then the largest number among the cards that count.

use super::bits::Bits;
use super::place::Place;
use super::values::{CardValue, TrickValues};
use crate::game::card::{Card, Cards};
use crate::game::strain::{PLAIN_RANKING, Ranking, Strain, TRUMP_RANKING};

/// What the search needs to know about a strain.
pub trait StrainKind: Copy {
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
    const VALUES: [CardValue; 32] = values_by_bit(&Self::POINTS);
    /// Eight times the number of each bit, with the card's points in the upper byte.
    const NUMBERS_AND_POINTS: [u16; 33] = numbers_and_points(&Self::POINTS);
    const PLAYED: [[TrickValues; 33]; 4] = played_by_bit(&Self::VALUES);
    const POORER: [Bits; 32] = poorer_cards(&Self::POINTS);
    const SUMS: [[u8; 256]; 2] = [sums(&Self::POINTS, 0), sums(&Self::POINTS, 24)];

    /// The points of one card.
    #[inline(always)]
    fn points(card: Bits) -> i32 {
        i32::from(Self::POINTS[card.index() % 32])
    }

    /// The cards that count less than `points`.
    #[inline(always)]
    fn poorer_than(points: i32) -> Bits {
        Self::POORER[points.clamp(0, 31) as usize]
    }

    /// The suit and the points of one card.
    #[inline(always)]
    fn value(card: Bits) -> CardValue {
        Self::VALUES[card.index() % 32]
    }

    /// One card on the table, played from `place`.
    #[inline(always)]
    fn played(place: Place, card: Bits) -> TrickValues {
        Self::PLAYED[place as usize][card.index()]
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

impl StrainKind for OneTrump {
    const TRUMPS: Bits = Bits::SUITS[3];
    const RUFFS: Bits = Self::TRUMPS;
}

#[derive(Clone, Copy)]
pub struct NoTrumps;

impl StrainKind for NoTrumps {
    const TRUMPS: Bits = Bits::NONE;
    const RUFFS: Bits = Bits::NONE;
    const FACTOR: u8 = Strain::NoTrumps.factor() as u8;
}

#[derive(Clone, Copy)]
pub struct AllTrumps;

impl StrainKind for AllTrumps {
    const TRUMPS: Bits = Bits::ALL;
    const RUFFS: Bits = Bits::NONE;
}

/// A card as the search holds it.
pub fn bit_of(card: Card, strain: Strain) -> Bits {
    Bits(
        (1u32 << strain.strength(card)).rotate_left(8 * (card.suit() as u32 + turn_to_top(strain))),
    )
}

/// A set of cards as the search holds it.
#[inline]
pub fn bits_of(cards: Cards, strain: Strain) -> Bits {
    let trumps = strain.trumps().0;
    let sorted = by_strength(cards.0 & trumps, &TRUMP_RANKING)
        | by_strength(cards.0 & !trumps, &PLAIN_RANKING);
    Bits(sorted.rotate_left(8 * turn_to_top(strain)))
}

/// By how many suits the pack is turned, so that trumps are the highest.
fn turn_to_top(strain: Strain) -> u32 {
    match strain {
        Strain::Suit(trumps) => 3 - trumps as u32,
        Strain::NoTrumps | Strain::AllTrumps => 0,
    }
}

/// Moves each card from the bit of its rank to the bit of its strength.
#[inline(always)]
fn by_strength(cards: u32, ranking: &Ranking) -> u32 {
    (0..).zip(ranking).fold(0, |sorted, (strength, &(rank, _))| {
        sorted | (cards & rank.cards().0) >> (rank as u32) << strength
    })
}

const fn points_by_bit(trumps: Bits, factor: u8) -> [u8; 32] {
    let mut points = [0; 32];
    let mut bit = 0;
    while bit < 32 {
        let ranking = if trumps.0 >> bit & 1 != 0 { &TRUMP_RANKING } else { &PLAIN_RANKING };
        points[bit] = factor * ranking[bit % 8].1;
        bit += 1;
    }
    points
}

const fn values_by_bit(points: &[u8; 32]) -> [CardValue; 32] {
    let mut values = [CardValue::new(0, 0); 32];
    let mut bit = 0;
    while bit < 32 {
        values[bit] = CardValue::new(bit as u8 / 8, points[bit]);
        bit += 1;
    }
    values
}

const fn played_by_bit(values: &[CardValue; 32]) -> [[TrickValues; 33]; 4] {
    let mut played = [[TrickValues::of(Place::Leader, values[0]); 33]; 4];
    let mut step = 0;
    while step < 4 * 32 {
        played[step / 32][step % 32] = TrickValues::of(Place::ALL[step / 32], values[step % 32]);
        step += 1;
    }
    played
}

const fn poorer_cards(points: &[u8; 32]) -> [Bits; 32] {
    let mut cards = [Bits::NONE; 32];
    let mut step = 0;
    while step < 32 * 32 {
        cards[step / 32].0 |= (((points[step % 32] as usize) < step / 32) as u32) << (step % 32);
        step += 1;
    }
    cards
}

const fn numbers_and_points(points: &[u8; 32]) -> [u16; 33] {
    let mut pairs = [0; 33];
    let mut bit = 0;
    while bit < 32 {
        pairs[bit] = u16::from_le_bytes([8 * bit as u8, points[bit]]);
        bit += 1;
    }
    pairs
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
