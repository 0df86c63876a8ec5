//! The yes-or-no search: can the leading side gain at least `need` from here?
//!
//! A whole trick is one function call, with the four turns inlined as nested loops.

use std::hint::{black_box, select_unpredictable};
use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::equivalence::Refutation;
use super::killers::Killers;
use super::node::{HALF_BELOT, Node, Remaining, State, belot_gain};
use super::operations::Operations;
use super::payoff::{Amounts, Payoff};
use super::place::{Place, Side, Sides};
use super::relevance::{self, Proof};
use super::strain::StrainKind;
use super::transposition::{Key, TranspositionTable};
use super::trick::TrickState;
use super::{bounds, ending, order};
use crate::game::position::Position;
use crate::game::strain::Strain;

const MOST_PAYOFFS: usize = if cfg!(test) { 8 } else { 1024 };

/// A way to save work. The tests switch each one on alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Table,
    Cashing,
    TopTrumps,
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
    /// Whether proofs are kept from one question to the next.
    pub is_shared: bool,
    /// That of the probe in progress, if it has one.
    payoff: Payoff,
    /// The number that stands in the table's keys for each payoff so far.
    payoff_ids: FxHashMap<Amounts, u16>,
    /// The turns searched.
    pub nodes: u64,
    /// In tests, the only shortcuts to take.
    pub only: Option<Vec<Shortcut>>,
}

impl SearchState {
    /// Forgets every proof. From now on they are kept between questions if it `is_shared`.
    pub fn reset(&mut self, is_shared: bool) {
        self.table.clear(is_shared);
        self.killers.clear();
        self.payoff_ids.clear();
        self.is_shared = is_shared;
    }

    /// Readies a question about `position`.
    pub fn start(&mut self, position: &Position) {
        let terms = Some((position.strain(), position.last_trick_bonus(), position.capot_bonus()));
        if !self.is_shared || terms != self.terms {
            self.reset(self.is_shared);
        }
        (self.terms, self.nodes) = (terms, 0);
    }

    /// Makes `payoff` that of the next probe, and returns its id.
    pub fn set_payoff(&mut self, payoff: Payoff) -> u16 {
        if self.payoff_ids.len() == MOST_PAYOFFS {
            self.reset(self.is_shared);
        }
        self.payoff = payoff;
        let unused = self.payoff_ids.len() as u16;
        *self.payoff_ids.entry(payoff.amounts).or_insert(unused)
    }
}

/// How the first trick of a search differs from the others.
#[derive(Clone, Copy)]
pub struct Start {
    /// The card that each seat must play, or all cards. This is how those on the table are forced.
    pub allowed: [Bits; 4],
    /// The side that may make the capot at stake.
    pub capot_side: Side,
    /// Whether the answer must name the cards that succeeded, which a stored proof cannot.
    pub wants_card: bool,
}

impl Start {
    /// The capot's side, and the place in its hand of each card that is forced.
    #[inline(always)]
    fn code(&self, root: &State) -> u32 {
        Place::ALL.into_iter().fold(self.capot_side as u32, |code, place| {
            let lower_cards = (root.hands[place] - self.allowed[place].above()).len() as u32;
            code << 4 | (lower_cards * u32::from(self.allowed[place] != Bits::ALL))
        })
    }
}

/// The question about one trick.
struct Probe<'a> {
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

    /// Answers a question about the trick in progress, and says which card got each seat its way.
    pub fn answer(&mut self, root: &State, need: i32, start: Start) -> (Proof, [Bits; 4]) {
        self.cpu.enter(
            #[inline(always)]
            || {
                // Another deal's proof can settle the root.
                let mut key = None;
                if self.state.is_shared
                    && !start.wants_card
                    && (1..=root.remaining.total).contains(&need)
                {
                    let key =
                        key.insert(self.state.table.key::<K>(self.cpu, root, start.code(root)));
                    if let Some(proof) = self.state.table.look_up::<K>(self.cpu, key, root, need) {
                        return (proof, [Bits::NONE; 4]);
                    }
                }
                let node = &Node::new::<K>(*root);
                let mut question = Probe {
                    allowed: start.allowed,
                    capot_side: start.capot_side,
                    ..Probe::new(black_box(node), need)
                };
                let proof = self.turn::<0>(&mut question, TrickState::default()).proof;
                if let Some(key) = &key {
                    self.state.table.store(self.cpu, key, root, need, proof);
                }
                (proof, question.successes)
            },
        )
    }

    #[inline(always)]
    fn takes(&self, shortcut: Shortcut) -> bool {
        !cfg!(test) || self.state.only.as_ref().is_none_or(|only| only.contains(&shortcut))
    }

    /// The start of a later trick, where `need` is more than nothing and no more than all.
    #[inline(always)]
    fn trick(&mut self, node: State, need: i32) -> Proof {
        let key = self.state.table.key::<K>(self.cpu, &node, 0);
        if let Some(proof) = self.state.table.look_up::<K>(self.cpu, &key, &node, need) {
            return proof;
        }
        let (key, node) = (&{ key }, &Node::new::<K>(node));
        let mut search = Search::<K, C>::new(self.cpu, self.state);
        self.cpu.enter(
            #[inline(always)]
            move || search.new_trick(key, node, need),
        )
    }

    /// The same where the table has no answer.
    #[inline(always)]
    fn new_trick(&mut self, key: &Key, node: &Node, need: i32) -> Proof {
        let total = node.remaining.total;
        if !(node.topped[Place::Second] | node.topped[Place::Fourth]).meets(K::RUFFS) {
            let ours = bounds::cashing::<K>(node, need);
            if ours.bound >= need && self.takes(Shortcut::Cashing) {
                return ours;
            }
        } else {
            // Against the top trump, the leaders can seldom cash enough.
            let theirs = bounds::top_trumps::<K>(node.side(Side::Others), node.side(Side::Leaders));
            if total - theirs.bound < need && self.takes(Shortcut::TopTrumps) {
                return Proof { bound: total - theirs.bound, ..theirs };
            }
        }

        let uncounted = bounds::losing_suits::<K>(node).when(self.takes(Shortcut::LosingLeads));
        let mut question = Probe { uncounted, ..Probe::new(node, need) };
        let proof = self.turn::<0>(&mut question, TrickState::default()).proof;
        if self.takes(Shortcut::Table) {
            self.state.table.store(self.cpu, key, node, need, proof);
        }
        proof
    }

    /// One seat's turn: tries cards until one gets the seat its way, or all have failed.
    #[inline(always)]
    fn turn<const PLACE: usize>(&mut self, question: &mut Probe, trick: TrickState) -> Reply {
        self.state.nodes += 1;
        let place = const { Place::ALL[PLACE] };
        let side = place.side();
        let legal = trick.legal::<K>(question.node, place);
        let cards = legal & question.allowed[place];

        let mut choices =
            Choices { untried: cards, most: 0, relevant: Bits::NONE, winners: Sides::default() };
        loop {
            let card = self.choose(question.node, &trick, place, choices.untried);
            if place == Place::Leader
                && let Some((suits, theirs)) = self.losing_leads(question, card)
            {
                choices.rule_out(
                    suits,
                    question.node.remaining.total - theirs.bound,
                    theirs.relevant,
                );
            } else {
                let next = trick.with::<K>(place, card);
                let mut reply = match place {
                    Place::Leader => self.turn::<1>(question, next),
                    Place::Second => self.turn::<2>(question, next),
                    Place::Third => self.turn::<3>(question, next),
                    Place::Fourth => self.collect(question, &next),
                };
                let node = question.node;
                let (hand, total) = (node.hands[place], node.remaining.total);
                if (reply.proof.bound >= question.need) == (side == Side::Leaders) {
                    question.successes[place] = card;
                    if choices.untried != cards && self.takes(Shortcut::Killers) {
                        self.state.killers.keep::<K>(hand, &trick, card);
                    }
                    reply.proof.relevant |= relevance::keeps_legal::<K>(&trick, &next, place, hand);
                    return reply;
                }
                let gain = side.share(reply.proof.bound, total);
                choices.rule_out(card, gain, reply.proof.relevant);
                choices.winners |= reply.winners;

                // The refutation may hold for other cards of the suit too.
                if !choices.untried.is_empty() && self.takes(Shortcut::Equivalence) {
                    let refutation =
                        Refutation::new(card, side, reply.proof.relevant, reply.winners);
                    let slack = side.need(question.need, total) - gain;
                    let others = choices.untried
                        & refutation.equivalents::<K>(node, &trick, place)
                        & refutation.within::<K>(slack);
                    choices.rule_out(
                        others,
                        gain + refutation.advantage::<K>(others),
                        refutation.keeps_equivalent(others),
                    );
                }
            }
            if choices.untried.is_empty() {
                let node = question.node;
                let hand = node.hands[place];
                let relevant =
                    choices.relevant | relevance::keeps_illegal::<K>(&trick, hand, legal);
                let proof =
                    Proof { bound: side.share(choices.most, node.remaining.total), relevant };
                return Reply { proof, winners: choices.winners };
            }
        }
    }

    /// The card to try next.
    #[inline(always)]
    fn choose(&self, node: &Node, trick: &TrickState, place: Place, untried: Bits) -> Bits {
        if !untried.has_several() {
            untried
        } else if let Some(killer) = self.state.killers.get::<K>(node.hands[place], trick, untried)
        {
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

    /// A full trick: shares out what it decided, and asks the rest of its winner.
    #[inline(always)]
    fn collect(&mut self, question: &Probe, trick: &TrickState) -> Reply {
        let node = question.node;
        let winner = node.holder(trick.best);
        let (winners, mut remaining) = (winner.side(), node.remaining);
        remaining.total -= trick.pot();
        let mut banked = select_unpredictable(winners == Side::Leaders, trick.pot(), 0);
        if K::LOSES_BELOTS {
            banked += decide_belots(node, trick, &mut remaining);
        }
        if remaining.has_rare_bonus() {
            let (trick, mut after) = (*trick, remaining);
            banked += decide_rare_bonuses(
                &self.state.payoff,
                node,
                question.capot_side,
                &trick,
                &mut after,
            );
            remaining = after;
        }

        let need = winners.need(question.need - banked, remaining.total);
        let rest = if (need - 1) as u32 >= remaining.total as u32 {
            Proof::of_any_cards(select_unpredictable(need <= 0, 0, remaining.total))
        } else {
            let (next, is_plain) =
                (node.after(self.cpu, trick, winner, remaining), !remaining.has_rare_bonus());
            match next.tricks_left() {
                2 if is_plain
                    && remaining.belots.when(K::LOSES_BELOTS).is_empty()
                    && self.takes(Shortcut::TwoTricks) =>
                {
                    let (hands, total) =
                        (node.hands_from(winner).map(|hand| hand - trick.cards), remaining.total);
                    self.cpu.enter(
                        #[inline(always)]
                        move || ending::two_tricks::<K>(hands, total, need),
                    )
                }
                // No card is left, only the bonuses that go with this trick.
                0 => Proof::of_any_cards(remaining.total),
                1 if remaining.payoff == 0 && self.takes(Shortcut::LastTrick) => {
                    bounds::last_trick::<K>(&next)
                }
                _ => self.trick(next, need),
            }
        };
        let relevant = rest.relevant | relevance::keeps_winner(trick);
        Reply {
            proof: Proof { bound: banked + winners.share(rest.bound, remaining.total), relevant },
            winners: Sides::only(winners),
        }
    }
}

/// Takes what `trick` decides of a capot or a payoff out of `remaining`, and returns the leading
/// side's share.
#[inline(never)]
fn decide_rare_bonuses(
    payoff: &Payoff,
    node: &State,
    capot_side: Side,
    trick: &TrickState,
    remaining: &mut Remaining,
) -> i32 {
    let winners = node.holder(trick.best).side();
    if remaining.payoff != 0 {
        return payoff.collect(
            trick,
            node.remaining.belots,
            winners,
            node.tricks_left() == 1,
            remaining,
        );
    }
    let stopped =
        if winners == capot_side { 0 } else { std::mem::take(&mut remaining.capot).into() };
    remaining.total -= stopped;
    stopped * i32::from(winners == Side::Leaders)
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
