//! Which cards' ranks a proof depends on.
//!
//! In each suit, the lowest relevant card and those above it are *high*, and the rest are *low*.
//! A proof holds whatever the order of the low cards: the same seats win its tricks, the winning
//! side's cards stay legal, and the losing side gains no new choice.

use super::node::Trick;
use super::slots::{Kind, suit_of, when};

/// The best card on the table, if it had to outrank another of its suit.
#[inline(always)]
pub fn contested(trick: &Trick) -> u32 {
    when(trick.cards & suit_of(trick.best) != trick.best, trick.best)
}

/// The best card, if the duty to ruff or over-ruff depends on its rank.
#[inline(always)]
fn sets_duty<K: Kind>(trick: &Trick) -> u32 {
    contested(trick) | trick.best & K::TRUMPS
}

/// What keeps `card` legal for a seat that follows with `hand`.
#[inline(always)]
pub fn keeps_legal<K: Kind>(trick: &Trick, hand: u32, card: u32) -> u32 {
    let has_other_trump = hand & !card & K::TRUMPS & suit_of(trick.best) != 0;
    if card & trick.beaters::<K>() != 0 {
        when(has_other_trump, card)
    } else if card & trick.led != 0 {
        when(has_other_trump && card & K::TRUMPS != 0, trick.best)
    } else {
        when(hand & K::RUFFS != 0, sets_duty::<K>(trick))
    }
}

/// What keeps the other cards of `hand` illegal for a seat that follows.
#[inline(always)]
pub fn keeps_illegal<K: Kind>(trick: &Trick, hand: u32, legal: u32) -> u32 {
    let following = hand & trick.led;
    let choice = if following != 0 { following } else { hand };
    when(legal != choice, sets_duty::<K>(trick))
}
