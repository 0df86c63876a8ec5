//! Points that a side is sure of, found without a search. Each function gives a lower bound on
//! one side's gain; `docs/solver.md` has the arguments in full.

use super::bits::{and_below, highest, highest_of_each, lowest, lowest_of_each, suits_of, when};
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

/// **Cashing**: the leader plays its masters, trumps first, then crosses to its partner's.
/// The top trumps that remain are added only if the rest falls short of `need`.
#[inline(always)]
pub fn cashing<K: Kind>(node: &Node, need: i32) -> Proof {
    let [leader, left, partner, right] = node.hands;
    let tops = highest_of_each(node.live());
    let leaders_suits = suits_of(tops & leader);
    let partners_suits = suits_of(tops & partner) & !K::RUFFS;
    let mut run = Run {
        cashers: leader & leaders_suits,
        helpers: (partner & leaders_suits) | (node.side(0) & K::RUFFS & !leaders_suits),
        opponents: [left, right],
        taken: 0,
        relevant: 0,
    };

    while K::RUFFS != 0 && highest(run.cashers & K::RUFFS) > run.others() & K::RUFFS {
        run.cash(highest(run.cashers));
    }
    // The leader never discards on its own masters, so it keeps any entry that it has.
    let has_entry = leader & partners_suits & run.safe_from_opponents::<K>() != 0;
    run.cashers |= when(has_entry, partner & partners_suits);
    run.helpers |= leader & partners_suits;
    loop {
        let safe = run.safe_from_opponents::<K>() & run.safe_from_partner::<K>() & !K::RUFFS;
        let masters = highest_of_each(run.cashers) & !and_below(run.others()) & safe;
        if masters == 0 {
            break;
        }
        run.cash(masters);
    }

    let cashed = run.taken & ((leader & leaders_suits) | (partner & partners_suits));
    let mut proof = Proof { bound: K::sum(run.taken), relevant: run.relevant };
    if cashed.count_ones() as usize >= node.tricks_left() {
        proof.bound = node.stakes.total - prizes(when(K::LOSES_BELOTS, node.stakes.belots));
    } else if K::RUFFS != 0 && proof.bound < need {
        let later = top_trumps::<K>(node.side(0) & !run.taken, node.side(1) & !run.taken);
        proof = Proof { bound: proof.bound + later.bound, relevant: run.relevant | later.relevant };
    }
    proof
}

/// The leading side's run of sure tricks.
struct Run {
    /// In each suit, the cards left to the hand that cashes it.
    cashers: u32,
    /// In each suit, the cards left to that hand's partner.
    helpers: u32,
    opponents: [u32; 2],
    taken: u32,
    relevant: u32,
}

impl Run {
    #[inline(always)]
    fn others(&self) -> u32 {
        self.helpers | self.opponents[0] | self.opponents[1]
    }

    /// The suits that no opponent can ruff.
    #[inline(always)]
    fn safe_from_opponents<K: Kind>(&self) -> u32 {
        let safe_from = |hand: u32| suits_of(hand) | when(hand & K::RUFFS == 0, u32::MAX);
        safe_from(self.opponents[0]) & safe_from(self.opponents[1])
    }

    /// The suits that the casher's partner cannot be left to ruff for want of another card.
    #[inline(always)]
    fn safe_from_partner<K: Kind>(&self) -> u32 {
        suits_of(self.helpers) | when((self.cashers | self.helpers) & K::RUFFS == 0, u32::MAX)
    }

    /// Plays one round of the suit of each of `masters`: our side gives its most, theirs its least.
    #[inline(always)]
    fn cash(&mut self, masters: u32) {
        let [left, right] = self.opponents;
        let followers =
            highest_of_each(self.helpers) | lowest_of_each(left) | lowest_of_each(right);
        let cards = masters | (followers & suits_of(masters));
        self.relevant |= masters & suits_of(followers);
        self.taken |= cards;
        self.cashers &= !cards;
        self.helpers &= !cards;
        self.opponents = [left & !cards, right & !cards];
    }
}
