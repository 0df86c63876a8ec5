//! Whether a team can take all the tricks that are left.
//!
//! The margin cannot tell: a trick of sevens and eights is worth nothing, yet beats a claim.

use std::collections::{HashMap, HashSet};

use crate::game::card::{Card, Cards, Rank, Suit};
use crate::game::position::{Hands, Position};
use crate::game::rules::BELOT;
use crate::game::seat::{Seat, Team};

/// The points for belots of both teams together, and then of the team that claims.
type Belots = (i32, i32);

/// The end of the line with the most belots that makes the claim good. If there is none, the
/// error is the position after the trick that the team loses when it holds out longest.
pub fn settle_claim(position: &Position, team: Team) -> Result<Position, Box<Position>> {
    let mut search =
        ClaimSearch { team, holds: HashMap::new(), explored: HashSet::new(), best: None };
    let mut lost = position.hands()[position.turn()].len();
    while lost > 0 && search.holds(position, lost - 1) {
        lost -= 1;
    }
    if lost > 0 {
        return Err(Box::new(search.refute(*position, lost)));
    }
    search.explore(position, (i32::MAX, 0));
    Ok(search.best.unwrap_or(*position))
}

struct ClaimSearch {
    team: Team,
    holds: HashMap<(Hands, Seat, usize), bool>,
    explored: HashSet<(Hands, Seat, Belots)>,
    best: Option<Position>,
}

impl ClaimSearch {
    /// Whether the team can take every trick from here but the last `spared`.
    fn holds(&mut self, position: &Position, spared: usize) -> bool {
        if position.hands()[position.turn()].len() <= spared {
            return true;
        }
        let key = is_between_tricks(position).then(|| (position.hands(), position.turn(), spared));
        if let Some(&known) = key.and_then(|key| self.holds.get(&key)) {
            return known;
        }
        let is_claiming = position.turn().team() == self.team;
        let mut answers = choices(position).map(|next| self.holds_after(&next, spared));
        let holds = if is_claiming { answers.any(|yes| yes) } else { answers.all(|yes| yes) };
        self.holds.extend(key.map(|key| (key, holds)));
        holds
    }

    fn holds_after(&mut self, next: &Position, spared: usize) -> bool {
        !self.has_lost(next) && self.holds(next, spared)
    }

    /// Whether the card just played ended a trick that the other team took.
    fn has_lost(&self, next: &Position) -> bool {
        is_between_tricks(next) && next.turn().team() != self.team
    }

    /// Plays on to the trick that the team must lose, which is the first of the last `lost`.
    fn refute(&mut self, position: Position, lost: usize) -> Position {
        let is_claiming = position.turn().team() == self.team;
        let spared = if is_claiming { lost } else { lost - 1 };
        let next = (choices(&position).find(|next| self.holds_after(next, spared) == is_claiming))
            .or_else(|| choices(&position).next())
            .expect("a seat with cards has a legal one");
        if self.has_lost(&next) { next } else { self.refute(next, lost) }
    }

    /// Looks for more belots, up to `most`, in the lines where the claim holds at every card.
    fn explore(&mut self, position: &Position, most: Belots) {
        let most = most.min(self.belots(position, self.announceable(position)));
        let key = (position.hands(), position.turn(), self.belots(position, Cards::NONE));
        if self.best.is_some_and(|best| most <= self.belots(&best, Cards::NONE))
            || is_between_tricks(position) && !self.explored.insert(key)
            || !self.holds(position, 0)
        {
            return;
        }
        if position.is_over() {
            self.best = Some(*position);
        }
        for next in choices(position) {
            if !self.has_lost(&next) {
                self.explore(&next, most);
            }
        }
    }

    /// The pending belots, less those of all trumps whose suit the team cannot lead and win.
    fn announceable(&self, position: &Position) -> Cards {
        let (strain, leader) = (position.strain(), position.turn());
        if !is_between_tricks(position) || leader.team() != self.team || !strain.ruffs().is_empty()
        {
            return position.pending_belots();
        }
        let (own, partners) = (position.hands()[leader], position.hands()[leader.after(2)]);
        let wins_over = |hand: Cards, card| !(hand & strain.beaters(card)).is_empty();
        let can_pass_lead = own.iter().any(|card| wins_over(partners, card));
        let leads = if can_pass_lead { own | partners } else { own };
        let is_open = |suit: &Suit| {
            leads.holding(*suit) != 0 && wins_over(own | partners, Card::new(*suit, Rank::Queen))
        };
        let open =
            Suit::ALL.into_iter().filter(is_open).fold(Cards::NONE, |all, s| all | s.cards());
        position.pending_belots() & open
    }

    /// The belots announced, together with those of the kings and queens in `pending`.
    fn belots(&self, position: &Position, pending: Cards) -> Belots {
        let (announced, hands) = (position.breakdown().belots, position.hands());
        let of = |team: Team| {
            let seats = Seat::ALL.into_iter().filter(|seat| seat.team() == team);
            let cards: usize = seats.map(|seat| (hands[seat] & pending).len()).sum();
            announced[team] + BELOT * cards as i32 / 2
        };
        (of(self.team) + of(self.team.other()), of(self.team))
    }
}

fn is_between_tricks(position: &Position) -> bool {
    position.played().len().is_multiple_of(4)
}

/// The position after each legal card, but for those that the next higher card stands in for.
fn choices(position: &Position) -> impl Iterator<Item = Position> {
    let (legal, strain) = (position.legal(), position.strain());
    let plain = legal - position.pending_belots();
    let live = position.hands().0.into_iter().flat_map(|hand| hand.iter());
    let live: Vec<Card> = live.chain(position.trick().cards.iter().copied()).collect();
    let has_twin = move |card: Card| {
        let rivals = live.iter().filter(|other| other.suit() == card.suit());
        let higher = rivals.filter(|&&other| strain.strength(other) > strain.strength(card));
        let next = higher.min_by_key(|&&other| strain.strength(other));
        plain.contains(card) && next.is_some_and(|&next| plain.contains(next))
    };
    legal.iter().filter(move |&card| !has_twin(card)).map(|card| position.after(card))
}
