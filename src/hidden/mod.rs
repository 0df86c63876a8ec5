//! Hidden cards: what one seat knows, sampling the deals that fit it, and rollouts in those deals.

mod announcement_filter;
pub mod by_suits;
pub mod deal_sampler;
pub mod info_set;
pub mod knowledge;
pub mod likelihood;
pub mod pattern;
pub mod rollout;
pub mod uniform;
