//! The yes-or-no search: can the leading side gain at least `need` from here?
//!
//! A whole trick is one function call, with the four turns inlined as nested loops.

use std::marker::PhantomData;

use super::bits::Bits;
use super::cpu::Cpu;
use super::hints::Hints;
use super::kind::Kind;
use super::node::{BELOT_PRIZE, Node, Stakes, prizes};
use super::place::{Place, Side, Sides};
use super::relevance::{self, Proof};
use super::table::Table;
use super::trick::Trick;
use super::twins::Failure;
use super::{bounds, ending, order};

/// A way to save work. The tests switch each one on alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Table,
    Cashing,
    LosingLeads,
    LastTrick,
    TwoTricks,
    Twins,
    Hints,
}

/// What the probes of one question pass on to each other.
#[derive(Default)]
pub struct Memory {
    table: Table,
    hints: Hints,
    /// Whether the question is about so few tricks that the table has little to learn.
    is_ending: bool,
    /// The turns searched.
    pub nodes: u64,
    /// In tests, the only shortcuts to take.
    pub only: Option<Vec<Shortcut>>,
}

impl Memory {
    pub fn clear(&mut self) {
        self.table.clear();
        self.hints.clear();
        self.nodes = 0;
    }
}

/// The question about one trick.
pub struct Question<'a> {
    pub node: &'a Node,
    pub need: i32,
    /// The cards that each seat may consider. This is how cards already on the table are forced.
    pub allowed: [Bits; 4],
    /// The losing suits that no run has been counted for yet. None, if any card is forced.
    pub uncounted: Bits,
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
            uncounted: Bits::NONE,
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

/// The cards of one turn, as they fail.
struct Choices {
    untried: Bits,
    /// The most that a failed card can gain for its side.
    most: i32,
    relevant: Bits,
    takers: Sides,
}

impl Choices {
    #[inline(always)]
    fn rule_out(&mut self, cards: Bits, gain: i32, relevant: Bits) {
        self.untried -= cards;
        self.most = self.most.max(gain);
        self.relevant |= relevant;
    }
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
        self.memory.is_ending = question.node.tricks_left() <= 5;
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
        let key = self.memory.table.key::<K>(self.cpu, node);
        if let Some(proof) = self.memory.table.look_up::<K>(self.cpu, &key, node, need) {
            return proof;
        }

        // Step 2: the leaders may cash enough. Against the top trump they seldom can.
        let mut proof = Proof::of_any_cards(0);
        if !node.side(Side::Others).meets(node.tops & K::RUFFS) && self.takes(Shortcut::Cashing) {
            proof = bounds::cashing::<K>(node, need);
        }

        // Step 3: search.
        if proof.bound < need {
            let uncounted = bounds::losing_suits(node).when(self.takes(Shortcut::LosingLeads));
            let mut question = Question { uncounted, ..Question::new(node, need) };
            proof = self.turn::<0>(&mut question, Trick::default()).proof;
        }

        // Step 4: keep the proof.
        if self.takes(Shortcut::Table) {
            self.memory.table.store(self.cpu, &key, node, need, proof);
        }
        proof
    }

    /// One seat's turn: tries cards until one gets the seat its way, or all have failed.
    #[inline(always)]
    fn turn<const PLACE: usize>(&mut self, question: &mut Question, trick: Trick) -> Reply {
        self.memory.nodes += 1;
        let (node, place) = (question.node, const { Place::ALL[PLACE] });
        let (side, hand, total) = (place.side(), node.hands[place], node.stakes.total);
        let need = side.need(question.need, total);
        let legal = trick.legal::<K>(node, place);
        let cards = legal & question.allowed[place];

        let mut choices =
            Choices { untried: cards, most: 0, relevant: Bits::NONE, takers: Sides::default() };
        loop {
            let card = self.choose(node, &trick, place, choices.untried);
            if place == Place::Leader
                && let Some((suits, theirs)) = self.losing_leads(question, card)
            {
                choices.rule_out(suits, total - theirs.bound, theirs.relevant);
            } else {
                let next = trick.with::<K>(place, card);
                let mut reply = match place {
                    Place::Leader => self.turn::<1>(question, next),
                    Place::Second => self.turn::<2>(question, next),
                    Place::Third => self.turn::<3>(question, next),
                    Place::Fourth => self.collect(question, &next),
                };
                let gain = side.share(reply.proof.bound, total);
                if gain >= need {
                    question.successes[place] = card;
                    if choices.untried != cards && self.takes(Shortcut::Hints) {
                        self.memory.hints.keep(hand, &trick, card);
                    }
                    reply.proof.relevant |= relevance::keeps_legal::<K>(&trick, &next, place, hand);
                    return reply;
                }
                choices.rule_out(card, gain, reply.proof.relevant);
                choices.takers |= reply.takers;

                // The refutation may hold for other cards of the suit too.
                if choices.untried.meets(card.suit()) && self.takes(Shortcut::Twins) {
                    let failure = Failure::new(card, side, reply.proof.relevant, reply.takers);
                    for twin in (choices.untried & failure.twins::<K>(node, &trick, place)).iter() {
                        let twin_gain = gain + failure.edge::<K>(twin);
                        if twin_gain < need {
                            choices.rule_out(twin, twin_gain, failure.keeps_twin(twin));
                        }
                    }
                }
            }
            if choices.untried.is_empty() {
                let relevant =
                    choices.relevant | relevance::keeps_illegal::<K>(&trick, hand, legal);
                let proof = Proof { bound: side.share(choices.most, total), relevant };
                return Reply { proof, takers: choices.takers };
            }
        }
    }

    /// The card to try next.
    #[inline(always)]
    fn choose(&self, node: &Node, trick: &Trick, place: Place, untried: Bits) -> Bits {
        if !untried.has_several() {
            untried
        } else if let Some(hint) = self.memory.hints.get(node.hands[place], trick, untried) {
            hint
        } else {
            order::first::<K>(node, trick, place, untried)
        }
    }

    /// The suit of `lead` and others like it, if they let the opponents cash enough.
    #[inline(always)]
    fn losing_leads(&self, question: &mut Question, lead: Bits) -> Option<(Bits, Proof)> {
        if !lead.meets(question.uncounted) {
            return None;
        }
        let their_need = Side::Others.need(question.need, question.node.stakes.total);
        let (suits, theirs) = bounds::losing_leads::<K>(question.node, lead.suit(), their_need);
        question.uncounted -= suits;
        (theirs.bound >= their_need).then_some((suits, theirs))
    }

    /// Whether two tricks follow this one, and are best left to [`ending`]. A search's proofs rest
    /// on fewer cards, which pays while the table is both useful and quick.
    #[inline(always)]
    fn plays_out_last_two(&self, node: &Node, stakes: Stakes) -> bool {
        (self.memory.is_ending | self.memory.table.is_crowded())
            && node.tricks_left() == 3
            && stakes.capot == 0
            && stakes.belots.when(K::LOSES_BELOTS).is_empty()
            && self.takes(Shortcut::TwoTricks)
    }

    /// A full trick: shares out what it decided, and asks the rest of its winner.
    #[inline(always)]
    fn collect(&mut self, question: &Question, trick: &Trick) -> Reply {
        let (node, winners) = (question.node, trick.winner.side());
        let mut stakes = node.stakes;
        stakes.capot *= i32::from(winners == question.capot_side);
        let won = trick.pot() + node.stakes.capot - stakes.capot;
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
            bounds::last_trick::<K>(node, node.live ^ trick.cards, trick.winner, stakes.total)
        } else if self.plays_out_last_two(node, stakes) {
            let cpu = self.cpu;
            let hands = cpu.hands_after(&node.hands, trick.cards, trick.winner);
            cpu.enter(
                #[inline(always)]
                move || ending::two_tricks::<K>(cpu, hands, stakes.total, need),
            )
        } else {
            let next = &node.after::<K>(self.cpu, trick, stakes);
            let mut search = Search::<K, C>::new(self.cpu, self.memory);
            self.cpu.enter(
                #[inline(always)]
                move || search.trick(next, need),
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
