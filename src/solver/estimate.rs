//! A first estimate of the gain, which saves probes that are far from it.

use super::bits::Bits;
use super::node::State;
use super::place::Side;

/// Roughly what the leading side gains: half of the remaining, and some 64ths more for each good
/// card that it has beyond the other side's. `trumps` are the cards that can ruff.
pub fn gain(node: &State, trumps: Bits) -> i32 {
    let [leader, second, third, fourth] = node.hands.map(|hand| (hand & trumps).len() as i32);
    let longer_trumps = leader.max(third) - second.max(fourth);
    let held = |side, cards: Bits| (node.side(side) & cards).len() as i32;
    let more = |cards| held(Side::Leaders, cards) - held(Side::Others, cards);

    let tops = node.live.highest_of_each();
    let for_ranks = 4 * more(tops) + more((node.live - tops).highest_of_each());
    let for_trumps = 3 * (more(trumps) + more(tops & trumps) + longer_trumps);
    node.remaining.total * (32 + for_ranks + for_trumps).clamp(0, 64) / 64
}
