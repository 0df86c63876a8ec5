//! Which card to try next. The order changes the time of a search, and never its answer.
//!
//! Each choice is a short list of preferences, the most important first. A stronger card is never
//! worth less, so the strongest is also the richest.

use super::bits::Bits;
use super::kind::Kind;
use super::node::Node;
use super::place::Place;
use super::trick::Trick;

/// The lead to try next among `cards`. `killers` are the leads that last worked at this depth.
#[inline(always)]
pub fn lead<K: Kind>(node: &Node, cards: Bits, killers: Bits) -> Bits {
    let cards = cards.prefer(killers);
    if !cards.has_several() {
        return cards;
    }
    let [_, left, partner, right] = node.hands;
    // An opponent who must follow has few replies, so the proof stays small.
    let mut cards = cards.prefer(left.suits() & right.suits());
    if K::HAS_RUFFS {
        cards = cards.prefer(right.suits());
    }

    let ruffed_by = |hand: Bits| (!hand.suits()).when(hand.meets(K::RUFFS));
    let masters = !(left | right).and_below();
    let ours = masters | (masters & partner).suits() | ruffed_by(partner);
    let over_ruffed = ruffed_by(partner).when((masters & partner).meets(K::RUFFS));
    let winning = cards & ((ours - ruffed_by(left) - ruffed_by(right)) | over_ruffed);
    if winning.is_empty() { cards.weakest() } else { winning.strongest() }
}

/// The card to try next among `cards` for a seat that follows, whose side needs `need` points:
/// fatten our trick, starve theirs, and keep trumps and masters.
#[inline(always)]
pub fn follow<K: Kind>(node: &Node, trick: &Trick, place: Place, cards: Bits, need: i32) -> Bits {
    if !cards.has_several() {
        return cards;
    }
    let winning = cards & takes_trick::<K>(node, trick, place);
    if K::HAS_RUFFS && cards.meets(trick.led) {
        return if winning.is_empty() { cards.weakest() } else { winning.highest() };
    }
    let beatable = (node.side(place.side().other()) - trick.cards).and_below();
    if winning.is_empty() {
        return cards.prefer(!K::RUFFS).prefer(beatable).weakest();
    }
    let winning = winning.prefer(!K::RUFFS);
    let is_decisive = winning.meets(K::worth(need - trick.pot));
    winning.prefer(beatable.when(!is_decisive)).strongest()
}

/// The cards with which the side of `place` takes the trick, if those after it play their highest.
#[inline(always)]
fn takes_trick<K: Kind>(node: &Node, trick: &Trick, place: Place) -> Bits {
    let mut ours = trick.best & node.side(place.side());
    let mut theirs = trick.best & node.side(place.side().other());
    for &later in &Place::ALL[place as usize + 1..] {
        let top = (node.hands[later] & trick.contenders::<K>()).prefer(trick.led).highest();
        let best = if later.side() == place.side() { &mut ours } else { &mut theirs };
        *best = top.max(*best);
    }
    Bits::ALL.when(ours > theirs) | (trick.contenders::<K>() & theirs.above())
}
