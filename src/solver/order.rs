//! Which card to try next. The order changes the time of a search, and never its answer.
//!
//! Each choice is a short list of preferences, the most important first. A stronger card is never
//! worth less, so the strongest is also the richest.

use std::hint::select_unpredictable;

use super::bits::Bits;
use super::node::Node;
use super::place::{Place, Side};
use super::strain::StrainKind;
use super::trick::TrickState;

/// The card to try first among several `cards` of the hand at `place`.
#[inline(always)]
pub fn first<K: StrainKind>(node: &Node, trick: &TrickState, place: Place, cards: Bits) -> Bits {
    if place == Place::Leader {
        lead::<K>(node, cards)
    } else {
        follow::<K>(node, trick, place, cards)
    }
}

#[inline(always)]
fn lead<K: StrainKind>(node: &Node, cards: Bits) -> Bits {
    let [_, left, _, right] = node.suits;
    // An opponent who must follow has few replies, so the proof stays small.
    let cards = cards.prefer(left & right).prefer(if K::HAS_RUFFS { right } else { left });
    let winning = cards & winning_leads::<K>(node);
    if !winning.is_empty() {
        return winning.prefer(!K::RUFFS).strongest();
    }
    // A losing lead may as well drive out the only card above ours.
    cards.prefer((node.seconds() & node.side(Side::Leaders)).suits()).weakest()
}

/// The leads that look sure to win the trick for the leading side.
#[inline(always)]
fn winning_leads<K: StrainKind>(node: &Node) -> Bits {
    let [_, by_left, by_partner, by_right] = node.ruffs.map(|suits| suits.when(K::HAS_RUFFS));
    let masters = !node.side(Side::Others).and_below();
    let partners_masters = masters & node.hands[Place::Third];
    let ours = masters | partners_masters.suits() | by_partner;
    let over_ruffed = by_partner.when(partners_masters.meets(K::RUFFS));
    (ours - by_left - by_right) | over_ruffed
}

/// Fatten our trick, starve theirs, and keep trumps and masters.
#[inline(always)]
fn follow<K: StrainKind>(node: &Node, trick: &TrickState, place: Place, cards: Bits) -> Bits {
    let winning = cards & takes_trick::<K>(node, trick, place);
    let opponents = node.side(place.side().other()) - trick.cards;
    if K::HAS_RUFFS && cards.meets(trick.led) {
        // A side suit may be ruffed next time, so only a master trump is worth keeping.
        let winner = winning.prefer((opponents & K::RUFFS).highest().below()).highest();
        return select_unpredictable(winning.is_empty(), cards.lowest(), winner);
    }
    let beatable = opponents.and_below();
    if winning.is_empty() {
        return cards.prefer(!K::RUFFS).prefer(beatable).weakest();
    }
    winning.prefer(!K::RUFFS).prefer(beatable).strongest()
}

/// The cards with which the side of `place` takes the trick, if those after it play their highest.
#[inline(always)]
fn takes_trick<K: StrainKind>(node: &Node, trick: &TrickState, place: Place) -> Bits {
    let mut ours = trick.best.when(trick.winner.side() == place.side());
    let mut theirs = trick.best - ours;
    for &later in &Place::ALL[place as usize + 1..] {
        let side = if later.side() == place.side() { &mut ours } else { &mut theirs };
        *side |= (node.hands[later] & trick.contenders::<K>()).prefer(trick.led);
    }
    // Of two sets, the greater is the one with the highest card.
    Bits::ALL.when(ours > theirs) | (trick.contenders::<K>() & theirs.highest().above())
}
