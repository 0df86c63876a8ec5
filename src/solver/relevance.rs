//! Which cards' ranks a proof depends on.
//!
//! In each suit, the lowest relevant card and those above it are *high*, and the rest are *low*.
//! A proof holds whatever the order of the low cards: the same seats win its tricks, the proving
//! side's cards stay legal, and the other side gains no new choice.

use super::bits::Bits;
use super::kind::Kind;
use super::trick::Trick;

/// An answer to "can the leading side gain `need`?", and what it rests on.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    /// A lower bound on the gain if it is `need` or more, and else an upper bound.
    pub bound: i32,
    pub relevant: Bits,
}

impl Proof {
    /// A bound that holds whatever the ranks.
    pub const fn of_any_cards(bound: i32) -> Self {
        Self { bound, relevant: Bits::NONE }
    }
}

/// The best card on the table, if it had to outrank another of its suit.
#[inline(always)]
pub fn keeps_winner(trick: &Trick) -> Bits {
    trick.best.when(trick.cards & trick.best.suit() != trick.best)
}

/// The best card on the table, if a duty to raise, ruff or over-ruff can depend on its rank.
#[inline(always)]
fn keeps_duty<K: Kind>(trick: &Trick) -> Bits {
    keeps_winner(trick) | (trick.best & K::TRUMPS)
}

/// What keeps `card` legal for a seat that follows from `hand`.
#[inline(always)]
pub fn keeps_legal<K: Kind>(trick: &Trick, hand: Bits, card: Bits) -> Bits {
    let has_rival_trump = (hand - card).meets(K::TRUMPS & trick.best.suit());
    let beats = card.meets(trick.contenders::<K>() & trick.best.above());
    let follows = card.meets(trick.led);
    card.when(beats & has_rival_trump)
        | trick.best.when(!beats & has_rival_trump & card.meets(trick.led & K::TRUMPS))
        | keeps_duty::<K>(trick).when(!beats & !follows & hand.meets(K::RUFFS))
}

/// What keeps the rest of `hand` illegal for a seat that follows.
#[inline(always)]
pub fn keeps_illegal<K: Kind>(trick: &Trick, hand: Bits, legal: Bits) -> Bits {
    keeps_duty::<K>(trick).when(legal != hand.prefer(trick.led))
}
