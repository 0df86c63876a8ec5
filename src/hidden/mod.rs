//! Hidden cards: what one seat knows, and the deals that fit it.

pub mod knowledge;
pub mod sample;
