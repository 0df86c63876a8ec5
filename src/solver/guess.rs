//! A first guess at the gain, which saves probes that are far from the mark.

use super::bits::Bits;
use super::cpu::Portable;
use super::kind::Kind;
use super::node::{Node, Stakes};
use super::order;
use super::place::Place;
use super::trick::Trick;

/// The leading side's gain when every seat plays the first card that the search would try.
/// `allowed` limits the cards of the first trick.
pub fn play_out<K: Kind>(node: &Node, allowed: [Bits; 4]) -> i32 {
    let mut trick = Trick::default();
    for place in Place::ALL {
        let cards = trick.legal::<K>(node, place) & allowed[place];
        let card =
            if cards.has_several() { order::first::<K>(node, &trick, place, cards) } else { cards };
        trick = trick.with::<K>(place, card);
    }
    let winner = trick.winner;
    let stakes = Stakes { total: node.stakes.total - trick.pot(), ..node.stakes };
    let winners_gain = match node.tricks_left() {
        1 => stakes.total,
        _ => play_out::<K>(&node.after::<K>(Portable, &trick, stakes), [Bits::ALL; 4]),
    };
    winner.side().share(trick.pot() + winners_gain, node.stakes.total)
}
