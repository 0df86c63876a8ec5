//! Rule variants and declarations.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert;
use crate::game::card::Cards;
use crate::game::declaration::{self, Declaration};
use crate::game::rules::Rules;
use crate::game::seat::ByTeam;

#[pyclass(frozen, module = "belot._core")]
pub struct PlayRules(pub Rules);

#[pymethods]
impl PlayRules {
    #[new]
    fn new(
        last_trick: u8,
        no_trumps_doubles_capot: bool,
        fours_cancel_runs: bool,
        longer_hundred_wins: bool,
    ) -> Self {
        Self(Rules { last_trick, no_trumps_doubles_capot, fours_cancel_runs, longer_hundred_wins })
    }
}

fn masks(declarations: Vec<Declaration>) -> Vec<u32> {
    declarations.into_iter().map(|declaration| declaration.cards().0).collect()
}

fn declarations(masks: Vec<u32>) -> PyResult<Vec<Declaration>> {
    let read = |cards| {
        Declaration::new(cards)
            .ok_or_else(|| PyValueError::new_err(format!("{cards:?} is not a run or a four")))
    };
    masks.into_iter().map(Cards).map(read).collect()
}

#[pyfunction]
pub fn best_declarations(hand: u32, rules: &PlayRules) -> Vec<u32> {
    masks(declaration::best_declarations(Cards(hand), rules.0))
}

#[pyfunction]
pub fn declaration_value(cards: u32) -> i32 {
    Declaration::new(Cards(cards)).map_or(0, Declaration::points)
}

#[pyfunction]
pub fn settle_declarations(
    ns: Vec<u32>,
    ew: Vec<u32>,
    rules: &PlayRules,
) -> PyResult<(Vec<u32>, Vec<u32>)> {
    let declared = ByTeam([declarations(ns)?, declarations(ew)?]);
    Ok(declaration::settle(&declared, rules.0).0.map(masks).into())
}

#[pyfunction]
pub fn declared_points(hands: [u32; 4], strain: u8, rules: &PlayRules) -> PyResult<(i32, i32)> {
    let (hands, strain) = (convert::hands(hands), convert::strain(strain)?);
    Ok(convert::pair(declaration::declared_points(hands, strain, rules.0)))
}
