//! The rules of card play, from cards to positions.

pub mod auction;
pub mod card;
pub mod dealing;
pub mod declaration;
pub mod history;
pub mod ledger;
pub mod position;
pub mod rules;
pub mod seat;
pub mod speech;
pub mod strain;
pub mod trick;
