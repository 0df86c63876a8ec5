//! Playing one whole deal to its end, with no seat seeing another's cards until all lay them open.

use crate::game::auction::{Auction, Call, Contract};
use crate::game::card::{Card, Cards};
use crate::game::ledger::Ledger;
use crate::game::position::{Hands, Position};
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, Points, Seat, Team};
use crate::game::speech::{Speech, evident_points};
use crate::game::strain::Strain;
use crate::net::call_inputs::Stakes;
use crate::net::player::Player;
use crate::net::scene::Scene;
use crate::solver::{Outcome, with_solver};

/// What holds for a whole round, whatever the cards.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    /// The rules of play.
    pub rules: Rules,
    /// Whether declared cards are shown at once, or only their kinds said.
    pub shows_declared_cards: bool,
    /// The state of the match.
    pub stakes: Stakes,
}

impl Terms {
    /// A seat's declarations as the others get them.
    pub fn as_told(&self, speech: Speech) -> Speech {
        if self.shows_declared_cards { speech } else { speech.by_kinds() }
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
    pub speeches: BySeat<Speech>,
}

impl Layout {
    /// The layout in which every seat declares all that it can.
    pub fn new(fives: Hands, hands: Hands, rules: Rules) -> Self {
        Self { fives, hands, speeches: BySeat(hands.0.map(|hand| Speech::fullest(hand, rules))) }
    }
}

/// How a round ended. Python turns it into a written score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ending {
    /// The contract; `None` if the deal was thrown in.
    pub contract: Option<Contract>,
    /// Each team's points, with everything in them.
    pub points: Points,
    /// The team that took every trick.
    pub capot: Option<Team>,
}

/// The four players. Each is handed its own cards and what is public, and nothing else.
pub trait Seats {
    /// The call of `seat`, which is on turn.
    fn call(&mut self, auction: &Auction, seat: Seat, hand: Cards, stakes: Stakes) -> Call;

    /// The card of the seat on turn.
    fn card(&mut self, scene: &Scene, hand: Cards) -> Card;

    /// How many cards are played before the hands are laid open, and the solver takes over.
    fn blind_cards(&self) -> usize {
        Cards::ALL.len()
    }
}

/// The [`Seats::blind_cards`] that best tell a good move from a bad one, after `played` cards.
///
/// The next few cards turn on what each seat cannot see, so the networks play them. But they
/// misplay endings that a strong player gets right, so the solver has the last five to three tricks.
pub fn blind_cards_to_judge(played: usize) -> usize {
    (played + 6).clamp(12, 20)
}

/// The networks in all four seats, each making the move that it rates best.
impl Seats for &Player {
    fn call(&mut self, auction: &Auction, seat: Seat, hand: Cards, stakes: Stakes) -> Call {
        self.rate_calls(auction, seat, hand, stakes).best().0
    }

    fn card(&mut self, scene: &Scene, hand: Cards) -> Card {
        self.rate_cards(scene, hand).best().0
    }
}

/// Bids the auction out, and plays its contract.
pub fn from_auction(
    mut auction: Auction,
    layout: &Layout,
    terms: &Terms,
    seats: &mut impl Seats,
) -> Ending {
    while let Some(seat) = auction.turn() {
        let call = seats.call(&auction, seat, layout.fives[seat], terms.stakes);
        auction = auction.after(call).expect("a seat makes a legal call");
    }
    Play::open(&auction, layout, terms).map_or_else(Ending::default, |play| play.finish(seats))
}

/// A deal in play.
#[derive(Clone, Copy)]
pub struct Play<'a> {
    scene: Scene,
    layout: &'a Layout,
    terms: &'a Terms,
}

impl<'a> Play<'a> {
    /// The play that follows a finished auction; `None` if the deal was thrown in.
    pub fn open(auction: &Auction, layout: &'a Layout, terms: &'a Terms) -> Option<Self> {
        let scene = Scene::new(auction.standing()?, *auction.record(), terms.rules);
        Some(Self::resume(scene, layout, terms))
    }

    /// The play from a scene that `layout` fits.
    pub fn resume(scene: Scene, layout: &'a Layout, terms: &'a Terms) -> Self {
        let mut play = Self { scene, layout, terms };
        play.declare();
        play
    }

    /// What is public.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The cards that `seat` still holds.
    pub fn hand(&self, seat: Seat) -> Cards {
        self.layout.hands[seat] - self.scene.played_by[seat]
    }

    /// The seat on turn plays `card`, with any belot that it may announce.
    pub fn push(&mut self, card: Card) {
        let with_belot = self.scene.has_belot(self.hand(self.scene.turn()), card);
        self.scene.play(card, with_belot);
        self.declare();
    }

    /// Plays the remaining cards.
    pub fn finish(mut self, seats: &mut impl Seats) -> Ending {
        while !self.scene.ledger.is_over() {
            if self.scene.ledger.history().played().len() >= seats.blind_cards() {
                return self.solved();
            }
            self.push(seats.card(&self.scene, self.hand(self.scene.turn())));
        }
        self.ending()
    }

    fn solved(&self) -> Ending {
        let hands = BySeat(Seat::ALL.map(|seat| self.hand(seat)));
        let position = Position::resume(hands, self.settled_ledger());
        let Outcome { points, capot } = with_solver(|solver| solver.outcome(&position));
        Ending { contract: Some(self.scene.contract), points, capot }
    }

    /// How the round ended, once every card has been played.
    pub fn ending(&self) -> Ending {
        let ledger = self.settled_ledger();
        let contract = Some(self.scene.contract);
        Ending { contract, points: ledger.points(), capot: ledger.capot() }
    }

    /// The ledger with the declarations that stand once their cards are shown.
    fn settled_ledger(&self) -> Ledger {
        let mut ledger = self.scene.ledger;
        if Seat::ALL.into_iter().any(|seat| !self.speech(seat).is_empty()) {
            let speeches = BySeat(Seat::ALL.map(|seat| self.speech(seat)));
            ledger.set_declarations(evident_points(speeches, self.terms.rules));
        }
        ledger
    }

    fn speech(&self, seat: Seat) -> Speech {
        let may_declare = self.scene.strain() != Strain::NoTrumps;
        if may_declare { self.layout.speeches[seat] } else { Speech::default() }
    }

    fn declare(&mut self) {
        let seat = self.scene.turn();
        if self.scene.speeches[seat].is_none() {
            self.scene.hear(self.terms.as_told(self.speech(seat)));
        }
    }
}
