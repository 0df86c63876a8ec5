//! Which cards' ranks a proof depends on.
//!
//! In each suit, the lowest relevant card and those above it are *high*, and the rest are *low*.
//! A proof holds whatever the order of the low cards: the same seats win its tricks, the proving
//! side's cards stay legal, and the other side gains no new choice.

use super::bits::Bits;
use super::place::Place;
use super::strain::StrainKind;
use super::trick::TrickState;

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
pub fn keeps_winner(trick: &TrickState) -> Bits {
    trick.best.when(trick.cards & trick.best.suit() != trick.best)
}

/// What keeps the card that `hand` has just played legal, given the table `before` and `after` it.
#[inline(always)]
pub fn keeps_legal<K: StrainKind>(
    before: &TrickState,
    after: &TrickState,
    place: Place,
    hand: Bits,
) -> Bits {
    let (card, kept) = (after.cards - before.cards, hand - after.cards);
    if place == Place::Leader {
        return Bits::NONE;
    }
    if !K::HAS_RUFFS {
        return after.best.when(kept.meets(before.led & K::TRUMPS));
    }
    // A discard on the partner's plain card needs that card to stay the best. After the fourth
    // hand's it has won the trick, and is kept for that.
    let rests_on_partner = place == Place::Third
        && (before.winner == Place::Leader)
            & before.led.meets(before.cards - before.best)
            & !card.meets(K::RUFFS);
    let rank_matters = before.best.meets(K::RUFFS) | rests_on_partner;
    let follows_plain_suit = card.meets(before.led - K::RUFFS);
    after.best.when(rank_matters & kept.meets(K::RUFFS) & !follows_plain_suit)
}

/// What keeps the cards of `hand` that are not `legal` from becoming so.
#[inline(always)]
pub fn keeps_illegal<K: StrainKind>(trick: &TrickState, hand: Bits, legal: Bits) -> Bits {
    let has_rival = trick.cards & trick.led != trick.best;
    trick.best.when((legal != hand.prefer(trick.led)) & (has_rival | trick.best.meets(K::TRUMPS)))
}
