//! Self-play for the trainer in `training/`: one round, and the training data that it yields.
//!
//! At each decision, a few moves are rolled out in the true deal with the same policy. The luck of
//! the deal cancels in their differences, and the hidden cards average out over many deals.

use crate::game::auction::{Auction, Call};
use crate::game::card::{Card, Cards};
use crate::game::public_state::PublicState;
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, ByTeam, Seat};
use crate::hidden::rollout::{
    Layout, Play, Policy, RoundConfig, RoundResult, from_auction, solver_start_after,
};
use crate::net::call_inputs::{CallInputs, MatchScore, call_inputs};
use crate::net::card_inputs::{CardInputs, card_inputs};
use crate::net::conventions::is_natural;
use crate::net::player::{Player, Rated};
use crate::random::Random;

/// The least probability that a move is rolled out, however low its rating.
const MIN_ROLLOUT_RATE: f64 = 0.1;
/// The probability that a position becomes an example for `holders`.
const HOLDER_EXAMPLE_RATE: f64 = 0.07;
/// The probability that a call becomes an example for `callers`.
const CALLER_EXAMPLE_RATE: f64 = 0.3;

/// The exploration settings of self-play.
#[derive(Clone, Copy, Debug)]
pub struct Exploration {
    /// A card that is rated this far below the best is rolled out about half of the time.
    pub card_temperature: f64,
    /// The same for a call.
    pub call_temperature: f64,
    /// The share of rounds that open with a random bid. Without them a new player never bids.
    pub forced_openings: f64,
}

/// A decision, and how the round ended after each move that was tried.
pub struct Decision<Inputs> {
    /// What the seat knew.
    pub inputs: Inputs,
    /// The seat that chose.
    pub seat: Seat,
    /// The number of each move that was rolled out, with its result.
    pub tried: Vec<(u8, RoundResult)>,
}

/// A labelled example for a classifier with `PARTS` outputs.
pub struct Example<Inputs, const PARTS: usize> {
    /// The network's input.
    pub inputs: Inputs,
    /// The class of each output, or -1 if it is ignored.
    pub labels: [i8; PARTS],
}

/// The training examples of one round.
#[derive(Default)]
pub struct TrainingData {
    /// For the `cards` network.
    pub cards: Vec<Decision<CardInputs>>,
    /// For `calls`.
    pub calls: Vec<Decision<CallInputs>>,
    /// For `holders`: which of the three other seats held each unseen card.
    pub holders: Vec<Example<CardInputs, 32>>,
    /// For `callers`: the call that was made.
    pub callers: Vec<Example<CallInputs, 1>>,
}

/// Deals and plays one round with a mixed policy.
pub fn play_round(
    player: &Player,
    auction: Auction,
    config: &RoundConfig,
    exploration: Exploration,
    mut random: Random,
) -> TrainingData {
    let layout = Layout::random(&mut random, config.rules);
    let policy = MixedPolicy::new(player, &mut random);
    let data = TrainingData::default();
    let mut round = Round { player, layout: &layout, config, exploration, policy, random, data };
    let auction = round.force_opening(auction);
    if let Some(play) = Play::open(&round.bid(auction), &layout, config) {
        round.play(play);
    }
    round.data
}

struct Round<'a> {
    player: &'a Player,
    layout: &'a Layout,
    config: &'a RoundConfig,
    exploration: Exploration,
    policy: MixedPolicy<'a>,
    random: Random,
    data: TrainingData,
}

impl Round<'_> {
    /// In some rounds, opens with a few passes and a random bid. Natural bids are ten times as
    /// likely as others.
    fn force_opening<'b>(&mut self, mut auction: Auction<'b>) -> Auction<'b> {
        if self.random.fraction() >= self.exploration.forced_openings {
            return auction;
        }
        for _ in 0..self.random.below(4) {
            auction = auction.after(Call::Pass).expect("anybody may pass");
        }
        let hand = self.layout.fives[auction.turn().expect("three passes end nothing")];
        let bids = auction.legal().filter(|call| call.strain().is_some());
        let odds = bids.map(|bid| if is_natural(bid, hand) { 1.0 } else { 0.1 });
        auction.after(Call::ALL[self.random.pick(odds)]).expect("any bid may open")
    }

    /// Bids to the end of the auction.
    fn bid<'b>(&mut self, mut auction: Auction<'b>) -> Auction<'b> {
        let (layout, config) = (self.layout, self.config);
        while let Some(seat) = auction.turn() {
            let rated =
                self.player.rate_calls(&auction, seat, layout.fives[seat], config.match_score);
            let made = self.policy.pick_call(seat, rated);
            let after = |call| auction.after(call).expect("a rated call is legal");
            let tried: Vec<_> =
                (self.moves_to_try(&rated, made, self.exploration.call_temperature))
                    .into_iter()
                    .map(|call| {
                        (
                            call as u8,
                            from_auction(after(call), layout, config, &mut self.policy.at(0)),
                        )
                    })
                    .collect();

            let inputs = |hand| call_inputs(&auction, seat, hand, config.match_score);
            if !tried.is_empty() {
                self.data.calls.push(Decision { inputs: inputs(layout.fives[seat]), seat, tried });
            }
            if self.random.fraction() < CALLER_EXAMPLE_RATE {
                let hands = if self.random.below(3) == 0 { layout.fives } else { layout.hands };
                let example = Example { inputs: inputs(hands[seat]), labels: [made as i8] };
                self.data.callers.push(example);
            }
            auction = after(made);
        }
        auction
    }

    fn play(&mut self, mut play: Play) {
        for played in 0..Cards::ALL.len() {
            let (state, seat) = (play.state(), play.state().turn());
            if self.random.fraction() < HOLDER_EXAMPLE_RATE {
                self.add_holders_example(&play);
            }
            let rated = self.player.rate_cards(state, play.hand(seat));
            let made = self.policy.pick_card(seat, rated);
            let tried: Vec<_> =
                (self.moves_to_try(&rated, made, self.exploration.card_temperature))
                    .into_iter()
                    .map(|card| {
                        let mut next = play;
                        next.push(card);
                        (card.index(), next.finish(&mut self.policy.at(played)))
                    })
                    .collect();
            if !tried.is_empty() {
                let inputs = card_inputs(state, seat, play.hand(seat));
                self.data.cards.push(Decision { inputs, seat, tried });
            }
            play.push(made);
        }
    }

    /// The moves to roll out: the one made, nearly all close alternatives and a few others. It is
    /// empty if no alternative is picked, since only differences are learned.
    fn moves_to_try<Move: Copy + PartialEq>(
        &mut self,
        rated: &Rated<Move>,
        made: Move,
        temperature: f64,
    ) -> Vec<Move> {
        let mut moves: Vec<_> = (rated.all().iter().zip(rated.odds(temperature)))
            .filter(|&(&(other, _), odds)| {
                other != made && self.random.fraction() < MIN_ROLLOUT_RATE + odds
            })
            .map(|(&(other, _), _)| other)
            .collect();
        moves.extend((!moves.is_empty()).then_some(made));
        moves
    }

    fn add_holders_example(&mut self, play: &Play) {
        // Advice is for the seat on turn, but any seat may ask for samples.
        let turns = if self.random.below(5) == 0 { self.random.below(4) } else { 0 };
        let seat = play.state().turn().after(turns as usize);
        let mut labels = [-1; Cards::ALL.len()];
        for other in 0..3 {
            for card in play.hand(seat.after(other + 1)).iter() {
                labels[usize::from(card.index())] = other as i8;
            }
        }
        let inputs = card_inputs(play.state(), seat, play.hand(seat));
        self.data.holders.push(Example { inputs, labels });
    }
}

/// Softmax temperatures for cards, as pairs of a probability and a temperature in written points.
const CARD_TEMPERATURES: [(f64, f64); 3] = [(0.7, 0.02), (0.22, 0.2), (0.08, 0.8)];
/// The same for a call.
const CALL_TEMPERATURES: [(f64, f64); 3] = [(0.55, 0.1), (0.35, 0.6), (0.1, 2.0)];
/// Amounts that a team adds to the rating of a pass, as pairs of a probability and an amount.
const PASS_BIASES: [(f64, f64); 4] = [(0.62, 0.0), (0.18, 2.0), (0.12, 6.0), (0.08, -1.5)];

/// The networks with a random temperature for each seat and a pass bias for each team, so that
/// training meets varied partners and opponents. A clone makes the same random choices.
#[derive(Clone)]
struct MixedPolicy<'a> {
    player: &'a Player,
    card_temperatures: BySeat<f64>,
    call_temperatures: BySeat<f64>,
    pass_biases: ByTeam<f64>,
    random: Random,
    solver_start: usize,
}

impl<'a> MixedPolicy<'a> {
    /// Draws the temperatures and the pass biases.
    fn new(player: &'a Player, random: &mut Random) -> Self {
        let mut draw = |styles: &[(f64, f64)]| styles[random.pick(styles.iter().map(|s| s.0))].1;
        Self {
            player,
            card_temperatures: BySeat([(); 4].map(|()| draw(&CARD_TEMPERATURES))),
            call_temperatures: BySeat([(); 4].map(|()| draw(&CALL_TEMPERATURES))),
            pass_biases: ByTeam([(); 2].map(|()| draw(&PASS_BIASES))),
            random: Random::new(random.word(), 0),
            solver_start: Cards::ALL.len(),
        }
    }

    /// A clone for rolling out a move that is made after this many cards.
    fn at(&self, played: usize) -> Self {
        Self { solver_start: solver_start_after(played), ..self.clone() }
    }

    /// Draws the call of `seat`.
    fn pick_call(&mut self, seat: Seat, calls: Rated<Call>) -> Call {
        let pass_bias = self.pass_biases[seat.team()];
        let calls = calls.adjusted(|call| if call == Call::Pass { pass_bias } else { 0.0 });
        calls.draw(self.call_temperatures[seat], &mut self.random)
    }

    /// Draws the card of `seat`.
    fn pick_card(&mut self, seat: Seat, cards: Rated<Card>) -> Card {
        cards.draw(self.card_temperatures[seat], &mut self.random)
    }
}

impl Policy for MixedPolicy<'_> {
    fn call(
        &mut self,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
        match_score: MatchScore,
    ) -> Call {
        self.pick_call(seat, self.player.rate_calls(auction, seat, hand, match_score))
    }

    fn card(&mut self, state: &PublicState, hand: Cards) -> Card {
        self.pick_card(state.turn(), self.player.rate_cards(state, hand))
    }

    fn solver_start(&self) -> usize {
        self.solver_start
    }
}

/// Deals and plays one round in which each team has its own player.
pub fn play_duel(
    players: ByTeam<&Player>,
    auction: Auction,
    rules: Rules,
    mut random: Random,
) -> RoundResult {
    let config = RoundConfig { rules, ..RoundConfig::default() };
    from_auction(auction, &Layout::random(&mut random, rules), &config, &mut TeamPolicies(players))
}

/// One player for each team.
struct TeamPolicies<'a>(ByTeam<&'a Player>);

impl Policy for TeamPolicies<'_> {
    fn call(
        &mut self,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
        match_score: MatchScore,
    ) -> Call {
        self.0[seat.team()].call(auction, seat, hand, match_score)
    }

    fn card(&mut self, state: &PublicState, hand: Cards) -> Card {
        self.0[state.turn().team()].card(state, hand)
    }
}
