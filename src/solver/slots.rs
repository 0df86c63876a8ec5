//! The search's own numbering of the cards, in which a higher bit is a stronger card.
//!
//! A card's slot is `8 * suit + strength`, and a trump suit takes the top byte. A single card is
//! a mask of one bit, so the winner of a trick is the largest number among the cards that count.

use crate::card::{Card, Cards};
use crate::strain::{Ladder, PLAIN_LADDER, Strain, TRUMP_LADDER};

/// What the search needs to know about a strain, as constants.
pub trait Kind: Copy {
    /// The slots of trump suits.
    const TRUMPS: u32;
    /// The slots that win a trick led in another suit.
    const RUFFS: u32;
    /// The points of each slot.
    const POINTS: [u8; 32];
    /// Whether play can lose a belot.
    const LOSES_BELOTS: bool = Self::TRUMPS != Self::RUFFS;

    #[inline(always)]
    fn points(card: u32) -> i32 {
        i32::from(Self::POINTS[card.trailing_zeros() as usize % 32])
    }
}

#[derive(Clone, Copy)]
pub struct OneTrump;

#[derive(Clone, Copy)]
pub struct NoTrumps;

#[derive(Clone, Copy)]
pub struct AllTrumps;

impl Kind for OneTrump {
    const TRUMPS: u32 = 0xFF00_0000;
    const RUFFS: u32 = Self::TRUMPS;
    const POINTS: [u8; 32] = slot_points(Self::TRUMPS, 1);
}

impl Kind for NoTrumps {
    const TRUMPS: u32 = 0;
    const RUFFS: u32 = 0;
    const POINTS: [u8; 32] = slot_points(Self::TRUMPS, Strain::NoTrumps.factor() as u8);
}

impl Kind for AllTrumps {
    const TRUMPS: u32 = u32::MAX;
    const RUFFS: u32 = 0;
    const POINTS: [u8; 32] = slot_points(Self::TRUMPS, 1);
}

const fn slot_points(trumps: u32, factor: u8) -> [u8; 32] {
    let mut points = [0; 32];
    let mut slot = 0;
    while slot < 32 {
        let ladder: &Ladder = if trumps >> slot & 1 != 0 { &TRUMP_LADDER } else { &PLAIN_LADDER };
        points[slot] = factor * ladder[slot % 8].1;
        slot += 1;
    }
    points
}

/// A card's slot, as a mask.
pub fn of_card(card: Card, strain: Strain) -> u32 {
    let turn_to_top = match strain {
        Strain::Suit(trumps) => 3 - trumps as u32,
        Strain::NoTrumps | Strain::AllTrumps => 0,
    };
    (1u32 << strain.strength(card)).rotate_left(8 * (card.suit() as u32 + turn_to_top))
}

/// The slots of some cards.
pub fn of_cards(cards: Cards, strain: Strain) -> u32 {
    cards.iter().map(|card| of_card(card, strain)).sum()
}

/// Each card of a set, weakest first.
#[inline(always)]
pub fn each(mut cards: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let card = lowest(cards);
        cards ^= card;
        (card != 0).then_some(card)
    })
}

/// The lowest card of a set, or none.
#[inline(always)]
pub fn lowest(cards: u32) -> u32 {
    cards & cards.wrapping_neg()
}

/// The highest card of a set, or none.
#[inline(always)]
pub fn highest(cards: u32) -> u32 {
    (0x8000_0000u64 >> cards.leading_zeros()) as u32
}

/// Every slot above a card, in any suit.
#[inline(always)]
pub fn above(card: u32) -> u32 {
    card.wrapping_neg() ^ card
}

/// The eight slots of a card's suit.
#[inline(always)]
pub fn suit_of(card: u32) -> u32 {
    0xFF << (card.trailing_zeros() & 24)
}

/// In each suit, the lowest of `cards` and every slot above it.
#[inline(always)]
pub fn and_above(cards: u32) -> u32 {
    let cards = cards | (cards << 1 & 0xFEFE_FEFE);
    let cards = cards | (cards << 2 & 0xFCFC_FCFC);
    cards | (cards << 4 & 0xF0F0_F0F0)
}

/// In each suit, the highest of `cards` and every slot below it.
#[inline(always)]
pub fn and_below(cards: u32) -> u32 {
    let cards = cards | (cards >> 1 & 0x7F7F_7F7F);
    let cards = cards | (cards >> 2 & 0x3F3F_3F3F);
    cards | (cards >> 4 & 0x0F0F_0F0F)
}

/// Every slot of each suit that `cards` has.
#[inline(always)]
pub fn suits_of(cards: u32) -> u32 {
    let tops = (((cards & 0x7F7F_7F7F) + 0x7F7F_7F7F) | cards) & 0x8080_8080;
    (tops >> 7) * 0xFF
}

/// `cards` if the condition holds, and else none.
#[inline(always)]
pub fn when(condition: bool, cards: u32) -> u32 {
    cards & u32::from(condition).wrapping_neg()
}
