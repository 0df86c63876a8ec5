//! The rules of Bulgarian Belot card play, and an exact double-dummy solver.
//!
//! This crate is the private core of the `belot` Python package, which adds the auction, the
//! written score and everything a user sees.

pub mod advice;
pub mod batch;
pub mod cpu;
pub mod game;
pub mod hidden;
pub mod learning;
pub mod net;
#[cfg(feature = "python")]
mod python;
pub mod random;
pub mod solver;
pub mod styles;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(feature = "training")]
pub mod training;
