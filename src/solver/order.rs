//! Which card to try next. The order changes the time of a search, and never its answer.
//!
//! Each choice is a short list of preferences, the most important first. A stronger card is never
//! worth less, so the strongest is also the richest.

use std::hint::select_unpredictable;

use super::bits::Bits;
use super::node::Node;
use super::place::Place;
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
    // These two preferences were found by trial.
    let cards = if K::LOSES_BELOTS {
        cards.prefer(node.remaining.belots)
    } else if K::HAS_RUFFS {
        cards
    } else {
        cards.prefer(node.hands[Place::Third].without_lowest().suits())
    };
    let winning = cards & winning_leads::<K>(node);
    let spare = if K::LOSES_BELOTS { node.beatable[Place::Leader] } else { !K::RUFFS };
    // A losing lead may as well drive out the only card above ours.
    let wanted = select_unpredictable(winning.is_empty(), node.seconded[Place::Leader], spare);
    cards.prefer(winning).prefer(wanted).strongest_or_weakest(!winning.is_empty())
}

/// The leads that look sure to win the trick for the leading side.
#[inline(always)]
fn winning_leads<K: StrainKind>(node: &Node) -> Bits {
    let [_, by_left, by_partner, by_right] = node.ruffs.map(|suits| suits.when(K::HAS_RUFFS));
    let partners_suits = node.mastered[Place::Third];
    let ours = !node.beatable[Place::Leader] | partners_suits | by_partner;
    let over_ruffed = by_partner.when(partners_suits.meets(K::RUFFS));
    (ours - by_left - by_right) | over_ruffed
}

/// Give points to our trick and none to theirs, and keep trumps and masters.
#[inline(always)]
fn follow<K: StrainKind>(node: &Node, trick: &TrickState, place: Place, cards: Bits) -> Bits {
    let winning = cards & takes_trick::<K>(node, trick, place);
    // A side suit may be ruffed next time, so its masters are not worth keeping.
    let spare = node.beatable[place] | (trick.led - K::RUFFS).when(K::HAS_RUFFS);
    cards.prefer(winning).prefer(!K::RUFFS).prefer(spare).strongest_or_weakest(!winning.is_empty())
}

/// The cards with which the side of `place` takes the trick, if those after it play their highest.
#[inline(always)]
fn takes_trick<K: StrainKind>(node: &Node, trick: &TrickState, place: Place) -> Bits {
    let mut ours = trick.best & node.hands[place.after(2)].when(place != Place::Second);
    let mut theirs = trick.best - ours;
    for &later in &Place::ALL[place as usize + 1..] {
        let side = if later.side() == place.side() { &mut ours } else { &mut theirs };
        *side |= node.hands[later].prefer(trick.led) & trick.contenders::<K>();
    }
    // Of two sets, the greater is the one with the highest card.
    select_unpredictable(ours > theirs, Bits::ALL, trick.contenders::<K>() & theirs.above_all())
}
