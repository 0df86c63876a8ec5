//! The `belot._core` extension: conversions only, with no rules of its own.
//!
//! `python/belot/_core.pyi` describes the interface.

mod batch;
mod convert;
mod position;
mod rules;
mod sample;

use pyo3::prelude::*;

#[pymodule(name = "_core")]
mod extension {
    #[pymodule_export]
    use super::batch::{
        batch_card_outcomes, batch_margins, batch_outcomes, batch_tables, instruction_set,
        random_deals, random_word,
    };
    #[pymodule_export]
    use super::position::PyPosition;
    #[pymodule_export]
    use super::rules::{
        PlayRules, best_declarations, declaration_value, declared_points, settle_declarations,
    };
    #[pymodule_export]
    use super::sample::{PyKnowledge, PySampler, legal_cards};

    #[pymodule_export]
    const RELEASE_BUILD: bool = !cfg!(debug_assertions);
}
