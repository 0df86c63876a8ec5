//! Rounds for users' own models to learn from.

pub mod episode;
pub mod observation;
