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
    // A hand's highest card is legal whatever the ranks, and so is any ruff of a plain card.
    let playable = if K::HAS_RUFFS { hand.prefer(after.led) } else { hand & after.led };
    let keeps_higher_trump = (playable & K::TRUMPS).meets((after.cards - before.cards).above());
    let ranked = match place {
        Place::Leader => Bits::NONE,
        Place::Third if K::HAS_RUFFS => {
            keeps_winner(after) | after.best.when(before.best.meets(K::TRUMPS))
        }
        _ => after.best.when(before.best.meets(K::TRUMPS)),
    };
    ranked.when(keeps_higher_trump)
}

/// What keeps the cards of `hand` that are not `legal` from becoming so.
#[inline(always)]
pub fn keeps_illegal<K: StrainKind>(trick: &TrickState, hand: Bits, legal: Bits) -> Bits {
    let has_rival = trick.cards & trick.led != trick.best;
    trick.best.when((legal != hand.prefer(trick.led)) & (has_rival | trick.best.meets(K::TRUMPS)))
}
