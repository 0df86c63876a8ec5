//! The `belot._core` extension: conversions only, with no rules of its own.
//!
//! `python/belot/_core.pyi` describes the interface.

mod arrays;
mod batch;
mod convert;
mod dealing;
mod position;
mod results;
mod rules;
mod sample;
mod threads;

use pyo3::prelude::*;

#[pymodule(name = "_core")]
mod extension {
    #[pymodule_export]
    use super::arrays::{first_bad_row, row_card_margins, row_margins};
    #[pymodule_export]
    use super::batch::{
        batch_card_outcomes, batch_margins, batch_outcomes, batch_tables, instruction_set, table,
    };
    #[pymodule_export]
    use super::dealing::{random_deal, random_deals, random_word};
    #[pymodule_export]
    use super::position::PyPosition;
    #[pymodule_export]
    use super::results::{Breakdown, Outcome, Outcomes};
    #[pymodule_export]
    use super::rules::{
        belot_cards, best_declarations, capot_bonus, card_points, declaration_kind,
        declaration_value, declared_points, settle_declarations, spelled_out, trick_points,
    };
    #[pymodule_export]
    use super::sample::{PyKnowledge, PySampler, legal_cards};

    #[pymodule_export]
    const BELOT: i32 = crate::game::rules::BELOT;
    #[pymodule_export]
    const NO_MARGIN: i16 = super::arrays::NO_MARGIN;
    #[pymodule_export]
    const RELEASE_BUILD: bool = !cfg!(debug_assertions);
}
