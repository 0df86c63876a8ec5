//! Which cards' ranks a proof depends on.
//!
//! In each suit, the lowest relevant card and those above it are *high*, and the rest are *low*.
//! A proof holds whatever the order of the low cards: the same seats win its tricks, the proving
//! side's cards stay legal, and the other side gains no new choice.

use super::bits::{above, prefer, suit_of, when};
use super::kind::Kind;
use super::trick::Trick;

/// An answer to "can the leading side gain `need`?", and what it rests on.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    /// A lower bound on the gain if it is `need` or more, and else an upper bound.
    pub bound: i32,
    pub relevant: u32,
}

impl Proof {
    /// A bound that holds whatever the ranks.
    pub const fn of_any_cards(bound: i32) -> Self {
        Self { bound, relevant: 0 }
    }
}

/// The best card on the table, if it had to outrank another of its suit.
#[inline(always)]
pub fn keeps_winner(trick: &Trick) -> u32 {
    when(trick.cards & suit_of(trick.best) != trick.best, trick.best)
}

/// The best card on the table, if a duty to raise, ruff or over-ruff can depend on its rank.
#[inline(always)]
fn keeps_duty<K: Kind>(trick: &Trick) -> u32 {
    keeps_winner(trick) | (trick.best & K::TRUMPS)
}

/// What keeps `card` legal for a seat that follows from `hand`.
#[inline(always)]
pub fn keeps_legal<K: Kind>(trick: &Trick, hand: u32, card: u32) -> u32 {
    let has_rival_trump = hand & !card & K::TRUMPS & suit_of(trick.best) != 0;
    let beats = card & trick.contenders::<K>() & above(trick.best) != 0;
    let follows = card & trick.led != 0;
    when(beats & has_rival_trump, card)
        | when(!beats & has_rival_trump & (card & trick.led & K::TRUMPS != 0), trick.best)
        | when(!beats & !follows & (hand & K::RUFFS != 0), keeps_duty::<K>(trick))
}

/// What keeps the rest of `hand` illegal for a seat that follows.
#[inline(always)]
pub fn keeps_illegal<K: Kind>(trick: &Trick, hand: u32, legal: u32) -> u32 {
    when(legal != prefer(hand, trick.led), keeps_duty::<K>(trick))
}
