//! From a position to the search's terms and back.

use std::marker::PhantomData;

use super::cpu::Cpu;
use super::node::{Node, prizes};
use super::search::{Frame, Search};
use super::slots::{self, Kind, when};
use super::table::Table;
use crate::card::Card;
use crate::position::Position;
use crate::seat::Team;

/// The answer to one probe.
pub struct Answer {
    /// A lower bound on the margin if that is the target or more, else an upper bound.
    pub bound: i32,
    /// The slot of the card that gets the seat on turn its way, if it does.
    pub card: u32,
    pub nodes: u64,
}

/// A position as the search sees it: the start of its trick, with the cards so far forced.
pub struct Root {
    hands: [u32; 4],
    allowed: [u32; 4],
    belots: u32,
    last_trick: i32,
    card_total: i32,
    capot_prizes: [i32; 2],
    leaders: Team,
    on_turn: usize,
    /// The leading side's advantage if it gains nothing more.
    floor: i32,
}

impl Root {
    pub fn new(position: &Position) -> Self {
        let (strain, trick) = (position.strain(), position.trick());
        let leaders = trick.leader.team();
        let held = [0, 1, 2, 3].map(|seat| position.hands()[trick.leader.after(seat)]);
        let mut hands = held.map(|hand| slots::of_cards(hand, strain));
        let mut allowed = [u32::MAX; 4];
        for (seat, &card) in trick.cards.iter().enumerate() {
            allowed[seat] = slots::of_card(card, strain);
            hands[seat] |= allowed[seat];
        }
        let in_hand = held.iter().flat_map(|hand| hand.iter()).map(|card| strain.points(card));
        let card_total = in_hand.sum::<i32>() + trick.points() + position.last_trick_bonus();

        let pending = slots::of_cards(position.pending_belots(), strain);
        let belots = when(strain.ruffs().is_empty(), pending);
        let certain_for_leaders = (pending ^ belots) & (hands[0] | hands[2]);
        let belot_floor =
            2 * (prizes(certain_for_leaders) - prizes(pending & (hands[1] | hands[3])));
        let capot_prize = |team| i32::from(position.may_capot(team)) * position.capot_bonus() / 2;
        Self {
            hands,
            allowed,
            belots,
            last_trick: position.last_trick_bonus(),
            card_total,
            capot_prizes: [leaders, leaders.other()].map(capot_prize),
            leaders,
            on_turn: trick.cards.len(),
            floor: leaders.sign() * position.points().margin() - card_total + belot_floor,
        }
    }

    pub fn force(&mut self, position: &Position, card: Card) {
        self.allowed[self.on_turn] = slots::of_card(card, position.strain());
    }

    /// The least and the most that the margin can be if nobody makes a capot.
    pub fn range_without_capot(&self) -> (i32, i32) {
        self.margins(self.floor, self.floor + 2 * (self.card_total + prizes(self.belots)))
    }

    /// The least and the most that the margin can be.
    pub fn range(&self) -> (i32, i32) {
        let most = self.card_total + prizes(self.belots) + self.capot_prizes[0];
        self.margins(self.floor - 2 * self.capot_prizes[1], self.floor + 2 * most)
    }

    fn margins(&self, least: i32, most: i32) -> (i32, i32) {
        match self.leaders {
            Team::NorthSouth => (least, most),
            Team::EastWest => (-most, -least),
        }
    }

    /// Asks whether North-South can force a margin of `target`.
    pub fn probe<K: Kind, C: Cpu>(&self, cpu: C, table: &mut Table, target: i32) -> Answer {
        let advantage = match self.leaders {
            Team::NorthSouth => target,
            Team::EastWest => 1 - target,
        };
        let need = (advantage - self.floor + 1).div_euclid(2);
        let (capot_side, capot) = if need > self.card_total && self.capot_prizes[0] != 0 {
            (0, self.capot_prizes[0])
        } else if need <= prizes(self.belots) {
            (1, self.capot_prizes[1])
        } else {
            (0, 0)
        };
        let shift = capot_side as i32 * capot;
        let node = Node::new::<K>(self.hands, self.belots, self.last_trick, capot);
        let mut frame = Frame {
            node: &node,
            need: need + shift,
            allowed: self.allowed,
            capot_side,
            hint: 0,
            chosen: [0; 4],
        };
        let mut search = Search::<K, C> { cpu, table, nodes: 0, kind: PhantomData };
        let gain = search.root(&mut frame) - shift;
        Answer {
            bound: self.leaders.sign() * (self.floor + 2 * gain),
            card: frame.chosen[self.on_turn],
            nodes: search.nodes,
        }
    }
}
