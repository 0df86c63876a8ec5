//! The slow, plain searches that the solver is checked against.
//!
//! They know the game only through [`Position`] and [`Scoring`], and share no search with the solver.

use std::collections::HashMap;

use crate::game::card::{Card, Cards};
use crate::game::position::Position;
use crate::game::rules::BELOT;
use crate::game::seat::{ByTeam, Seat, Team};
use crate::solver::{Outcome, Scoring};

/// The margin by minimax over every line of play. It is practical up to five tricks.
pub fn minimax(position: &Position) -> i32 {
    minimax_by(position, &|end| end.points().margin())
}

/// The same where North-South maximise any `worth` of the finished position.
pub fn minimax_by<W: Ord>(position: &Position, worth: &impl Fn(&Position) -> W) -> W {
    let values = position.legal().iter().map(|card| minimax_by(&position.after(card), worth));
    let best = if position.turn().team() == Team::NorthSouth { values.max() } else { values.min() };
    best.unwrap_or_else(|| worth(position))
}

/// What North-South maximise in a finished position, when they play for the score.
pub fn utility(end: &Position, scoring: &Scoring) -> i64 {
    scoring.utility(end.strain(), end.capot_bonus(), Outcome::of(end))
}

/// The margin by alpha-beta, which skips no card and remembers only identical positions.
/// A good `guess` saves time, and a bad one does no harm.
pub fn alpha_beta(position: &Position, guess: i32) -> i32 {
    let mut memory = Memory::new();
    let (mut low, mut high) = margin_range(position);
    let mut first_targets = [guess, guess + 1].into_iter();
    while low < high {
        let target = first_targets.next().unwrap_or((low + high) / 2).clamp(low + 1, high);
        match probe(position, target, &mut memory) {
            bound if bound >= target => low = bound,
            bound => high = bound,
        }
    }
    low
}

/// All that the rest of the play depends on, at the start of a trick of one deal.
type Key = (Cards, Seat, [bool; 2]);

/// The least and the most that the rest of the play can add to the margin.
type Memory = HashMap<Key, (i32, i32)>;

fn key(position: &Position) -> Key {
    let live = position.hands().0.into_iter().fold(Cards::NONE, |all, hand| all | hand);
    (live, position.turn(), Team::ALL.map(|team| position.may_capot(team)))
}

/// The margins if either team were to get every point that is left.
fn margin_range(position: &Position) -> (i32, i32) {
    let margin = position.points().margin();
    if position.is_over() {
        return (margin, margin);
    }
    let left = position.card_points_left() + position.belot_points_left();
    let most = |team| left + i32::from(position.may_capot(team)) * position.capot_bonus();
    (margin - most(Team::EastWest), margin + most(Team::NorthSouth))
}

/// A lower bound on the margin of at least `target`, or else an upper bound below it.
fn probe(position: &Position, target: i32, memory: &mut Memory) -> i32 {
    if !position.trick().cards.is_empty() {
        return probe_each_card(position, target, memory);
    }
    let margin = position.points().margin();
    let key = key(position);
    let (mut low, mut high) = match memory.get(&key) {
        Some((least, most)) => (margin + least, margin + most),
        None => margin_range(position),
    };
    if low >= target {
        return low;
    }
    if high < target {
        return high;
    }
    let bound = probe_each_card(position, target, memory);
    *(if bound >= target { &mut low } else { &mut high }) = bound;
    memory.insert(key, (low - margin, high - margin));
    bound
}

fn probe_each_card(position: &Position, target: i32, memory: &mut Memory) -> i32 {
    let team = position.turn().team();
    let mut untried = position.legal();
    let mut best = i32::MIN;
    while let Some(card) = untried.iter().max_by_key(|&card| promise(position, card)) {
        untried -= card;
        let bound = probe(&position.after(card), target, memory);
        best = best.max(team.sign() * bound);
        if (bound >= target) == (team == Team::NorthSouth) {
            break;
        }
    }
    team.sign() * best
}

/// Whether North-South can force a [`utility`] of `target`, by alpha-beta.
pub fn reaches_utility(position: &Position, scoring: &Scoring, target: i64) -> bool {
    ScoreSearch { scoring, target, memory: HashMap::new() }.reaches(position)
}

struct ScoreSearch<'a> {
    scoring: &'a Scoring,
    target: i64,
    /// For the same cards and belots, the best margin so far that failed and the worst that won.
    memory: HashMap<(Key, [i32; 2]), (i32, i32)>,
}

impl ScoreSearch<'_> {
    fn reaches(&mut self, position: &Position) -> bool {
        if position.is_over() {
            return utility(position, self.scoring) >= self.target;
        }
        if !position.trick().cards.is_empty() {
            return self.try_each_card(position);
        }
        let (key, margin) =
            ((key(position), position.breakdown().belots.0), position.points().margin());
        let (mut failed, mut won) = self.memory.get(&key).copied().unwrap_or((i32::MIN, i32::MAX));
        if margin >= won || self.every_end(position, |utility| utility >= self.target) {
            return true;
        }
        if margin <= failed || self.every_end(position, |utility| utility < self.target) {
            return false;
        }
        let reaches = self.try_each_card(position);
        *(if reaches { &mut won } else { &mut failed }) = margin;
        self.memory.insert(key, (failed, won));
        reaches
    }

    fn try_each_card(&mut self, position: &Position) -> bool {
        let wanted = position.turn().team() == Team::NorthSouth;
        let mut cards: Vec<_> = position.legal().iter().collect();
        cards.sort_by_cached_key(|&card| -promise(position, card));
        cards.into_iter().any(|card| self.reaches(&position.after(card)) == wanted) == wanted
    }

    /// Whether a `test` holds whichever team gets all the card points left, with or without a capot
    /// and with any of the belots.
    fn every_end(&self, position: &Position, test: impl Fn(i64) -> bool) -> bool {
        let [ns, ew] = Team::ALL.map(|team| {
            let seats = Seat::ALL.into_iter().filter(|seat| seat.team() == team);
            let held = seats.map(|seat| (position.hands()[seat] & position.pending_belots()).len());
            held.sum::<usize>() as i32 / 2
        });
        let mut belots =
            (0..=ns).flat_map(|ns| (0..=ew).map(move |ew| ByTeam([BELOT * ns, BELOT * ew])));
        belots.all(|belots| {
            Team::ALL.into_iter().all(|team| {
                [None, position.may_capot(team).then_some(team)].into_iter().all(|capot| {
                    let mut points = position.points() + belots;
                    points[team] +=
                        position.card_points_left() + capot.map_or(0, |_| position.capot_bonus());
                    test(self.scoring.utility(
                        position.strain(),
                        position.capot_bonus(),
                        Outcome { points, capot },
                    ))
                })
            })
        })
    }
}

/// Orders the cards, which affects only the time: rich cards first where the trick looks ours,
/// and else poor ones.
fn promise(position: &Position, card: Card) -> i32 {
    let (strain, trick, seat) = (position.strain(), position.trick(), position.turn());
    let led = trick.cards.first().unwrap_or(&card).suit().cards();
    let mut best = trick.best().filter(|&best| !strain.beaters(best).contains(card));
    let mut is_ours = best.is_none() || trick.winner().team() == seat.team();
    for later in 1..4 - trick.cards.len() {
        let hand = position.hands()[seat.after(later)];
        let choice = if (hand & led).is_empty() { hand } else { hand & led };
        let beating = choice & strain.beaters(best.unwrap_or(card));
        if let Some(top) = beating.iter().max_by_key(|&card| strain.strength(card)) {
            (best, is_ours) = (Some(top), later == 2);
        }
    }
    if is_ours { 100 + strain.points(card) } else { -strain.points(card) }
}
