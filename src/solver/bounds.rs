//! Points that a side is sure of, found without a search. Each function gives a lower bound on
//! one side's gain; `docs/solver.md` has the arguments in full.

use super::bits::{and_below, highest, highest_of_each, lowest, suits_of, when};
use super::cashing::Run;
use super::kind::Kind;
use super::node::{Node, prizes};
use super::relevance::Proof;

/// **Top trumps**: a trump above all of the opponents' goes to its side whenever it is played.
#[inline(always)]
pub fn top_trumps<K: Kind>(ours: u32, theirs: u32) -> Proof {
    let sure = ours & K::RUFFS & K::worth(1) & !and_below(theirs);
    Proof { bound: K::sum(sure), relevant: when(theirs & K::RUFFS != 0, lowest(sure)) }
}

/// **The last trick** plays itself, so this is the exact gain of the side of `leader`.
#[inline(always)]
pub fn last_trick<K: Kind>(node: &Node, cards: u32, leader: usize, total: i32) -> Proof {
    let best = highest(cards & (suits_of(cards & node.hands[leader]) | K::RUFFS));
    let rivals = cards & suits_of(best);
    let is_contested = (rivals & node.side(0) != 0) & (rivals & node.side(1) != 0);
    let is_ours = best & node.side(leader) != 0;
    Proof { bound: total * i32::from(is_ours), relevant: when(is_contested, best) }
}

/// **Cashing**: the leading side takes a [`Run`] of masters, from the hand with the top trump if
/// the leader can reach it.
#[inline(always)]
pub fn cashing<K: Kind>(node: &Node, need: i32) -> Proof {
    let top_trump = highest(node.live()) & K::RUFFS;
    let crosses = (top_trump & node.hands[2] != 0) & (node.hands[0] & K::RUFFS != 0);
    run_from::<K>(node, 2 * usize::from(crosses), need)
}

/// **Stranded**: with no ruffs, a leader whose every suit is topped by an opponent must start that
/// opponent's run. This is what the opponents are sure of, if it could be `their_need`.
#[inline(always)]
pub fn stranded<K: Kind>(node: &Node, their_need: i32) -> Proof {
    let winners = highest_of_each(node.live()) & suits_of(node.hands[0]);
    if K::RUFFS != 0 || winners & node.side(0) != 0 {
        return Proof::of_any_cards(0);
    }
    let mut least = Proof::of_any_cards(node.stakes.total);
    for seat in [1, 3] {
        if winners & node.hands[seat] != 0 {
            let run = run_from::<K>(node, seat, their_need);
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

/// What the run from the seat `first` is worth. The count stops early once it reaches `need`.
#[inline(always)]
fn run_from<K: Kind>(node: &Node, first: usize, need: i32) -> Proof {
    let run = Run::new::<K>(node, first);
    let mut proof = Proof { bound: K::sum(run.taken), relevant: run.relevant };
    if run.tricks as usize >= node.tricks_left() {
        // Every trick brings all but the belots, and a capot prize to whichever side this is.
        proof.bound = node.stakes.total - prizes(when(K::LOSES_BELOTS, node.stakes.belots));
        return proof;
    }
    if K::RUFFS != 0 && proof.bound < need {
        let later =
            top_trumps::<K>(node.side(first) & !run.taken, node.side(first + 1) & !run.taken);
        proof.bound += later.bound;
        proof.relevant |= later.relevant;
    }
    if proof.bound < need && run.tricks != 0 {
        proof.bound += K::sum(run.discards(node, first));
    }
    proof
}
