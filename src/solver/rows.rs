//! Positions given as whole deals with the cards played so far, as the rows of arrays hold them.

use crate::game::announcement::Announcement;
use crate::game::card::{Card, Cards};
use crate::game::declaration::{declared_points, settled_points};
use crate::game::inferences::Inferences;
use crate::game::ledger::Ledger;
use crate::game::position::{Hands, Position, royal_pair};
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, Points, Seat};
use crate::game::strain::Strain;

/// What fills a row of played cards after the last one.
const PADDING: i8 = -1;

/// What the table has heard. By default nothing is known, and every seat declares all that it can.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heard {
    announcements: BySeat<Option<Announcement>>,
    quiet_belots: Cards,
    /// The points for runs and fours, if they are the same in every deal.
    declared: Option<Points>,
}

impl Heard {
    /// An announcement of `None` is a seat that declares all that it can. `quiet_belots` are the
    /// kings and queens that were played without a belot.
    pub fn new(
        announcements: BySeat<Option<Announcement>>,
        quiet_belots: Cards,
        rules: Rules,
    ) -> Self {
        let is_shown = |announced: &Option<Announcement>| {
            announced.is_some_and(|it| it.heard().next().is_none())
        };
        let shown = BySeat(announcements.0.map(|announced| announced.unwrap_or_default().shown()));
        let declared = announcements.0.iter().all(is_shown).then(|| settled_points(shown, rules));
        Self { announcements, quiet_belots, declared }
    }
}

/// The cards played so far. They are replayed once, and then serve every deal that they fit.
#[derive(Clone, Copy, Debug)]
pub struct Replay {
    ledger: Ledger,
    inferences: Inferences,
}

impl Replay {
    /// It is `None` unless `played` is different cards, padded with -1, with a card still to come.
    pub fn new(
        strain: Strain,
        leader: Seat,
        rules: Rules,
        mut played: impl Iterator<Item = i8>,
    ) -> Option<Self> {
        let mut ledger = Ledger::new(strain, leader, rules, Cards::ALL.len());
        let mut inferences = Inferences::default();
        for number in played.by_ref().take_while(|&number| number != PADDING) {
            let card = Card::from_index(number as u8)?;
            if inferences.played().contains(card) {
                return None;
            }
            inferences.add(ledger.history(), card);
            ledger.push(card);
        }
        let replay = Self { ledger, inferences };
        (played.all(|rest| rest == PADDING) && !ledger.is_over()).then_some(replay)
    }

    /// Whether these are the hands of a whole deal in which the play is legal.
    pub fn fits(&self, hands: Hands) -> bool {
        let all = hands.0.into_iter().fold(Cards::NONE, |all, hand| all | hand);
        let fits = |seat| {
            let hand: Cards = hands[seat];
            hand.len() == 8
                && hand.includes(self.inferences.played_by[seat])
                && (hand & self.inferences.ruled_out[seat]).is_empty()
        };
        all == Cards::ALL && Seat::ALL.into_iter().all(fits)
    }

    /// The position in the deal with these `hands`. It is `None` if they do not fit the play, or a
    /// hand does not have what its seat declared.
    pub fn position(&self, hands: Hands, heard: &Heard) -> Option<Position> {
        if !self.fits(hands) {
            return None;
        }
        let left = BySeat(Seat::ALL.map(|seat| hands[seat] - self.inferences.played_by[seat]));
        let mut position = Position::resume(left, self.ledger).without_belots(heard.quiet_belots);
        for seat in Seat::ALL {
            for card in self.inferences.could_announce[seat].iter() {
                if (hands[seat] - heard.quiet_belots).includes(royal_pair(card.suit())) {
                    position.announce_belot(seat, card);
                }
            }
        }
        Some(position.with_declarations(self.declared_points(hands, heard)?))
    }

    fn declared_points(&self, hands: Hands, heard: &Heard) -> Option<Points> {
        let (strain, rules) = (self.ledger.history().strain(), self.ledger.rules());
        if heard.announcements.0.iter().all(Option::is_none) || strain == Strain::NoTrumps {
            return Some(declared_points(hands, strain, rules));
        }
        if heard.declared.is_some() {
            return heard.declared;
        }
        let [south, east, north, west] = Seat::ALL.map(|seat| match heard.announcements[seat] {
            Some(announced) if announced.heard().next().is_none() => Some(announced),
            Some(announced) => announced.resolve(hands[seat], rules),
            None => Some(Announcement::best_of(hands[seat], rules)),
        });
        Some(settled_points(BySeat([south?, east?, north?, west?].map(Announcement::shown)), rules))
    }
}
