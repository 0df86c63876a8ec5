//! Hidden cards: what one seat knows, the deals that fit it, and how moves fare in them.

pub mod by_suits;
pub mod knowledge;
pub mod likelihood;
pub mod likely_deals;
mod lottery;
pub mod playout;
mod progress;
pub mod sample;
pub mod testimony;
pub mod trial;
