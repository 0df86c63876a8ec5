//! Rollouts: playing a sampled deal to its end. Each seat sees only its own cards, until the solver
//! takes over for the last tricks.

use rustc_hash::FxHashMap;

use super::info_set::{InfoSet, Move};
use crate::game::announcement::{Announcement, public_points};
use crate::game::auction::{Auction, Call, Contract};
use crate::game::card::{Card, Cards};
use crate::game::dealing::deal;
use crate::game::ledger::Ledger;
use crate::game::position::{Hands, Position};
use crate::game::public_state::PublicState;
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, Points, Seat, Team};
use crate::game::strain::Strain;
use crate::net::call_inputs::MatchScore;
use crate::net::conventions::conventional;
use crate::net::player::Player;
use crate::random::Random;
use crate::solver::{Outcome, with_solver};

/// The settings of a round.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoundConfig {
    /// The rules of play.
    pub rules: Rules,
    /// Whether declared cards are shown at once, or only their kinds are announced.
    pub shows_declared_cards: bool,
    /// The state of the match.
    pub match_score: MatchScore,
}

impl RoundConfig {
    /// An announcement as the other seats receive it.
    pub fn as_heard(&self, announcement: Announcement) -> Announcement {
        if self.shows_declared_cards { announcement } else { announcement.by_kinds() }
    }
}

/// The cards of a round, and what each seat declares with them unless it is in no trumps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    /// The five cards that each seat bids on.
    pub fives: Hands,
    /// The eight that it plays.
    pub hands: Hands,
    /// Its declarations, with their cards.
    pub announcements: BySeat<Announcement>,
}

impl Layout {
    /// The layout in which every seat declares all that it can.
    pub fn new(fives: Hands, hands: Hands, rules: Rules) -> Self {
        Self {
            fives,
            hands,
            announcements: BySeat(hands.0.map(|hand| Announcement::best_of(hand, rules))),
        }
    }

    /// A random deal: five cards to each seat, and then three.
    pub fn random(random: &mut Random, rules: Rules) -> Self {
        let mut fill = |hands, size| deal(random, hands, size).expect("the hands share one pack");
        let fives = fill(Hands::default(), 5);
        Self::new(fives, fill(fives, 8), rules)
    }
}

/// How a round ended. Python turns it into a written score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoundResult {
    /// The contract; `None` if the deal was thrown in.
    pub contract: Option<Contract>,
    /// Each team's points, with everything in them.
    pub points: Points,
    /// The team that took every trick.
    pub capot: Option<Team>,
}

/// Chooses the moves of all four seats. Each choice sees only that seat's cards and the public
/// state.
pub trait Policy {
    /// The call of `seat`, which is on turn.
    fn call(&mut self, auction: &Auction, seat: Seat, hand: Cards, match_score: MatchScore)
    -> Call;

    /// The card of the seat on turn.
    fn card(&mut self, state: &PublicState, hand: Cards) -> Card;

    /// How many cards are played before the solver takes over, with all hands open.
    fn solver_start(&self) -> usize {
        Cards::ALL.len()
    }
}

/// The [`Policy::solver_start`] for evaluating a move that is made after `played` cards.
///
/// The next few cards depend on hidden information, so the networks play them. The networks misplay
/// endings that a strong player gets right, so the solver plays the last five to three tricks.
pub fn solver_start_after(played: usize) -> usize {
    (played + 6).clamp(12, 20)
}

/// The networks in all four seats, each making the move that it rates best.
impl Policy for &Player {
    fn call(
        &mut self,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
        match_score: MatchScore,
    ) -> Call {
        self.rate_calls(auction, seat, hand, match_score).best().0
    }

    fn card(&mut self, state: &PublicState, hand: Cards) -> Card {
        self.rate_cards(state, hand).best().0
    }
}

/// Finishes the auction, and plays its contract.
pub fn from_auction(
    mut auction: Auction,
    layout: &Layout,
    config: &RoundConfig,
    policy: &mut impl Policy,
) -> RoundResult {
    while let Some(seat) = auction.turn() {
        let call = policy.call(&auction, seat, layout.fives[seat], config.match_score);
        auction = auction.after(call).expect("a seat makes a legal call");
    }
    Play::open(&auction, layout, config)
        .map_or_else(RoundResult::default, |play| play.finish(policy))
}

/// The networks' result in a deal that fits `info_set`, once `cards` have been played from there;
/// `None` if there is no contract or a card is not legal.
pub fn play_after(
    mut player: &Player,
    info_set: &InfoSet,
    hands: Hands,
    cards: &[Card],
) -> Option<RoundResult> {
    let layout = info_set.layout(hands, hands)?;
    let mut play = Play::resume(info_set.state?, &layout, &info_set.config);
    for &card in cards {
        let (legal, _) = play.state.trick().legal(play.hand(play.state.turn()));
        legal.contains(card).then(|| play.push(card))?;
    }
    Some(play.finish(&mut player))
}

/// A deal in play.
#[derive(Clone, Copy)]
pub struct Play<'a> {
    state: PublicState,
    layout: &'a Layout,
    config: &'a RoundConfig,
}

impl<'a> Play<'a> {
    /// The play that follows a finished auction; `None` if the deal was thrown in.
    pub fn open(auction: &Auction, layout: &'a Layout, config: &'a RoundConfig) -> Option<Self> {
        let state = PublicState::new(auction.standing()?, *auction.record(), config.rules);
        Some(Self::resume(state, layout, config))
    }

    /// The play from a public state that `layout` fits.
    pub fn resume(state: PublicState, layout: &'a Layout, config: &'a RoundConfig) -> Self {
        let mut play = Self { state, layout, config };
        play.declare();
        play
    }

    /// What is public.
    pub fn state(&self) -> &PublicState {
        &self.state
    }

    /// The cards that `seat` still holds.
    pub fn hand(&self, seat: Seat) -> Cards {
        self.layout.hands[seat] - self.state.played_by[seat]
    }

    /// The seat on turn plays `card`, with any belot that it may announce.
    pub fn push(&mut self, card: Card) {
        let with_belot = self.state.has_belot(self.hand(self.state.turn()), card);
        self.state.play(card, with_belot);
        self.declare();
    }

    /// Plays the remaining cards.
    pub fn finish(mut self, policy: &mut impl Policy) -> RoundResult {
        while !self.state.ledger.is_over() {
            if self.state.ledger.history().played().len() >= policy.solver_start() {
                return self.solved();
            }
            self.push(policy.card(&self.state, self.hand(self.state.turn())));
        }
        self.result()
    }

    fn solved(&self) -> RoundResult {
        let hands = BySeat(Seat::ALL.map(|seat| self.hand(seat)));
        let position = Position::resume(hands, self.settled_ledger());
        let Outcome { points, capot } = with_solver(|solver| solver.outcome(&position, None));
        RoundResult { contract: Some(self.state.contract), points, capot }
    }

    /// How the round ended, once every card has been played.
    pub fn result(&self) -> RoundResult {
        let ledger = self.settled_ledger();
        let contract = Some(self.state.contract);
        RoundResult { contract, points: ledger.points(), capot: ledger.capot() }
    }

    /// The ledger with the declarations that score once all their cards are shown.
    fn settled_ledger(&self) -> Ledger {
        let mut ledger = self.state.ledger;
        if Seat::ALL.into_iter().any(|seat| !self.announcement(seat).is_empty()) {
            let announcements = BySeat(Seat::ALL.map(|seat| self.announcement(seat)));
            ledger.set_declarations(public_points(announcements, self.config.rules));
        }
        ledger
    }

    fn announcement(&self, seat: Seat) -> Announcement {
        let may_declare = self.state.strain() != Strain::NoTrumps;
        if may_declare { self.layout.announcements[seat] } else { Announcement::default() }
    }

    fn declare(&mut self) {
        let seat = self.state.turn();
        if self.state.announcements[seat].is_none() {
            self.state.hear(self.config.as_heard(self.announcement(seat)));
        }
    }
}

/// A move and all that followed it.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// The calls from the move on.
    pub calls: Vec<Call>,
    /// The cards from the move on, until the solver took over.
    pub cards: Vec<Card>,
    /// How the round ended.
    pub result: RoundResult,
}

/// The line after each of `moves`, which must be legal.
///
/// An unconventional card reuses the line of its conventional equivalent, with the two cards
/// exchanged. Equivalent cards therefore get exactly equal results.
pub fn rollouts(
    player: &Player,
    info_set: &InfoSet,
    layout: &Layout,
    moves: &[Move],
    solver_start: usize,
) -> Vec<Line> {
    let policy = || RecordingPolicy { player, solver_start, line: Line::default() };
    let mut conventional_lines: Vec<Line> = Vec::new();
    let rollout = |&choice: &Move| match (choice, &info_set.state) {
        (Move::Card(card), &Some(state)) => {
            let play = Play::resume(state, layout, &info_set.config);
            let usual = conventional(play.state(), play.hand(info_set.seat), card);
            let place = conventional_lines.iter().position(|line| line.cards[0] == usual);
            let place = place.unwrap_or_else(|| {
                conventional_lines.push(after_card(policy(), play, usual));
                conventional_lines.len() - 1
            });
            let line = conventional_lines[place].clone();
            if card == usual { line } else { exchanged(policy(), play, line, [card, usual]) }
        }
        (Move::Call(call), None) => {
            let auction = info_set.auction.after(call).expect("the call is legal");
            let mut policy = policy();
            policy.line.calls.push(call);
            let result = from_auction(auction, layout, &info_set.config, &mut policy);
            Line { result, ..policy.line }
        }
        _ => unreachable!("calls are made before the play, and cards in it"),
    };
    moves.iter().map(rollout).collect()
}

/// The rollouts of some moves in many deals. Late in the play the same deal is often sampled many
/// times, so each distinct deal is one job.
pub struct RolloutBatch<'a> {
    player: &'a Player,
    info_set: &'a InfoSet<'a>,
    moves: &'a [Move],
    solver_start: usize,
    /// The distinct deals, each as the hands in the auction and the full hands.
    deals: Vec<(Hands, Hands)>,
    /// For each deal that was given, its index in `deals`.
    jobs: Vec<usize>,
}

impl<'a> RolloutBatch<'a> {
    /// The `moves` must be legal. With `solves_ending`, the solver plays the last tricks.
    pub fn new(
        player: &'a Player,
        info_set: &'a InfoSet<'a>,
        moves: &'a [Move],
        samples: impl Iterator<Item = (Hands, Hands)>,
        solves_ending: bool,
    ) -> Self {
        let played = info_set.cards.len();
        let solver_start =
            if solves_ending { solver_start_after(played) } else { Cards::ALL.len() };
        let (mut deals, mut known) = (Vec::new(), FxHashMap::default());
        let job = |deal| {
            *known.entry(deal).or_insert_with(|| {
                deals.push(deal);
                deals.len() - 1
            })
        };
        let jobs = samples.map(job).collect();
        Self { player, info_set, moves, solver_start, deals, jobs }
    }

    /// How many jobs there are.
    pub fn job_count(&self) -> usize {
        self.deals.len()
    }

    /// The result of each move in one job's deal; `None` if it does not fit the information set.
    pub fn run(&self, job: usize) -> Option<Vec<RoundResult>> {
        let (fives, hands) = self.deals[job];
        let layout = self.info_set.layout(fives, hands)?;
        let lines = rollouts(self.player, self.info_set, &layout, self.moves, self.solver_start);
        Some(lines.into_iter().map(|line| line.result).collect())
    }

    /// From the output of every job, the result of each move in each deal that was given.
    pub fn gather(&self, outputs: &[Option<Vec<RoundResult>>]) -> Option<Vec<RoundResult>> {
        let by_deal: Option<Vec<_>> =
            self.jobs.iter().map(|&job| outputs[job].as_deref()).collect();
        Some(by_deal?.concat())
    }
}

fn after_card(mut policy: RecordingPolicy, mut play: Play, card: Card) -> Line {
    policy.line.cards.reserve(Cards::ALL.len());
    policy.line.cards.push(card);
    play.push(card);
    Line { result: play.finish(&mut policy), ..policy.line }
}

fn exchanged(
    mut policy: RecordingPolicy,
    mut play: Play,
    mut line: Line,
    [one, other]: [Card; 2],
) -> Line {
    for card in &mut line.cards {
        *card = if *card == one {
            other
        } else if *card == other {
            one
        } else {
            *card
        };
        play.push(*card);
    }
    Line { result: play.finish(&mut policy), ..line }
}

/// The networks' policy, which also records every move.
struct RecordingPolicy<'a> {
    player: &'a Player,
    solver_start: usize,
    line: Line,
}

impl Policy for RecordingPolicy<'_> {
    fn call(
        &mut self,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
        match_score: MatchScore,
    ) -> Call {
        let call = self.player.call(auction, seat, hand, match_score);
        self.line.calls.push(call);
        call
    }

    fn card(&mut self, state: &PublicState, hand: Cards) -> Card {
        let card = self.player.card(state, hand);
        self.line.cards.push(card);
        card
    }

    fn solver_start(&self) -> usize {
        self.solver_start
    }
}
