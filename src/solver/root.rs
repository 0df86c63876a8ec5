//! From a position and a margin to the search's nodes and gains, and back.

use std::ops::RangeInclusive;

use super::bits::Bits;
use super::cpu::{AnyCpu, Cpu, Portable};
use super::guess;
use super::kind::{AllTrumps, Kind, NoTrumps, OneTrump, bit_of, bits_of};
use super::node::{Node, Stakes, prizes};
use super::place::{Place, Side};
use super::search::{Memory, Question, Search};
use crate::game::card::Card;
use crate::game::position::Position;
use crate::game::seat::Team;
use crate::game::strain::Strain;

/// The answer to "can North-South force this margin?".
pub struct Answer {
    /// A lower bound on the margin if it is the target or more, and else an upper bound.
    pub bound: i32,
    strain: Strain,
    success: Bits,
}

impl Answer {
    /// Whether the seat on turn got its way, and did so with `card`.
    pub fn succeeded_with(&self, card: Card) -> bool {
        bit_of(card, self.strain) == self.success
    }
}

/// An unfinished position as the search sees it: the start of its trick, with the cards on the
/// table back in their hands and forced.
#[derive(Clone, Copy)]
pub struct Root {
    strain: Strain,
    /// With the cards and the last trick at stake, and no prize.
    node: Node,
    allowed: [Bits; 4],
    on_turn: Place,
    leaders: Team,
    /// The belots that may still be lost.
    belots: Bits,
    /// The prize for a capot by the leading side; 0 if it is closed.
    our_capot: i32,
    /// The same for the other side.
    their_capot: i32,
    /// How far ahead the leading side ends with no gain and no capot.
    floor: i32,
}

impl Root {
    pub fn new(position: &Position) -> Self {
        let (strain, trick) = (position.strain(), position.trick());
        let leaders = trick.leader.team();
        let mut hands =
            [0, 1, 2, 3].map(|turns| bits_of(position.hands()[trick.leader.after(turns)], strain));
        let mut allowed = [Bits::ALL; 4];
        for (place, &card) in Place::ALL.into_iter().zip(trick.cards) {
            allowed[place] = bit_of(card, strain);
            hands[place] |= allowed[place];
        }

        // In a suit contract no belot can be lost, so it is no prize but part of the floor.
        let pending = bits_of(position.pending_belots(), strain);
        let belots = pending.when(strain == Strain::AllTrumps);
        let theirs = pending & (hands[Place::Second] | hands[Place::Fourth]);
        let our_certain_belots = 2 * prizes(pending - belots - theirs);
        let their_belots = 2 * prizes(theirs);
        let card_total = position.card_points_left();
        let stakes = Stakes { total: card_total, belots: Bits::NONE, capot: 0 };
        let node = match strain {
            Strain::Suit(_) => Node::new::<OneTrump>(hands, stakes),
            Strain::NoTrumps => Node::new::<NoTrumps>(hands, stakes),
            Strain::AllTrumps => Node::new::<AllTrumps>(hands, stakes),
        };
        let lead_so_far = leaders.sign() * position.points().margin();
        let capot = |team| i32::from(position.may_capot(team)) * position.capot_bonus() / 2;
        Self {
            strain,
            node,
            allowed,
            on_turn: Place::Leader.after(trick.cards.len()),
            leaders,
            belots,
            our_capot: capot(leaders),
            their_capot: capot(leaders.other()),
            floor: lead_so_far + our_certain_belots - their_belots - card_total,
        }
    }

    /// The same position, where the seat on turn must play `card`.
    pub fn forcing(mut self, card: Card) -> Self {
        self.allowed[self.on_turn] = bit_of(card, self.strain);
        self
    }

    /// What the margin can be.
    pub fn range(&self) -> RangeInclusive<i32> {
        self.margins(
            -self.their_capot,
            self.node.stakes.total + prizes(self.belots) + self.our_capot,
        )
    }

    /// What the margin can be if nobody makes a capot.
    pub fn range_without_capot(&self) -> RangeInclusive<i32> {
        self.margins(0, self.node.stakes.total + prizes(self.belots))
    }

    fn margins(&self, least_gain: i32, most_gain: i32) -> RangeInclusive<i32> {
        let (one, other) = (self.margin(least_gain), self.margin(most_gain));
        one.min(other)..=one.max(other)
    }

    fn margin(&self, gain: i32) -> i32 {
        self.leaders.sign() * (self.floor + 2 * gain)
    }

    /// A rough margin.
    pub fn guess(&self) -> i32 {
        let trumps = OneTrump::RUFFS.when(matches!(self.strain, Strain::Suit(_)));
        self.margin(guess::gain(&self.node, trumps) + prizes(self.belots) / 2)
    }

    /// How far apart to probe until the margin is bracketed. Guesses are closer in a suit.
    pub fn stride(&self) -> i32 {
        let (least, most) = self.range().into_inner();
        (most - least) / if matches!(self.strain, Strain::Suit(_)) { 64 } else { 32 }
    }

    /// Asks whether North-South can force a margin of `target`.
    pub fn probe(&self, cpu: AnyCpu, memory: &mut Memory, target: i32) -> Answer {
        match cpu {
            AnyCpu::Portable => self.probe_on(Portable, memory, target),
            #[cfg(target_arch = "x86_64")]
            AnyCpu::Avx2(cpu) => self.probe_on(cpu, memory, target),
        }
    }

    fn probe_on<C: Cpu>(&self, cpu: C, memory: &mut Memory, target: i32) -> Answer {
        match self.strain {
            Strain::Suit(_) => self.search(Search::<OneTrump, C>::new(cpu, memory), target),
            Strain::NoTrumps => self.search(Search::<NoTrumps, C>::new(cpu, memory), target),
            Strain::AllTrumps => self.search(Search::<AllTrumps, C>::new(cpu, memory), target),
        }
    }

    fn search<K: Kind, C: Cpu>(&self, mut search: Search<K, C>, target: i32) -> Answer {
        let lead_wanted = if self.leaders == Team::NorthSouth { target } else { 1 - target };
        let need = (lead_wanted - self.floor + 1).div_euclid(2);

        // A capot changes the answer only for a side that all the card points would not satisfy.
        let (capot_side, capot) = if need > self.node.stakes.total && self.our_capot != 0 {
            (Side::Leaders, self.our_capot)
        } else {
            (Side::Others, self.their_capot * i32::from(need <= prizes(self.belots)))
        };
        // The leading side takes the other side's prize by stopping their capot.
        let stopper_prize = if capot_side == Side::Others { capot } else { 0 };

        let total = self.node.stakes.total + prizes(self.belots) + capot;
        let node = Node { stakes: Stakes { total, belots: self.belots, capot }, ..self.node };
        let mut question = Question {
            allowed: self.allowed,
            capot_side,
            ..Question::new(&node, need + stopper_prize)
        };
        let gain = search.answer(&mut question).bound - stopper_prize;
        let success = question.successes[self.on_turn];
        Answer { bound: self.margin(gain), strain: self.strain, success }
    }
}
