//! Self-play: the rounds that `training/` learns from, and those that it measures progress by.

pub mod lessons;
pub mod table;

use crate::game::card::Cards;
use crate::game::dealing::deal;
use crate::game::position::Hands;
use crate::game::rules::Rules;
use crate::hidden::playout::Layout;
use crate::random::Random;

/// A random deal, dealt five cards and then three.
pub fn random_layout(random: &mut Random, rules: Rules) -> Layout {
    let mut fill = |hands, size| deal(random, hands, size).expect("the hands share one pack");
    let fives = fill(Hands::default(), 5);
    Layout::new(fives, fill(fives, Cards::ALL.len() / 4), rules)
}
