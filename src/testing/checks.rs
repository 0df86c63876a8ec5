//! The solver's answers, set against the plain search.

use super::oracle::alpha_beta;
use crate::game::card::Card;
use crate::game::position::Position;
use crate::solver::Solver;

/// The first question about one card that the solver answers differently from the plain search.
pub fn fault_in_cards(solver: &mut Solver, position: &Position) -> Option<&'static str> {
    let mut margins = solver.card_margins(position);
    margins.sort_by_key(|(card, _)| card.index());
    let outcomes = solver.card_outcomes(position, None).into_iter().map(|end| end.points.margin());
    let is_plain =
        |&(card, margin): &(Card, i32)| alpha_beta(&position.after(card), margin) == margin;
    if !margins.iter().map(|&(card, _)| card).eq(position.legal().iter()) {
        Some("the legal cards")
    } else if !margins.iter().all(is_plain) {
        Some("the margin of a card")
    } else if !margins.iter().map(|&(_, margin)| margin).eq(outcomes) {
        Some("the outcome of a card")
    } else {
        None
    }
}

/// The first question about the position as a whole that the solver gets wrong.
pub fn fault_in_value(solver: &mut Solver, position: &Position) -> Option<&'static str> {
    let margin = solver.margin(position);
    if alpha_beta(position, margin) != margin {
        return Some("the margin");
    }
    let line = solver.best_line(position, None);
    let end = line.into_iter().try_fold(*position, |now, card| now.play(card).ok());
    let outcome = solver.outcome(position, None);
    if !solver.reaches(position, margin) || solver.reaches(position, margin + 1) {
        Some("a single probe")
    } else if end.is_none_or(|end| !end.is_over() || end.points().margin() != margin) {
        Some("the best line")
    } else if end.is_none_or(|end| (end.points(), end.capot()) != (outcome.points, outcome.capot)) {
        Some("the outcome")
    } else {
        None
    }
}
