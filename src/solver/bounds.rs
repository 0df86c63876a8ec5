//! Points that a side is sure of, found without a search. Each function gives a lower bound on
//! one side's gain; `docs/solver.md` has the arguments in full.

use super::bits::Bits;
use super::cashing::Run;
use super::kind::Kind;
use super::node::{Node, prizes};
use super::place::{Place, Side};
use super::relevance::Proof;

/// **Top trumps**: a trump above all of the opponents' goes to its side whenever it is played.
#[inline(always)]
pub fn top_trumps<K: Kind>(ours: Bits, theirs: Bits) -> Proof {
    let sure = (ours & K::RUFFS & K::worth(1)) - theirs.and_below();
    Proof { bound: K::sum(sure), relevant: sure.lowest().when(theirs.meets(K::RUFFS)) }
}

/// **The last trick** plays itself, so this is the exact gain of the side of `leader`.
#[inline(always)]
pub fn last_trick<K: Kind>(node: &Node, cards: Bits, leader: Place, total: i32) -> Proof {
    let best = (cards & ((cards & node.hands[leader]).suits() | K::RUFFS)).highest();
    let rivals = cards & best.suits();
    let is_contested =
        rivals.meets(node.side(Side::Leaders)) & rivals.meets(node.side(Side::Others));
    let is_ours = best.meets(node.side(leader.side()));
    Proof { bound: total * i32::from(is_ours), relevant: best.when(is_contested) }
}

/// **Cashing**: the leading side takes a [`Run`] of masters, from the hand with the top trump if
/// the leader can reach it.
#[inline(always)]
pub fn cashing<K: Kind>(node: &Node, need: i32) -> Proof {
    let [leader, _, partner, _] = node.hands;
    let top_trump = node.live().highest() & K::RUFFS;
    let crosses = partner.meets(top_trump) & leader.meets(K::RUFFS);
    run_from::<K>(node, if crosses { Place::Third } else { Place::Leader }, need)
}

/// **Stranded**: with no ruffs, a leader whose every suit is topped by an opponent must start that
/// opponent's run. This is what the opponents are sure of, if it could be `their_need`.
#[inline(always)]
pub fn stranded<K: Kind>(node: &Node, their_need: i32) -> Proof {
    let winners = node.live().highest_of_each() & node.hands[Place::Leader].suits();
    if K::HAS_RUFFS || winners.meets(node.side(Side::Leaders)) {
        return Proof::of_any_cards(0);
    }
    let mut least = Proof::of_any_cards(node.stakes.total);
    for place in [Place::Second, Place::Fourth] {
        if winners.meets(node.hands[place]) {
            let run = run_from::<K>(node, place, their_need);
            if run.bound < their_need {
                return Proof::of_any_cards(0);
            }
            least = Proof {
                bound: least.bound.min(run.bound),
                relevant: least.relevant | run.relevant,
            };
        }
    }
    least
}

/// What the run from the hand at `first` is worth. The count stops early once it reaches `need`.
#[inline(always)]
fn run_from<K: Kind>(node: &Node, first: Place, need: i32) -> Proof {
    let run = Run::new::<K>(node, first);
    let mut proof = Proof { bound: K::sum(run.taken), relevant: run.relevant };
    if run.tricks >= node.tricks_left() {
        // Every trick brings all but the belots, and a capot prize to whichever side this is.
        proof.bound = node.stakes.total - prizes(node.stakes.belots.when(K::LOSES_BELOTS));
        return proof;
    }
    if K::HAS_RUFFS && proof.bound < need {
        let (ours, theirs) = (node.side(first.side()), node.side(first.side().other()));
        let later = top_trumps::<K>(ours - run.taken, theirs - run.taken);
        proof.bound += later.bound;
        proof.relevant |= later.relevant;
    }
    if proof.bound < need && run.tricks != 0 {
        proof.bound += K::sum(run.discards(node, first));
    }
    proof
}
