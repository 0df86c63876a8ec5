//! Who sits at a self-play table.

use crate::game::auction::{Auction, Call};
use crate::game::card::{Card, Cards};
use crate::game::seat::{BySeat, ByTeam, Seat};
use crate::hidden::playout::{Seats, blind_cards_to_judge};
use crate::net::call_inputs::Stakes;
use crate::net::player::{Player, Rated};
use crate::net::scene::Scene;
use crate::random::Random;

/// Each is a share of the seats and the loss, in written points, that they barely mind in a card.
const CARD_TEMPERATURES: [(f64, f64); 3] = [(0.7, 0.02), (0.22, 0.2), (0.08, 0.8)];
/// The same for a call.
const CALL_TEMPERATURES: [(f64, f64); 3] = [(0.55, 0.1), (0.35, 0.6), (0.1, 2.0)];
/// Each is a share of the teams and how much more they like a pass than it deserves.
const CAUTIONS: [(f64, f64); 4] = [(0.62, 0.0), (0.18, 2.0), (0.12, 6.0), (0.08, -1.5)];

/// The networks in four seats of differing skill and nerve, so that the player learns to get on
/// with others than itself. A copy of a table makes the same slips.
#[derive(Clone)]
pub struct MixedTable<'a> {
    player: &'a Player,
    card_temperatures: BySeat<f64>,
    call_temperatures: BySeat<f64>,
    cautions: ByTeam<f64>,
    random: Random,
    blind_cards: usize,
}

impl<'a> MixedTable<'a> {
    /// Draws a style for each seat.
    pub fn new(player: &'a Player, random: &mut Random) -> Self {
        let mut draw = |styles: &[(f64, f64)]| styles[random.pick(styles.iter().map(|s| s.0))].1;
        Self {
            player,
            card_temperatures: BySeat([(); 4].map(|()| draw(&CARD_TEMPERATURES))),
            call_temperatures: BySeat([(); 4].map(|()| draw(&CALL_TEMPERATURES))),
            cautions: ByTeam([(); 2].map(|()| draw(&CAUTIONS))),
            random: Random::new(random.word(), 0),
            blind_cards: Cards::ALL.len(),
        }
    }

    /// A copy, to play out a move that is made after this many cards.
    pub fn at(&self, played: usize) -> Self {
        Self { blind_cards: blind_cards_to_judge(played), ..self.clone() }
    }

    /// The call that `seat` makes of these.
    pub fn pick_call(&mut self, seat: Seat, calls: Rated<Call>) -> Call {
        let caution = self.cautions[seat.team()];
        let calls = calls.adjusted(|call| if call == Call::Pass { caution } else { 0.0 });
        calls.draw(self.call_temperatures[seat], &mut self.random)
    }

    /// The card that `seat` plays of these.
    pub fn pick_card(&mut self, seat: Seat, cards: Rated<Card>) -> Card {
        cards.draw(self.card_temperatures[seat], &mut self.random)
    }
}

impl Seats for MixedTable<'_> {
    fn call(&mut self, auction: &Auction, seat: Seat, hand: Cards, stakes: Stakes) -> Call {
        self.pick_call(seat, self.player.rate_calls(auction, seat, hand, stakes))
    }

    fn card(&mut self, scene: &Scene, hand: Cards) -> Card {
        self.pick_card(scene.turn(), self.player.rate_cards(scene, hand))
    }

    fn blind_cards(&self) -> usize {
        self.blind_cards
    }
}

/// One player for each team.
pub struct Rivals<'a>(pub ByTeam<&'a Player>);

impl Seats for Rivals<'_> {
    fn call(&mut self, auction: &Auction, seat: Seat, hand: Cards, stakes: Stakes) -> Call {
        self.0[seat.team()].call(auction, seat, hand, stakes)
    }

    fn card(&mut self, scene: &Scene, hand: Cards) -> Card {
        self.0[scene.turn().team()].card(scene, hand)
    }
}
