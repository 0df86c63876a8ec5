//! The solver's answers, set against the plain search.

use std::convert::Infallible;

use super::oracle::{alpha_beta, minimax_by, reaches_utility, utility};
use crate::game::card::Card;
use crate::game::position::Position;
use crate::game::seat::Team;
use crate::solver::sharing::{SortKey, solve_all};
use crate::solver::{Goal, Outcome, Scoring, Solver};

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

/// The first question about the score of an ending that the solver answers differently from minimax.
pub fn fault_in_ending_score(
    solver: &mut Solver,
    position: &Position,
    scoring: &Scoring,
) -> Option<&'static str> {
    let worth = |end: &Position| (utility(end, scoring), end.points().margin());
    let cards: Vec<_> = position
        .legal()
        .iter()
        .map(|card| (card, minimax_by(&position.after(card), &worth)))
        .collect();
    let sign = position.turn().team().sign();
    let rank = |(utility, margin): (i64, i32)| (i64::from(sign) * utility, sign * margin);
    let best = cards.iter().map(|&(_, worth)| worth).max_by_key(|&worth| rank(worth))?;
    let scores = solver.card_scores(position, scoring);
    let plain =
        |card| cards.iter().find(|&&(other, _)| other == card).map(|&(_, (utility, _))| utility);
    let outcome_worth = |end: Outcome| {
        (scoring.utility(position.strain(), position.capot_bonus(), end), end.points.margin())
    };
    let outcomes = solver.card_outcomes(position, Some(scoring)).into_iter().map(outcome_worth);
    let can = |test: &dyn Fn(&Position) -> bool| {
        let sign = scoring.declarers.sign();
        sign * minimax_by(position, &|end| sign * i32::from(test(end)))
    };
    if solver.value(position, Goal::Score(scoring)) != Scoring::difference(best.0) {
        Some("the score")
    } else if scores.len() != cards.len()
        || scores.iter().any(|&(card, score)| plain(card).map(Scoring::difference) != Some(score))
    {
        Some("the score of a card")
    } else if !scores
        .is_sorted_by_key(|&(card, _)| plain(card).map(|utility| -i64::from(sign) * utility))
    {
        Some("the order of the cards")
    } else if !outcomes.eq(cards.iter().map(|&(_, worth)| worth)) {
        Some("the score's outcome of a card")
    } else if end_of_line(solver, position, scoring).is_none_or(|end| worth(&end) != best) {
        Some("the score's line")
    } else if solver.value(position, Goal::Capot(scoring.declarers))
        != can(&|end| end.capot() == Some(scoring.declarers))
    {
        Some("the capot")
    } else {
        None
    }
}

/// The first question about the score that the solver answers differently from alpha-beta.
pub fn fault_in_score(
    solver: &mut Solver,
    position: &Position,
    scoring: &Scoring,
) -> Option<&'static str> {
    let Some(end) = end_of_line(solver, position, scoring) else {
        return Some("the score's line");
    };
    let (best, margin) = (utility(&end, scoring), solver.margin(position));
    let makes = |team: Team| i32::from(team.sign() * margin > 0);
    if !reaches_utility(position, scoring, best) || reaches_utility(position, scoring, best + 1) {
        Some("the end of the score's line")
    } else if solver.value(position, Goal::Score(scoring)) != Scoring::difference(best) {
        Some("the score")
    } else if solver.outcome_from(position, scoring, margin) != Some(Outcome::of(&end)) {
        Some("the score's outcome")
    } else if Team::ALL
        .into_iter()
        .any(|team| solver.value(position, Goal::Makes(team)) != makes(team))
    {
        Some("whether it is made")
    } else {
        None
    }
}

fn end_of_line(solver: &mut Solver, position: &Position, scoring: &Scoring) -> Option<Position> {
    position.play_all(solver.best_line(position, Some(scoring))).ok().filter(Position::is_over)
}

/// The first of `positions` that has another value with shared proofs than it has alone.
pub fn fault_in_sharing(
    solver: &mut Solver,
    positions: &[Position],
    goal: Goal,
    by_card: bool,
) -> Option<Position> {
    let question = |solver: &mut Solver, number: usize| {
        let mut values = vec![solver.value(&positions[number], goal)];
        if by_card {
            solver.card_values(&positions[number], goal, |_, value| values.push(value));
        }
        values
    };
    let keys: Vec<_> = positions
        .iter()
        .map(|position| SortKey::new(position.hands(), position.strain()))
        .collect();
    let Ok(shared) = solve_all(&keys, 1, question, || Ok::<_, Infallible>(()));
    (0..positions.len())
        .find(|&number| shared[number] != question(solver, number))
        .map(|number| positions[number])
}
