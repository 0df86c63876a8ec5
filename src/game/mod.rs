//! The rules of card play, from cards to positions.

pub mod announcement;
pub mod auction;
pub mod card;
pub mod dealing;
pub mod declaration;
pub mod gifts;
pub mod inferences;
pub mod ledger;
pub mod position;
pub mod public_state;
pub mod rules;
pub mod seat;
pub mod strain;
pub mod trick;
