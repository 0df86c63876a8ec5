//! The yes-or-no search: can the leading side gain at least `need` from here?
//!
//! A whole trick is one function call, with the four turns inlined as nested loops.

use std::marker::PhantomData;

use super::bits::Bits;
use super::cpu::Cpu;
use super::kind::Kind;
use super::node::{BELOT_PRIZE, Node, Stakes, prizes};
use super::place::{Place, Side, Sides};
use super::relevance::{self, Proof};
use super::table::{Key, Table};
use super::trick::Trick;
use super::twins::Failure;
use super::{bounds, order};

/// A way to save work. The tests switch each one on alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Table,
    Cashing,
    Stranded,
    TopTrumps,
    LastTrick,
    Twins,
}

/// What the probes of one question pass on to each other.
#[derive(Default)]
pub struct Memory {
    table: Table,
    /// For each number of tricks left, the lead that last succeeded from each hand.
    killers: [Bits; 9],
    /// The turns searched.
    pub nodes: u64,
    /// In tests, the only shortcuts to take.
    pub only: Option<Vec<Shortcut>>,
}

impl Memory {
    pub fn clear(&mut self) {
        self.table.clear();
        self.killers = Default::default();
        self.nodes = 0;
    }
}

/// The question about one trick.
pub struct Question<'a> {
    pub node: &'a Node,
    pub need: i32,
    /// The cards that each seat may consider. This is how cards already on the table are forced.
    pub allowed: [Bits; 4],
    /// The side that may make the capot at stake.
    pub capot_side: Side,
    /// For each seat, the card that last got it its way.
    pub successes: [Bits; 4],
}

impl<'a> Question<'a> {
    /// The question with no card forced, and any capot at stake the leading side's.
    #[inline(always)]
    pub fn new(node: &'a Node, need: i32) -> Self {
        Self {
            node,
            need,
            allowed: [Bits::ALL; 4],
            capot_side: Side::Leaders,
            successes: [Bits::NONE; 4],
        }
    }
}

/// A proof from within a trick.
#[derive(Clone, Copy)]
struct Reply {
    proof: Proof,
    /// The sides that take this trick in some line of the proof.
    takers: Sides,
}

pub struct Search<'a, K, C> {
    cpu: C,
    memory: &'a mut Memory,
    kind: PhantomData<K>,
}

impl<'a, K: Kind, C: Cpu> Search<'a, K, C> {
    pub fn new(cpu: C, memory: &'a mut Memory) -> Self {
        Self { cpu, memory, kind: PhantomData }
    }

    /// Answers a question about the trick in progress.
    pub fn answer(&mut self, question: &mut Question) -> Proof {
        self.cpu.enter(
            #[inline(always)]
            || self.turn::<0>(question, Trick::default()).proof,
        )
    }

    #[inline(always)]
    fn takes(&self, shortcut: Shortcut) -> bool {
        !cfg!(test) || self.memory.only.as_ref().is_none_or(|only| only.contains(&shortcut))
    }

    /// The start of a later trick, where `need` is more than nothing and no more than all.
    #[inline(always)]
    fn trick(&mut self, node: &Node, need: i32) -> Proof {
        // Step 1: a position of the same pattern may have settled it.
        let key = Key::new::<K>(self.cpu, node);
        if let Some(proof) = self.memory.table.look_up::<K>(self.cpu, &key, node, need) {
            return proof;
        }

        // Step 2: either side may be sure of enough without a search.
        let their_need = Side::Others.need(need, node.stakes.total);
        let theirs = if K::HAS_RUFFS && self.takes(Shortcut::TopTrumps) {
            bounds::top_trumps::<K>(node.side(Side::Others), node.side(Side::Leaders))
        } else if self.takes(Shortcut::Stranded) {
            bounds::stranded::<K>(node, their_need)
        } else {
            Proof::of_any_cards(0)
        };
        if theirs.bound >= their_need {
            return Proof { bound: node.stakes.total - theirs.bound, ..theirs };
        }
        if self.takes(Shortcut::Cashing) {
            let ours = bounds::cashing::<K>(node, need);
            if ours.bound >= need {
                return ours;
            }
        }

        // Step 3: search, and keep the proof.
        let proof = self.turn::<0>(&mut Question::new(node, need), Trick::default()).proof;
        if self.takes(Shortcut::Table) {
            self.memory.table.store(self.cpu, &key, node, need, proof);
        }
        proof
    }

    /// One seat's turn: tries cards until one gets the seat its way, or all have failed.
    #[inline(always)]
    fn turn<const PLACE: usize>(&mut self, question: &mut Question, trick: Trick) -> Reply {
        self.memory.nodes += 1;
        let (node, need) = (question.node, question.need);
        let place = const { Place::ALL[PLACE] };
        let (side, hand) = (place.side(), node.hands[place]);
        let legal = trick.legal::<K>(node, place);
        let own_need = side.need(need, node.stakes.total);

        let mut untried = legal & question.allowed[place];
        let (mut most, mut relevant, mut takers) = (0, Bits::NONE, Sides::default());
        while !untried.is_empty() {
            let card = if place == Place::Leader {
                order::lead::<K>(node, untried, self.memory.killers[node.tricks_left()])
            } else {
                order::follow::<K>(node, &trick, place, untried, own_need)
            };
            let next = trick.with::<K>(place, card);
            let mut reply = match place {
                Place::Leader => self.turn::<1>(question, next),
                Place::Second => self.turn::<2>(question, next),
                Place::Third => self.turn::<3>(question, next),
                Place::Fourth => self.collect(question, &next),
            };

            let gain = side.share(reply.proof.bound, node.stakes.total);
            if gain >= own_need {
                question.successes[place] = card;
                if place == Place::Leader {
                    let killers = &mut self.memory.killers[node.tricks_left()];
                    *killers = (*killers - hand) | card;
                } else {
                    reply.proof.relevant |= relevance::keeps_legal::<K>(&trick, hand, card);
                }
                return reply;
            }
            untried ^= card;
            most = most.max(gain);
            relevant |= reply.proof.relevant;
            takers |= reply.takers;

            // The refutation may hold for other cards of the suit too.
            if untried.meets(card.suit()) && self.takes(Shortcut::Twins) {
                let failure = Failure {
                    card,
                    relevant: reply.proof.relevant,
                    may_win: reply.takers.contains(side),
                    may_lose: reply.takers.contains(side.other()),
                };
                for twin in (untried & failure.twins::<K>(node, &trick, place)).iter() {
                    let twin_gain = gain + failure.edge::<K>(twin);
                    if twin_gain < own_need {
                        untried ^= twin;
                        most = most.max(twin_gain);
                        relevant |= failure.keeps_twin(twin);
                    }
                }
            }
        }
        if place != Place::Leader {
            relevant |= relevance::keeps_illegal::<K>(&trick, hand, legal);
        }
        Reply { proof: Proof { bound: side.share(most, node.stakes.total), relevant }, takers }
    }

    /// A full trick: shares out what it decided, and asks the rest of its winner.
    #[inline(always)]
    fn collect(&mut self, question: &Question, trick: &Trick) -> Reply {
        let node = question.node;
        let winner = node.holder(trick.best);
        let winners = winner.side();

        let mut stakes = node.stakes;
        stakes.capot *= i32::from(winners == question.capot_side);
        let won = trick.pot + node.stakes.capot - stakes.capot;
        stakes.total -= won;
        let mut banked = won * i32::from(winners == Side::Leaders);
        if K::LOSES_BELOTS && trick.cards.meets(stakes.belots) {
            banked += decide_belots(node, trick, &mut stakes);
        }

        let need = winners.need(question.need - banked, stakes.total);
        let rest = if need <= 0 {
            Proof::of_any_cards(0)
        } else if need > stakes.total {
            Proof::of_any_cards(stakes.total)
        } else if node.tricks_left() == 1 {
            // No card is left, only the bonuses that go with this trick.
            Proof::of_any_cards(stakes.total)
        } else if node.tricks_left() == 2 && self.takes(Shortcut::LastTrick) {
            bounds::last_trick::<K>(node, node.live() ^ trick.cards, winner, stakes.total)
        } else {
            let next = node.after(trick.cards, winner, stakes);
            self.cpu.enter(
                #[inline(always)]
                || self.trick(&next, need),
            )
        };
        let relevant = rest.relevant | relevance::keeps_winner(trick);
        Reply {
            proof: Proof { bound: banked + winners.share(rest.bound, stakes.total), relevant },
            takers: Sides::only(winners),
        }
    }
}

/// Takes the belots that `trick` decides out of the stakes, and returns the leading side's share:
/// its own that were announced, and the opponents' that were lost on a discard.
#[inline(always)]
fn decide_belots(node: &Node, trick: &Trick, stakes: &mut Stakes) -> i32 {
    let played = trick.cards & stakes.belots;
    let decided = stakes.belots & played.suits();
    stakes.belots ^= decided;
    stakes.total -= prizes(decided);
    BELOT_PRIZE * (played & (trick.led ^ node.side(Side::Others))).len() as i32
}
