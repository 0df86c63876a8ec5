//! The `belot._core` extension: conversions only, with no rules of its own.
//!
//! `python/belot/_core.pyi` describes the interface.

mod adviser;
mod arrays;
mod convert;
mod dealing;
mod evaluation;
mod info_set;
mod learning;
mod player;
mod position;
mod results;
mod rules;
mod sample;
mod study;
mod threads;
#[cfg(feature = "training")]
mod training;

use pyo3::prelude::*;

#[pymodule(name = "_core")]
mod extension {
    #[pymodule_export]
    use super::adviser::{Adviser, Samples};
    #[pymodule_export]
    use super::arrays::{
        batch_tables, batch_values, batch_written, first_bad_row, instruction_set, row_card_values,
        row_values, sharing_order, table,
    };
    #[pymodule_export]
    use super::dealing::{random_deal, random_deals, random_word};
    #[pymodule_export]
    use super::evaluation::{PyEquityTable, PyEvaluation};
    #[pymodule_export]
    use super::info_set::PyInfoSet;
    #[pymodule_export]
    use super::learning::{Episodes, Stages, observation};
    #[pymodule_export]
    use super::player::{PyPlayer, RoundResults};
    #[pymodule_export]
    use super::position::PyPosition;
    #[pymodule_export]
    use super::results::{PyBreakdown, PyOutcome, PyScoring};
    #[pymodule_export]
    use super::rules::{
        belot_cards, best_declarations, capot_bonus, card_points, card_ranking, declaration_kind,
        declaration_value, declared_points, resolve_announcement, settle_declarations,
        trick_points,
    };
    #[pymodule_export]
    use super::sample::{PyKnowledge, PySampler};
    #[pymodule_export]
    use super::study::{PyPatternSampler, play_deals};
    #[cfg(feature = "training")]
    #[pymodule_export]
    use super::training::{Decisions, Examples, PyTrainingData, duel, self_play};

    #[pymodule_export]
    const BELOT: i32 = crate::game::rules::BELOT;
    #[pymodule_export]
    const NO_MARGIN: i16 = super::arrays::NO_MARGIN;
    #[pymodule_export]
    const NETWORKS: [(&str, usize, usize); 4] = super::player::NETWORKS;
    #[pymodule_export]
    const WIDTH: usize = crate::net::network::WIDTH;
    #[pymodule_export]
    const NUMBER_BITS: u32 = crate::net::network::NUMBER_BITS;
    #[pymodule_export]
    const WEIGHT_BITS: u32 = crate::net::network::WEIGHT_BITS;
    #[pymodule_export]
    const MATRIX_LIMIT: i16 = crate::net::network::MATRIX_LIMIT;
    #[pymodule_export]
    const OBSERVATION_PARTS: [(&str, usize); 17] = crate::learning::observation::PARTS;
    #[pymodule_export]
    const OBSERVATION_VERSION: u32 = crate::learning::observation::VERSION;
    #[pymodule_export]
    const RELEASE_BUILD: bool = !cfg!(debug_assertions);
}
