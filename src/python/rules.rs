//! Rule variants, bonuses and declarations.

use pyo3::intern;
use pyo3::prelude::*;

use super::convert::{self, AnnouncementRow, Pair};
use crate::game::card::{Cards, Suit};
use crate::game::declaration::{self, Declaration};
use crate::game::position::royal_pair;
use crate::game::rules::Rules;
use crate::game::seat::ByTeam;

/// The fields of a `belot.Rules` that the core needs, read from it as an argument.
pub struct PlayRules(pub Rules);

impl FromPyObject<'_, '_> for PlayRules {
    type Error = PyErr;

    fn extract(rules: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let py = rules.py();
        let flag = |name| rules.getattr(name)?.extract();
        Ok(Self(Rules {
            last_trick: rules.getattr(intern!(py, "last_trick"))?.extract()?,
            no_trumps_doubles_capot: flag(intern!(py, "no_trumps_doubles_capot"))?,
            fours_cancel_runs: flag(intern!(py, "fours_cancel_runs"))?,
            longer_hundred_wins: flag(intern!(py, "longer_hundred_wins"))?,
        }))
    }
}

#[pyfunction]
pub fn capot_bonus(strain: u8, rules: PlayRules) -> PyResult<i32> {
    Ok(rules.0.capot_bonus(convert::strain(strain)?))
}

#[pyfunction]
pub fn trick_points(strain: u8, rules: PlayRules) -> PyResult<i32> {
    Ok(rules.0.trick_points(convert::strain(strain)?))
}

#[pyfunction]
pub fn card_points(cards: u32, strain: u8) -> PyResult<i32> {
    Ok(convert::strain(strain)?.total_points(Cards(cards)))
}

#[pyfunction]
pub fn belot_cards() -> [u32; 4] {
    Suit::ALL.map(|suit| royal_pair(suit).0)
}

fn masks(declarations: Vec<Declaration>) -> Vec<u32> {
    declarations.into_iter().map(|declaration| declaration.cards().0).collect()
}

fn declarations(masks: Vec<u32>) -> PyResult<Vec<Declaration>> {
    masks.into_iter().map(convert::declaration).collect()
}

#[pyfunction]
pub fn best_declarations(hand: u32, rules: Option<PlayRules>) -> Vec<u32> {
    masks(declaration::best_declarations(Cards(hand), rules.map(|it| it.0).unwrap_or_default()))
}

#[pyfunction]
pub fn declaration_value(cards: u32) -> i32 {
    Declaration::new(Cards(cards)).map_or(0, Declaration::points)
}

#[pyfunction]
pub fn declaration_kind(cards: u32) -> PyResult<u8> {
    Ok(convert::declaration(cards)?.kind() as u8)
}

#[pyfunction]
pub fn resolve_announcement(
    announcement: AnnouncementRow,
    hand: u32,
    rules: PlayRules,
) -> PyResult<Option<Vec<u32>>> {
    let found = convert::announcement(announcement)?.resolve(Cards(hand), rules.0);
    Ok(found.map(|announcement| masks(announcement.shown().collect())))
}

#[pyfunction]
pub fn settle_declarations(
    ns: Vec<u32>,
    ew: Vec<u32>,
    rules: PlayRules,
) -> PyResult<(Vec<u32>, Vec<u32>)> {
    let declared = ByTeam([declarations(ns)?, declarations(ew)?]);
    Ok(declaration::settle(&declared, rules.0).0.map(masks).into())
}

#[pyfunction]
pub fn declared_points(hands: [u32; 4], strain: u8, rules: PlayRules) -> PyResult<Pair> {
    let (hands, strain) = (convert::hands(hands), convert::strain(strain)?);
    Ok(convert::pair(declaration::declared_points(hands, strain, rules.0)))
}

#[pyfunction]
pub fn card_ranking(strain: u8) -> PyResult<Vec<(i32, u32)>> {
    let strain = convert::strain(strain)?;
    Ok(Cards::ALL.iter().map(|card| (strain.points(card), strain.beaters(card).0)).collect())
}
