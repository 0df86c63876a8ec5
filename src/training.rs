//! Self-play for the trainer in `training/`: one round, and the training data that it yields.
//!
//! At each decision, a few moves are rolled out in the true deal with the same policy. The luck of
//! the deal cancels in their differences, and the hidden cards average out over many deals.

use crate::advice::utility::{Utility, Worth};
use crate::game::auction::{Auction, Call, Contract};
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
use crate::styles::{Character, POPULATION, Style};

/// The least probability that a move is rolled out, however low its rating.
const MIN_ROLLOUT_RATE: f64 = 0.1;
/// The probability that a position becomes an example for `holders`.
const HOLDER_EXAMPLE_RATE: f64 = 0.07;
/// The probability that a call becomes an example for `callers`.
const CALLER_EXAMPLE_RATE: f64 = 0.4;

/// What a point of margin adds to a card's target, to break ties once the written score is settled.
const MARGIN_VALUE: f64 = 0.01;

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
    /// The number of each move that was rolled out, with its result on the scale of the ratings.
    pub tried: Vec<(u8, f64)>,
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
    /// For `callers`: the call that was made, as the label of the seat's style.
    pub callers: Vec<Example<CallInputs, { Style::ALL.len() }>>,
}

/// Deals and plays one round with a mixed policy. `utility` may be either team's.
pub fn play_round(
    player: &Player,
    auction: Auction,
    utility: Utility,
    exploration: Exploration,
    mut random: Random,
) -> TrainingData {
    let config = &utility.config;
    let layout = Layout::random(&mut random, config.rules);
    let policy = MixedPolicy::new(player, &mut random);
    let data = TrainingData::default();
    let mut round = Round { player, layout: &layout, utility, exploration, policy, random, data };
    let auction = round.force_opening(auction);
    if let Some(play) = Play::open(&round.bid(auction), &layout, config) {
        round.play(play);
    }
    round.data
}

struct Round<'a> {
    player: &'a Player,
    layout: &'a Layout,
    utility: Utility<'a>,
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
        let (layout, config) = (self.layout, &{ self.utility.config });
        while let Some(seat) = auction.turn() {
            let (five, character) = (layout.fives[seat], self.policy.characters[seat]);
            let rated = character.rate_calls(self.player, &auction, seat, five, config.match_score);
            let made = self.policy.pick_call(seat, rated);
            let after = |call| auction.after(call).expect("a rated call is legal");
            let tried: Vec<_> =
                (self.moves_to_try(&rated, made, self.exploration.call_temperature))
                    .into_iter()
                    .map(|call| {
                        let end = from_auction(after(call), layout, config, &mut self.policy.at(0));
                        (call as u8, self.target(seat, None, end))
                    })
                    .collect();

            let inputs = |hand| call_inputs(&auction, seat, hand, config.match_score);
            if !tried.is_empty() {
                self.data.calls.push(Decision { inputs: inputs(layout.fives[seat]), tried });
            }
            if self.random.fraction() < CALLER_EXAMPLE_RATE {
                let hands = if self.random.below(3) == 0 { layout.fives } else { layout.hands };
                let labels = Style::ALL.map(|s| if s == character.style { made as i8 } else { -1 });
                self.data.callers.push(Example { inputs: inputs(hands[seat]), labels });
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
            let rated =
                self.policy.characters[seat].rate_cards(self.player, state, play.hand(seat));
            let made = self.policy.pick_card(seat, rated);
            let tried: Vec<_> =
                (self.moves_to_try(&rated, made, self.exploration.card_temperature))
                    .into_iter()
                    .map(|card| {
                        let mut next = play;
                        next.push(card);
                        let end = next.finish(&mut self.policy.at(played));
                        (card.index(), self.target(seat, end.contract, end))
                    })
                    .collect();
            if !tried.is_empty() {
                let inputs = card_inputs(state, seat, play.hand(seat));
                self.data.cards.push(Decision { inputs, tried });
            }
            play.push(made);
        }
    }

    /// What the networks should rate a call, or a card in `contract`, that ends in `result`.
    fn target(&self, seat: Seat, contract: Option<Contract>, result: RoundResult) -> f64 {
        let utility = Utility { team: seat.team(), ..self.utility };
        let [point, equity] = utility.rating_weights(contract);
        let Worth { wins, written, margin, .. } = utility.of(result);
        let tie_break = f64::from(contract.is_some()) * MARGIN_VALUE * f64::from(margin);
        point * f64::from(written) + equity * wins + tie_break
    }

    /// The moves to roll out: the one made, nearly all close alternatives and a few others. It is
    /// empty if no alternative is picked, since only differences are learned. So a seat that plays
    /// by rules, and rates only one move, gives no examples.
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

/// The softmax temperatures of an expert for calls and for cards, in written points.
const EXPERT_TEMPERATURES: (f64, f64) = (0.25, 0.03);
/// The highest temperatures of a casual player.
const CASUAL_TEMPERATURES: (f64, f64) = (2.0, 0.8);

/// A random player in each seat, so that training meets varied partners and opponents. A clone
/// makes the same random choices.
#[derive(Clone)]
struct MixedPolicy<'a> {
    player: &'a Player,
    characters: BySeat<Character>,
    temperatures: BySeat<(f64, f64)>,
    random: Random,
    solver_start: usize,
}

impl<'a> MixedPolicy<'a> {
    fn new(player: &'a Player, random: &mut Random) -> Self {
        let characters = BySeat([(); 4].map(|()| {
            let style = Style::ALL[random.pick(POPULATION.into_iter())];
            Character::random(style, random)
        }));
        let temperatures = BySeat(characters.0.map(|character| match character.style {
            Style::Casual => {
                let share = 0.25 + 0.75 * random.fraction();
                (share * CASUAL_TEMPERATURES.0, share * CASUAL_TEMPERATURES.1)
            }
            _ => EXPERT_TEMPERATURES,
        }));
        let (random, solver_start) = (Random::new(random.word(), 0), Cards::ALL.len());
        Self { player, characters, temperatures, random, solver_start }
    }

    /// A clone for rolling out a move that is made after this many cards.
    fn at(&self, played: usize) -> Self {
        Self { solver_start: solver_start_after(played), ..self.clone() }
    }

    /// Draws the call of `seat`.
    fn pick_call(&mut self, seat: Seat, calls: Rated<Call>) -> Call {
        calls.draw(self.temperatures[seat].0, &mut self.random)
    }

    /// Draws the card of `seat`.
    fn pick_card(&mut self, seat: Seat, cards: Rated<Card>) -> Card {
        cards.draw(self.temperatures[seat].1, &mut self.random)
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
        let calls = self.characters[seat].rate_calls(self.player, auction, seat, hand, match_score);
        self.pick_call(seat, calls)
    }

    fn card(&mut self, state: &PublicState, hand: Cards) -> Card {
        let seat = state.turn();
        self.pick_card(seat, self.characters[seat].rate_cards(self.player, state, hand))
    }

    fn solver_start(&self) -> usize {
        self.solver_start
    }
}

/// Deals and plays one round in which each team has its own player. With `partners`, a random seat
/// of each team is taken by a random player of that style.
pub fn play_duel(
    players: ByTeam<&Player>,
    partners: Option<Style>,
    auction: Auction,
    rules: Rules,
    mut random: Random,
) -> RoundResult {
    let config = RoundConfig { rules, ..RoundConfig::default() };
    let (layout, mut characters) = (Layout::random(&mut random, rules), BySeat::default());
    if let Some(style) = partners {
        for first in [Seat::South, Seat::East] {
            let seat = first.after(2 * random.below(2) as usize);
            characters[seat] = Character::random(style, &mut random);
        }
    }
    from_auction(auction, &layout, &config, &mut TeamPolicies { players, characters })
}

/// One player for each team.
struct TeamPolicies<'a> {
    players: ByTeam<&'a Player>,
    characters: BySeat<Character>,
}

impl Policy for TeamPolicies<'_> {
    fn call(
        &mut self,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
        match_score: MatchScore,
    ) -> Call {
        let player = self.players[seat.team()];
        self.characters[seat].rate_calls(player, auction, seat, hand, match_score).best().0
    }

    fn card(&mut self, state: &PublicState, hand: Cards) -> Card {
        let seat = state.turn();
        self.characters[seat].rate_cards(self.players[seat.team()], state, hand).best().0
    }
}
