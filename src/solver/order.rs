//! Which card to try next. The order changes the time of a search, and never its answer.
//!
//! Each choice is a short list of preferences, the most important first. A stronger card is never
//! worth less, so the strongest is also the richest.

use super::bits::{above, and_below, highest, prefer, strongest, suits_of, weakest, when};
use super::kind::Kind;
use super::node::Node;
use super::trick::Trick;

/// The lead to try next among `cards`. `killers` are the leads that last worked at this depth.
#[inline(always)]
pub fn lead<K: Kind>(node: &Node, cards: u32, killers: u32) -> u32 {
    let cards = prefer(cards, killers);
    if cards & (cards - 1) == 0 {
        return cards;
    }
    let [_, left, partner, right] = node.hands;
    // An opponent who must follow has few replies, so the proof stays small.
    let mut cards = prefer(cards, suits_of(left) & suits_of(right));
    if K::RUFFS != 0 {
        cards = prefer(cards, suits_of(right));
    }

    let ruffed_by = |hand: u32| when(hand & K::RUFFS != 0, !suits_of(hand));
    let masters = !and_below(left | right);
    let ours = masters | suits_of(masters & partner) | ruffed_by(partner);
    let over_ruffed = when(masters & partner & K::RUFFS != 0, ruffed_by(partner));
    let winning = cards & ((ours & !ruffed_by(left) & !ruffed_by(right)) | over_ruffed);
    if winning != 0 { strongest(winning) } else { weakest(cards) }
}

/// The card to try next among `cards` for a seat that follows, whose side needs `need` points:
/// fatten our trick, starve theirs, and keep trumps and masters.
#[inline(always)]
pub fn follow<K: Kind>(node: &Node, trick: &Trick, seat: usize, cards: u32, need: i32) -> u32 {
    if cards & (cards - 1) == 0 {
        return cards;
    }
    let winning = cards & takes_trick::<K>(node, trick, seat);
    if K::RUFFS != 0 && cards & trick.led != 0 {
        return if winning != 0 { highest(winning) } else { weakest(cards) };
    }
    let beatable = and_below(node.side(seat + 1) & !trick.cards);
    if winning == 0 {
        return weakest(prefer(prefer(cards, !K::RUFFS), beatable));
    }
    let winning = prefer(winning, !K::RUFFS);
    let decisive = winning & K::worth(need - trick.pot);
    strongest(prefer(winning, when(decisive == 0, beatable)))
}

/// The cards with which the side of `seat` takes the trick, if those after it play their highest.
#[inline(always)]
fn takes_trick<K: Kind>(node: &Node, trick: &Trick, seat: usize) -> u32 {
    let mut tops = [trick.best & node.side(0), trick.best & node.side(1)];
    for later in seat + 1..4 {
        let top = highest(prefer(node.hands[later] & trick.contenders::<K>(), trick.led));
        tops[later % 2] = tops[later % 2].max(top);
    }
    let (ours, theirs) = (tops[seat % 2], tops[1 - seat % 2]);
    when(ours > theirs, u32::MAX) | (trick.contenders::<K>() & above(theirs))
}
