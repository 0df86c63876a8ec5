//! Hidden cards: what one seat knows, the deals that fit it, and how moves fare in them.

mod announcement_filter;
pub mod by_suits;
pub mod deal_sampler;
pub mod info_set;
pub mod knowledge;
pub mod likelihood;
pub mod rollout;
pub mod uniform;
