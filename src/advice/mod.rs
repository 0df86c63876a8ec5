//! Evaluating the moves of one seat. Advice, reviews and the `solver` bot all use [`Evaluation`].
//!
//! Every move is tried in the same deals and scored ([`utility`]). The results become
//! means with errors, and those a ranking, in which a card that is proved no better
//! than another never comes first.

mod estimate;
mod evaluation;
mod ranking;
mod reason;
mod trial;
pub mod utility;

pub use self::evaluation::{Evaluation, Scope};
pub use self::ranking::Summary;
pub use self::reason::Explanation;
pub use self::trial::Context;
