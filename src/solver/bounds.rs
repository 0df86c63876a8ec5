//! Points that a side is sure of, found without a search. Each function gives a lower bound on
//! one side's gain; `docs/internals/solver.md` has the arguments in full.

use std::hint::select_unpredictable;

use super::bits::Bits;
use super::cashing::CashOut;
use super::node::{Node, State, belot_gain};
use super::place::{Place, Side};
use super::relevance::Proof;
use super::strain::StrainKind;

/// **Top trumps**: a trump above all of the opponents' goes to its side whenever it is played.
#[inline(always)]
pub fn top_trumps<K: StrainKind>(ours: Bits, theirs: Bits) -> Proof {
    const WORTHLESS: Bits = Bits(Bits::of_strength(0).0 | Bits::of_strength(1).0);
    let sure = (ours & K::RUFFS) - WORTHLESS - theirs.and_below();
    Proof { bound: K::sum(sure), relevant: sure.lowest().when(theirs.meets(K::RUFFS)) }
}

/// **The last trick** plays itself, so this is the leading side's exact gain.
#[inline(always)]
pub fn last_trick<K: StrainKind>(state: &State) -> Proof {
    let best = (state.live & (state.hands[Place::Leader].suits() | K::RUFFS)).highest();
    let [ours, theirs] = [Side::Leaders, Side::Others].map(|side| state.side(side) & best.suits());
    let is_contested = !ours.is_empty() & !theirs.is_empty();
    Proof {
        bound: state.remaining.total * i32::from(best.meets(ours)),
        relevant: best.when(is_contested),
    }
}

/// **Cashing**: the leading side takes a [`CashOut`] of masters, from the hand with the top trump if
/// the leader can reach it.
#[inline(always)]
pub fn cashing<K: StrainKind>(node: &Node, need: i32) -> Proof {
    let crosses = (node.topped[Place::Third] & node.hands[Place::Leader]).meets(K::RUFFS);
    worth::<K>(node, CashOut::new(select_unpredictable(crosses, Place::Third, Place::Leader)), need)
}

/// The suits whose lead the opponents are sure to win, with the top card or with the only ruff.
#[inline(always)]
pub fn losing_suits<K: StrainKind>(node: &Node) -> Bits {
    let [_, second, third, fourth] = node.ruffs.map(|suits| suits.when(K::HAS_RUFFS));
    let topped = node.topped[Place::Second] | node.topped[Place::Fourth];
    (topped | second | fourth) - third - (second & fourth)
}

/// **Losing leads**: the lead of one of the [`losing_suits`] is the first round of an opponent's
/// run. Gives the suits that start the same run as `suit`, and what the opponents are then sure of.
#[inline(always)]
pub fn losing_leads<K: StrainKind>(node: &Node, suit: Bits, their_need: i32) -> (Bits, Proof) {
    let [_, second, third, fourth] = node.ruffs.map(|suits| suits.when(K::HAS_RUFFS));
    let taker = |is_second| select_unpredictable(is_second, Place::Second, Place::Fourth);
    let (suits, run) = if K::HAS_RUFFS && suit.meets(second | fourth) {
        (suit, CashOut::after_ruff::<K>(node, taker(suit.meets(second)), suit))
    } else {
        let taker = taker(suit.meets(node.topped[Place::Second]));
        (node.topped[taker] - second - third - fourth, CashOut::new(taker))
    };
    (suits, worth::<K>(node, run, their_need))
}

/// What `run` is worth when it has gone to its end, with the top trumps that are left after it.
/// Discards are left out if they cannot bring it to `need`.
#[inline(always)]
fn worth<K: StrainKind>(node: &Node, mut run: CashOut, need: i32) -> Proof {
    run.extend::<K>(node);
    if run.tricks >= node.tricks_left() {
        // Every trick brings all but the belots, and any capot, whichever side this is.
        let bound = node.remaining.total
            - belot_gain(node.remaining.belots.when(K::LOSES_BELOTS))
            - i32::from(node.remaining.payoff);
        return Proof { bound, relevant: run.relevant };
    }
    let (ours, theirs) = (node.side(run.first.side()), node.side(run.first.side().other()));
    let later = top_trumps::<K>(ours - run.taken, theirs - run.taken);
    let mut bound = K::sum(run.taken) + later.bound;
    if bound + run.discard_count() as i32 * K::RICHEST_DISCARD >= need {
        bound += K::sum(run.discards(node));
    }
    Proof { bound, relevant: run.relevant | later.relevant }
}
