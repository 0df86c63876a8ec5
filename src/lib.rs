//! The rules of Bulgarian Belot card play, and an exact double-dummy solver.
//!
//! This crate is the private core of the `belot` Python package, which adds the auction, the
//! written score and everything a user sees.

pub mod batch;
pub mod card;
pub mod dealing;
pub mod declaration;
pub mod history;
pub mod knowledge;
pub mod position;
#[cfg(feature = "python")]
mod python;
pub mod random;
pub mod reference;
pub mod rules;
pub mod sample;
pub mod seat;
pub mod solver;
pub mod strain;
pub mod trials;
pub mod trick;
