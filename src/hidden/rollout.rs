//! Rollouts: playing a sampled deal to its end. Each seat sees only its own cards, until the solver
//! takes over for the last tricks.

use super::info_set::InfoSet;
use crate::game::announcement::{Announcement, public_points};
use crate::game::auction::{Auction, Call, Contract};
use crate::game::card::{Card, Cards};
use crate::game::dealing::deal;
use crate::game::gifts::better_equal;
use crate::game::ledger::Ledger;
use crate::game::position::{Hands, Position};
use crate::game::public_state::PublicState;
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, Points, Seat, Team};
use crate::game::strain::Strain;
use crate::net::call_inputs::MatchScore;
use crate::net::player::Player;
use crate::random::Random;
use crate::solver::{Outcome, with_solver};
use crate::styles::Character;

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

/// How a round ended.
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

/// The `network` bot in all four seats: each makes the move that it rates best, but never a gift.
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
        let is_gift = |card| better_equal(state, hand, card).is_some();
        let penalty = |card| if is_gift(card) { f64::NEG_INFINITY } else { 0.0 };
        self.rate_cards(state, hand).adjusted(penalty).best().0
    }
}

/// A player in each seat, each making the move that it rates best.
pub struct Table<'a> {
    /// The networks, for the characters that use them.
    pub player: &'a Player,
    /// Who sits where.
    pub characters: BySeat<Character>,
    /// See [`Policy::solver_start`].
    pub solver_start: usize,
}

impl Policy for Table<'_> {
    fn call(
        &mut self,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
        match_score: MatchScore,
    ) -> Call {
        self.characters[seat].rate_calls(self.player, auction, seat, hand, match_score).best().0
    }

    fn card(&mut self, state: &PublicState, hand: Cards) -> Card {
        self.characters[state.turn()].rate_cards(self.player, state, hand).best().0
    }

    fn solver_start(&self) -> usize {
        self.solver_start
    }
}

/// Finishes the auction, and reports each call.
pub fn bid<'a>(
    mut auction: Auction<'a>,
    layout: &Layout,
    config: &RoundConfig,
    policy: &mut impl Policy,
    mut report: impl FnMut(Call),
) -> Auction<'a> {
    while let Some(seat) = auction.turn() {
        let call = policy.call(&auction, seat, layout.fives[seat], config.match_score);
        auction = auction.after(call).expect("a seat makes a legal call");
        report(call);
    }
    auction
}

/// Finishes the auction, and plays its contract.
pub fn from_auction(
    auction: Auction,
    layout: &Layout,
    config: &RoundConfig,
    policy: &mut impl Policy,
) -> RoundResult {
    let auction = bid(auction, layout, config, policy, drop);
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

    /// How many cards have been played.
    pub fn cards_played(&self) -> usize {
        self.state.ledger.history().played().len()
    }

    /// Plays on until the deal is over or the solver takes over.
    #[must_use]
    pub fn advance(mut self, policy: &mut impl Policy) -> Self {
        while self.cards_played() < policy.solver_start().min(Cards::ALL.len()) {
            self.push(policy.card(&self.state, self.hand(self.state.turn())));
        }
        self
    }

    /// Plays the remaining cards. The solver plays its part for the margin.
    pub fn finish(self, policy: &mut impl Policy) -> RoundResult {
        let position = self.advance(policy).position();
        let Outcome { points, capot } = with_solver(|solver| solver.outcome(&position, None));
        RoundResult { contract: Some(self.state.contract), points, capot }
    }

    /// How the round ended, once every card has been played.
    pub fn result(&self) -> RoundResult {
        let ledger = self.settled_ledger();
        let contract = Some(self.state.contract);
        RoundResult { contract, points: ledger.points(), capot: ledger.capot() }
    }

    /// This moment with all hands open.
    pub fn position(&self) -> Position {
        Position::resume(BySeat(Seat::ALL.map(|seat| self.hand(seat))), self.settled_ledger())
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
