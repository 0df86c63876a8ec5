//! The yes-or-no search: can the leading side gain at least `need` from here?
//!
//! A whole trick is one function call, with the four turns inlined as nested loops.

use std::marker::PhantomData;

use super::bits::Bits;
use super::equivalence::Refutation;
use super::killers::Killers;
use super::node::{HALF_BELOT, Node, Remaining, belot_gain};
use super::operations::Operations;
use super::payoff::Payoff;
use super::place::{Place, Side, Sides};
use super::relevance::{self, Proof};
use super::strain::StrainKind;
use super::transposition::TranspositionTable;
use super::trick::TrickState;
use super::{bounds, ending, order};
use crate::game::position::Position;
use crate::game::strain::Strain;

/// A way to save work. The tests switch each one on alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Table,
    Cashing,
    LosingLeads,
    LastTrick,
    TwoTricks,
    Equivalence,
    Killers,
}

/// What the probes of one question pass on to each other.
#[derive(Default)]
pub struct SearchState {
    pub table: TranspositionTable,
    killers: Killers,
    /// The strain and the two bonuses that the table's proofs count with.
    terms: Option<(Strain, i32, i32)>,
    /// Whether the table also has proofs from other deals.
    is_shared: bool,
    /// That of the probe in progress, if it has one.
    pub payoff: Payoff,
    /// Whether the question is about so few tricks that the table has little to learn.
    is_ending: bool,
    /// The turns searched.
    pub nodes: u64,
    /// In tests, the only shortcuts to take.
    pub only: Option<Vec<Shortcut>>,
}

impl SearchState {
    pub fn clear(&mut self) {
        self.table.clear();
        self.killers.clear();
    }

    /// Readies a question about `position`. Earlier proofs stay if it `shares` them and they apply.
    pub fn start(&mut self, position: &Position, shares: bool) {
        let terms = Some((position.strain(), position.last_trick_bonus(), position.capot_bonus()));
        if !shares || terms != self.terms {
            self.clear();
        }
        (self.terms, self.is_shared, self.nodes) = (terms, shares, 0);
    }
}

/// The question about one trick.
pub struct Probe<'a> {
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
    /// Whether a stored proof may answer it, which leaves `successes` empty.
    pub uses_table: bool,
}

impl<'a> Probe<'a> {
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
            uses_table: false,
        }
    }
}

/// A proof from within a trick.
#[derive(Clone, Copy)]
struct Reply {
    proof: Proof,
    /// The sides that take this trick in some line of the proof.
    winners: Sides,
}

/// The cards of one turn, as they fail.
struct Choices {
    untried: Bits,
    /// The most that a failed card can gain for its side.
    most: i32,
    relevant: Bits,
    winners: Sides,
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
    state: &'a mut SearchState,
    kind: PhantomData<K>,
}

impl<'a, K: StrainKind, C: Operations> Search<'a, K, C> {
    pub fn new(cpu: C, state: &'a mut SearchState) -> Self {
        Self { cpu, state, kind: PhantomData }
    }

    /// Answers a question about the trick in progress.
    pub fn answer(&mut self, question: &mut Probe) -> Proof {
        self.state.is_ending = question.node.tricks_left() <= 5;
        self.cpu.enter(
            #[inline(always)]
            || {
                // Another deal's proof can settle the root, unless a card is forced or wanted.
                let is_plain = self.state.is_shared && question.uses_table;
                let (node, need) = (question.node, question.need);
                let key = is_plain.then(|| {
                    let mut key = self.state.table.key::<K>(self.cpu, node);
                    key.set_capot_side(question.capot_side);
                    key
                });
                if let Some(key) = &key
                    && let Some(proof) = self.state.table.look_up::<K>(self.cpu, key, node, need)
                {
                    return proof;
                }
                let proof = self.turn::<0>(question, TrickState::default()).proof;
                if let Some(key) = &key {
                    self.state.table.store(self.cpu, key, node, need, proof);
                }
                proof
            },
        )
    }

    #[inline(always)]
    fn takes(&self, shortcut: Shortcut) -> bool {
        !cfg!(test) || self.state.only.as_ref().is_none_or(|only| only.contains(&shortcut))
    }

    /// The start of a later trick, where `need` is more than nothing and no more than all.
    #[inline(always)]
    fn trick(&mut self, node: &Node, need: i32) -> Proof {
        // Step 1: a position of the same pattern may have settled it.
        let key = self.state.table.key::<K>(self.cpu, node);
        if let Some(proof) = self.state.table.look_up::<K>(self.cpu, &key, node, need) {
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
            let mut question = Probe { uncounted, ..Probe::new(node, need) };
            proof = self.turn::<0>(&mut question, TrickState::default()).proof;
        }

        // Step 4: keep the proof.
        if self.takes(Shortcut::Table) {
            self.state.table.store(self.cpu, &key, node, need, proof);
        }
        proof
    }

    /// One seat's turn: tries cards until one gets the seat its way, or all have failed.
    #[inline(always)]
    fn turn<const PLACE: usize>(&mut self, question: &mut Probe, trick: TrickState) -> Reply {
        self.state.nodes += 1;
        let (node, place) = (question.node, const { Place::ALL[PLACE] });
        let (side, hand, total) = (place.side(), node.hands[place], node.remaining.total);
        let need = side.need(question.need, total);
        let legal = trick.legal::<K>(node, place);
        let cards = legal & question.allowed[place];

        let mut choices =
            Choices { untried: cards, most: 0, relevant: Bits::NONE, winners: Sides::default() };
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
                    if choices.untried != cards && self.takes(Shortcut::Killers) {
                        self.state.killers.keep(hand, &trick, card);
                    }
                    reply.proof.relevant |= relevance::keeps_legal::<K>(&trick, &next, place, hand);
                    return reply;
                }
                choices.rule_out(card, gain, reply.proof.relevant);
                choices.winners |= reply.winners;

                // The refutation may hold for other cards of the suit too.
                if choices.untried.meets(card.suit()) && self.takes(Shortcut::Equivalence) {
                    let refutation =
                        Refutation::new(card, side, reply.proof.relevant, reply.winners);
                    for twin in
                        (choices.untried & refutation.equivalents::<K>(node, &trick, place)).iter()
                    {
                        let other_gain = gain + refutation.advantage::<K>(twin);
                        if other_gain < need {
                            choices.rule_out(twin, other_gain, refutation.keeps_equivalent(twin));
                        }
                    }
                }
            }
            if choices.untried.is_empty() {
                let relevant =
                    choices.relevant | relevance::keeps_illegal::<K>(&trick, hand, legal);
                let proof = Proof { bound: side.share(choices.most, total), relevant };
                return Reply { proof, winners: choices.winners };
            }
        }
    }

    /// The card to try next.
    #[inline(always)]
    fn choose(&self, node: &Node, trick: &TrickState, place: Place, untried: Bits) -> Bits {
        if !untried.has_several() {
            untried
        } else if let Some(killer) = self.state.killers.get(node.hands[place], trick, untried) {
            killer
        } else {
            order::first::<K>(node, trick, place, untried)
        }
    }

    /// The suit of `lead` and others like it, if they let the opponents cash enough.
    #[inline(always)]
    fn losing_leads(&self, question: &mut Probe, lead: Bits) -> Option<(Bits, Proof)> {
        if !lead.meets(question.uncounted) {
            return None;
        }
        let their_need = Side::Others.need(question.need, question.node.remaining.total);
        let (suits, theirs) = bounds::losing_leads::<K>(question.node, lead.suit(), their_need);
        question.uncounted -= suits;
        (theirs.bound >= their_need).then_some((suits, theirs))
    }

    /// Whether two tricks follow this one, and are best left to [`ending`]. A search's proofs rest
    /// on fewer cards, which pays while the table is both useful and quick.
    #[inline(always)]
    fn plays_out_last_two(&self, node: &Node, remaining: Remaining) -> bool {
        (self.state.is_ending | self.state.table.is_crowded())
            && node.tricks_left() == 3
            && remaining.capot == 0
            && remaining.payoff == 0
            && remaining.belots.when(K::LOSES_BELOTS).is_empty()
            && self.takes(Shortcut::TwoTricks)
    }

    /// A full trick: shares out what it decided, and asks the rest of its winner.
    #[inline(always)]
    fn collect(&mut self, question: &Probe, trick: &TrickState) -> Reply {
        let (node, winners) = (question.node, trick.winner.side());
        let mut remaining = node.remaining;
        remaining.total -= trick.pot();
        let mut banked = trick.pot() * i32::from(winners == Side::Leaders);
        if K::LOSES_BELOTS && trick.cards.meets(remaining.belots) {
            banked += decide_belots(node, trick, &mut remaining);
        }
        if remaining.capot != 0 && winners != question.capot_side {
            banked += remaining.capot * i32::from(winners == Side::Leaders);
            remaining.total -= std::mem::take(&mut remaining.capot);
        }
        if remaining.payoff != 0 {
            let (belots, is_last) = (node.remaining.belots, node.tricks_left() == 1);
            let (trick, mut after) = (*trick, remaining);
            banked += self.state.payoff.collect(&trick, belots, is_last, &mut after);
            remaining = after;
        }

        let need = winners.need(question.need - banked, remaining.total);
        let rest = if need <= 0 {
            Proof::of_any_cards(0)
        } else if need > remaining.total {
            Proof::of_any_cards(remaining.total)
        } else if node.tricks_left() == 1 {
            // No card is left, only the bonuses that go with this trick.
            Proof::of_any_cards(remaining.total)
        } else if node.tricks_left() == 2
            && remaining.payoff == 0
            && self.takes(Shortcut::LastTrick)
        {
            bounds::last_trick::<K>(node, node.live ^ trick.cards, trick.winner, remaining.total)
        } else if self.plays_out_last_two(node, remaining) {
            let cpu = self.cpu;
            let hands = cpu.hands_after(&node.hands, trick.cards, trick.winner);
            cpu.enter(
                #[inline(always)]
                move || ending::two_tricks::<K>(cpu, hands, remaining.total, need),
            )
        } else {
            let next = &node.after::<K>(self.cpu, trick, remaining);
            let mut search = Search::<K, C>::new(self.cpu, self.state);
            self.cpu.enter(
                #[inline(always)]
                move || search.trick(next, need),
            )
        };
        let relevant = rest.relevant | relevance::keeps_winner(trick);
        Reply {
            proof: Proof { bound: banked + winners.share(rest.bound, remaining.total), relevant },
            winners: Sides::only(winners),
        }
    }
}

/// Takes the belots that `trick` decides out of the remaining, and returns the leading side's share:
/// its own that were announced, and the opponents' that were lost on a discard.
#[inline(always)]
fn decide_belots(node: &Node, trick: &TrickState, remaining: &mut Remaining) -> i32 {
    let played = trick.cards & remaining.belots;
    let decided = remaining.belots & played.suits();
    remaining.belots ^= decided;
    remaining.total -= belot_gain(decided);
    HALF_BELOT * (played & (trick.led ^ node.side(Side::Others))).len() as i32
}
