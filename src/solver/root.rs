//! From a position and a margin to the search's nodes and gains, and back.

use std::ops::RangeInclusive;

use super::bits::Bits;
use super::estimate;
use super::node::{Remaining, State, belot_gain};
use super::payoff::{Payoff, Progress};
use super::place::{Place, Side};
use super::search::{Search, SearchState, Start};
use super::strain::{AllTrumps, NoTrumps, OneTrump, StrainKind, bit_of, bits_of};
use crate::cpu::{AnyCpu, Cpu, dispatch};
use crate::game::card::Card;
use crate::game::position::Position;
use crate::game::seat::{ByTeam, Team};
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
    /// With the cards and the last trick at stake, and no bonus.
    state: State,
    allowed: [Bits; 4],
    on_turn: Place,
    /// Whether an answer must name the card that succeeded.
    wants_card: bool,
    leaders: Team,
    /// The belots that may still be lost.
    belots: Bits,
    /// Half the bonus for a capot by the leading side; 0 if it is closed.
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

        // In a suit contract no belot can be lost, so it is part of the floor.
        let pending = bits_of(position.pending_belots(), strain);
        let belots = pending.when(strain == Strain::AllTrumps);
        let theirs = pending & (hands[Place::Second] | hands[Place::Fourth]);
        let our_certain_belots = 2 * belot_gain(pending - belots - theirs);
        let their_belots = 2 * belot_gain(theirs);
        let card_total = position.card_points_left();
        let remaining = Remaining::of_cards(card_total);
        let state = match strain {
            Strain::Suit(_) => State::new::<OneTrump>(hands, remaining),
            Strain::NoTrumps => State::new::<NoTrumps>(hands, remaining),
            Strain::AllTrumps => State::new::<AllTrumps>(hands, remaining),
        };
        let lead_so_far = leaders.sign() * position.points().margin();
        let capot = |team| i32::from(position.may_capot(team)) * position.capot_bonus() / 2;
        Self {
            strain,
            state,
            allowed,
            on_turn: Place::Leader.after(trick.cards.len()),
            wants_card: false,
            leaders,
            belots,
            our_capot: capot(leaders),
            their_capot: capot(leaders.other()),
            floor: lead_so_far + our_certain_belots - their_belots - card_total,
        }
    }

    /// Makes the seat on turn play `card`.
    pub fn force(&mut self, card: Card) {
        self.allowed[self.on_turn] = bit_of(card, self.strain);
    }

    /// The same position, where each answer names the card that succeeded.
    pub fn wanting_card(self) -> Self {
        Self { wants_card: true, ..self }
    }

    /// Whether two cards of the hand on turn have no points, and no rival card between them.
    pub fn are_alike(&self, one: Card, other: Card) -> bool {
        let rivals = self.state.live - self.state.hands[self.on_turn];
        let are_blank = || self.strain.points(one) + self.strain.points(other) == 0;
        one.suit() == other.suit()
            && are_blank()
            && bit_of(one, self.strain).between(rivals).meets(bit_of(other, self.strain))
    }

    /// What the margin can be.
    pub fn range(&self) -> RangeInclusive<i32> {
        self.margins(
            -self.their_capot,
            self.state.remaining.total + belot_gain(self.belots) + self.our_capot,
        )
    }

    /// What the margin can be if nobody makes a capot.
    pub fn range_without_capot(&self) -> RangeInclusive<i32> {
        self.margins(0, self.state.remaining.total + belot_gain(self.belots))
    }

    fn margins(&self, least_gain: i32, most_gain: i32) -> RangeInclusive<i32> {
        let (one, other) = (self.margin(least_gain), self.margin(most_gain));
        one.min(other)..=one.max(other)
    }

    /// The leading side's gain that gives `margin`.
    pub fn gain(&self, margin: i32) -> i32 {
        (self.leaders.sign() * margin - self.floor) >> 1
    }

    /// The margin that the leading side's `gain` gives.
    pub fn margin(&self, gain: i32) -> i32 {
        self.leaders.sign() * (self.floor + 2 * gain)
    }

    /// A rough margin.
    pub fn estimate(&self) -> i32 {
        let trumps = OneTrump::RUFFS.when(matches!(self.strain, Strain::Suit(_)));
        self.margin(estimate::gain(&self.state, trumps) + belot_gain(self.belots) / 2)
    }

    /// How far apart to probe until the margin is bracketed. Estimates are closer in a suit.
    pub fn stride(&self) -> i32 {
        let (least, most) = self.range().into_inner();
        (most - least) / if matches!(self.strain, Strain::Suit(_)) { 64 } else { 32 }
    }

    /// Asks whether North-South can force a margin of `target`.
    #[inline]
    pub fn probe(&self, cpu: AnyCpu, memory: &mut SearchState, target: i32) -> Answer {
        let lead_wanted = if self.leaders == Team::NorthSouth { target } else { 1 - target };
        let need = (lead_wanted - self.floor + 1).div_euclid(2);

        // A capot changes the answer only for a side that all the card points would not satisfy.
        let (capot_side, capot) = if need > self.state.remaining.total && self.our_capot != 0 {
            (Side::Leaders, self.our_capot)
        } else {
            (Side::Others, self.their_capot * i32::from(need <= belot_gain(self.belots)))
        };
        // The leading side gains the other side's half bonus by stopping their capot.
        let for_stopping = if capot_side == Side::Others { capot } else { 0 };

        let total = self.state.remaining.total + belot_gain(self.belots) + capot;
        let remaining =
            Remaining { belots: self.belots, capot: capot as i16, ..Remaining::of_cards(total) };
        let answer = self.search(cpu, memory, remaining, need + for_stopping, capot_side);
        Answer { bound: self.margin(answer.bound - for_stopping), ..answer }
    }

    /// Asks whether North-South can force a gain of zero or more under `payoff`.
    pub fn probe_payoff(
        &self,
        cpu: AnyCpu,
        memory: &mut SearchState,
        mut payoff: Payoff,
    ) -> Answer {
        let ns = if self.leaders == Team::NorthSouth { Side::Leaders } else { Side::Others };
        payoff.ns_belots = self.belots & self.state.side(ns);
        let may_capot = ByTeam(Team::ALL.map(|team| {
            (if team == self.leaders { self.our_capot } else { self.their_capot }) != 0
        }));
        let progress =
            Progress::new(memory.set_payoff(payoff), ByTeam([0, 0]), may_capot, self.leaders);
        let (least, most) = payoff.range(progress, self.belots);
        let total = self.state.remaining.total + belot_gain(self.belots) + most - least;
        let remaining = Remaining {
            belots: self.belots,
            payoff: (most - least) as i16,
            progress: if least < most { progress } else { Progress::default() },
            ..Remaining::of_cards(total)
        };
        let answer = self.search(cpu, memory, remaining, ns.need(-least, total), Side::Leaders);
        Answer { bound: ns.share(answer.bound, total) + least, ..answer }
    }

    /// The answer with a bound on the leading side's gain.
    #[inline(always)]
    fn search(
        &self,
        cpu: AnyCpu,
        memory: &mut SearchState,
        remaining: Remaining,
        need: i32,
        capot_side: Side,
    ) -> Answer {
        let state = &State { remaining, ..self.state };
        let start = Start { allowed: self.allowed, capot_side, wants_card: self.wants_card };
        let (proof, successes) = dispatch!(cpu, |cpu| match self.strain {
            Strain::Suit(_) =>
                Search::<OneTrump, _>::new(cpu.narrow(), memory).answer(state, need, start),
            Strain::NoTrumps =>
                Search::<NoTrumps, _>::new(cpu.narrow(), memory).answer(state, need, start),
            Strain::AllTrumps =>
                Search::<AllTrumps, _>::new(cpu.narrow(), memory).answer(state, need, start),
        });
        Answer { bound: proof.bound, strain: self.strain, success: successes[self.on_turn] }
    }
}
