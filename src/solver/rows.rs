//! Positions given as whole deals with the cards played so far, as the rows of arrays hold them.

use crate::game::announcement::Announcement;
use crate::game::card::{Card, Cards};
use crate::game::declaration::{declared_points, settled_points};
use crate::game::position::{Hands, Position};
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, Points, Seat};
use crate::game::strain::Strain;

/// What fills a row of played cards after the last one.
const PADDING: i8 = -1;

/// What the table has heard. By default nothing is known, and every seat declares all that it can.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heard {
    /// What each seat declared; `None` for one that declares all that it can.
    pub announcements: BySeat<Option<Announcement>>,
    /// The kings and queens that were played without a belot.
    pub quiet_belots: Cards,
}

/// A deal before its first card.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The hands as they were dealt.
    pub hands: Hands,
    /// The strain.
    pub strain: Strain,
    /// The seat that leads to the first trick.
    pub leader: Seat,
}

impl Row {
    /// The position after `played`, with no declarations. It is `None` unless the deal is whole,
    /// the play is legal and padded with -1, and a card is still to come.
    pub fn replay(
        self,
        rules: Rules,
        quiet_belots: Cards,
        mut played: impl Iterator<Item = i8>,
    ) -> Option<Position> {
        let start = Position::new(self.hands, self.strain, self.leader, rules).ok()?;
        let mut last = PADDING;
        let cards = played.by_ref().map_while(|number| {
            Card::from_index(number as u8).or_else(|| {
                last = number;
                None
            })
        });
        let position = start.without_belots(quiet_belots).play_all(cards).ok()?;
        let is_padded = last == PADDING && played.all(|rest| rest == PADDING);
        let is_whole = Seat::ALL.len() * self.hands[self.leader].len() == Cards::ALL.len();
        (is_whole && is_padded && !position.is_over()).then_some(position)
    }

    /// The same with the declarations; `None` also if a hand does not have what its seat declared.
    pub fn position(
        self,
        rules: Rules,
        heard: &Heard,
        played: impl Iterator<Item = i8>,
    ) -> Option<Position> {
        let position = self.replay(rules, heard.quiet_belots, played)?;
        Some(position.with_declarations(self.declared_points(rules, heard)?))
    }

    fn declared_points(self, rules: Rules, heard: &Heard) -> Option<Points> {
        if heard.announcements == BySeat([None; 4]) || self.strain == Strain::NoTrumps {
            return Some(declared_points(self.hands, self.strain, rules));
        }
        let [south, east, north, west] = Seat::ALL.map(|seat| match heard.announcements[seat] {
            Some(announced) if announced.heard().next().is_none() => Some(announced),
            Some(announced) => announced.resolve(self.hands[seat], rules),
            None => Some(Announcement::best_of(self.hands[seat], rules)),
        });
        Some(settled_points(BySeat([south?, east?, north?, west?].map(Announcement::shown)), rules))
    }
}
