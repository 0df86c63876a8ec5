//! A first guess at the gain, which saves probes that are far from the mark.

use super::kind::Kind;
use super::node::{Node, Stakes};
use super::order;
use super::trick::Trick;

/// The leading side's gain when every seat plays the first card that the search would try.
/// `allowed` limits the cards of the first trick.
pub fn play_out<K: Kind>(node: &Node, allowed: [u32; 4]) -> i32 {
    let mut trick = Trick::default();
    for (seat, allowed) in allowed.into_iter().enumerate() {
        let cards = trick.legal::<K>(node, seat) & allowed;
        let card = match seat {
            0 => order::lead::<K>(node, cards, 0),
            _ => order::follow::<K>(node, &trick, seat, cards, node.stakes.total),
        };
        trick = trick.with::<K>(seat, card);
    }
    let winner = node.holder(trick.best);
    let stakes = Stakes { total: node.stakes.total - trick.pot, ..node.stakes };
    let winners_gain = match node.tricks_left() {
        1 => stakes.total,
        _ => play_out::<K>(&node.after(trick.cards, winner, stakes), [u32::MAX; 4]),
    };
    if winner.is_multiple_of(2) { trick.pot + winners_gain } else { stakes.total - winners_gain }
}
