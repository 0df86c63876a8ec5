//! Hidden cards: what one seat knows, and the deals that fit it.

pub mod by_suits;
pub mod knowledge;
mod lottery;
mod progress;
pub mod sample;
