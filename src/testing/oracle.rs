//! Two slow, plain searches that the solver is checked against.
//!
//! They know the game only through [`Position`], and share no code with the solver.

use std::collections::HashMap;

use crate::game::card::{Card, Cards};
use crate::game::position::Position;
use crate::game::seat::{Seat, Team};

/// The margin by minimax over every line of play. It is practical up to five tricks.
pub fn minimax(position: &Position) -> i32 {
    let sign = position.turn().team().sign();
    (position.legal().iter())
        .map(|card| sign * minimax(&position.after(card)))
        .max()
        .map_or_else(|| position.points().margin(), |best| sign * best)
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

fn live_cards(position: &Position) -> Cards {
    position.hands().0.into_iter().fold(Cards::NONE, |all, hand| all | hand)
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
    let key =
        (live_cards(position), position.turn(), Team::ALL.map(|team| position.may_capot(team)));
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
