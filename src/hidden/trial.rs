//! Trying the moves of the seat on turn in one deal, with the networks in all four seats.

use super::playout::{Ending, Layout, Play, Seats, from_auction};
use super::testimony::{Move, Testimony};
use crate::game::auction::{Auction, Call};
use crate::game::card::{Card, Cards};
use crate::game::seat::Seat;
use crate::net::call_inputs::Stakes;
use crate::net::habits::customary;
use crate::net::player::Player;
use crate::net::scene::Scene;

/// A move and all that followed it.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// The calls from the move on.
    pub calls: Vec<Call>,
    /// The cards from the move on, as far as they were played blind.
    pub cards: Vec<Card>,
    /// How the round ended.
    pub ending: Ending,
}

/// The line after each of `moves`, which must be legal.
///
/// A card that custom would not choose gets the customary card's line with the two exchanged. So
/// cards that are as good as each other come out equal, not merely close.
pub fn try_moves(
    player: &Player,
    testimony: &Testimony,
    layout: &Layout,
    moves: &[Move],
    blind_cards: usize,
) -> Vec<Line> {
    let seats = || Recorded { player, blind_cards, line: Line::default() };
    let mut usual_lines: Vec<Line> = Vec::new();
    let try_move = |&choice: &Move| match (choice, &testimony.scene) {
        (Move::Card(card), &Some(scene)) => {
            let play = Play::resume(scene, layout, &testimony.terms);
            let usual = customary(play.scene(), play.hand(testimony.seat), card);
            let place = usual_lines.iter().position(|line| line.cards[0] == usual);
            let place = place.unwrap_or_else(|| {
                usual_lines.push(after_card(seats(), play, usual));
                usual_lines.len() - 1
            });
            let line = usual_lines[place].clone();
            if card == usual { line } else { exchanged(seats(), play, line, [card, usual]) }
        }
        (Move::Call(call), None) => {
            let auction = testimony.auction.after(call).expect("the call is legal");
            let mut seats = seats();
            seats.line.calls.push(call);
            let ending = from_auction(auction, layout, &testimony.terms, &mut seats);
            Line { ending, ..seats.line }
        }
        _ => unreachable!("calls are made before the play, and cards in it"),
    };
    moves.iter().map(try_move).collect()
}

fn after_card(mut seats: Recorded, mut play: Play, card: Card) -> Line {
    seats.line.cards.reserve(Cards::ALL.len());
    seats.line.cards.push(card);
    play.push(card);
    Line { ending: play.finish(&mut seats), ..seats.line }
}

fn exchanged(mut seats: Recorded, mut play: Play, mut line: Line, [one, other]: [Card; 2]) -> Line {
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
    Line { ending: play.finish(&mut seats), ..line }
}

/// The networks, with a note of every move.
struct Recorded<'a> {
    player: &'a Player,
    blind_cards: usize,
    line: Line,
}

impl Seats for Recorded<'_> {
    fn call(&mut self, auction: &Auction, seat: Seat, hand: Cards, stakes: Stakes) -> Call {
        let call = self.player.call(auction, seat, hand, stakes);
        self.line.calls.push(call);
        call
    }

    fn card(&mut self, scene: &Scene, hand: Cards) -> Card {
        let card = self.player.card(scene, hand);
        self.line.cards.push(card);
        card
    }

    fn blind_cards(&self) -> usize {
        self.blind_cards
    }
}
