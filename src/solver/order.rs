//! Which card to try first.

use super::node::{Node, Trick};
use super::slots::{Kind, above, and_below, each, highest, suits_of, when};

#[inline(always)]
pub fn pick<K: Kind>(node: &Node, trick: &Trick, seat: usize, cards: u32) -> u32 {
    if cards & (cards - 1) == 0 {
        return cards;
    }
    let hand = |turns: usize| node.hands[(seat + turns) % 4] & !trick.cards;
    let masters = !and_below(hand(1) | hand(3));
    let winning = if seat == 0 {
        let ruffs = |h: u32| when(h & K::RUFFS != 0, !suits_of(h));
        let ours = masters & cards | suits_of(masters & hand(2));
        (ours | ruffs(hand(2))) & !(ruffs(hand(1)) | ruffs(hand(3)))
    } else {
        let top = |h: u32| {
            let following = h & trick.led;
            highest(if following != 0 { following } else { h & K::RUFFS })
        };
        let mut ours = when(trick.is_winning(seat), trick.best);
        let mut theirs = when(!trick.is_winning(seat), trick.best);
        if seat < 3 {
            theirs = theirs.max(top(hand(1)));
        }
        if seat < 2 {
            ours = ours.max(top(hand(2)));
        }
        if ours > theirs { u32::MAX } else { (trick.led | K::RUFFS) & above(theirs) }
    };
    let mut best = (i32::MIN, 0);
    for card in each(cards) {
        let points = K::points(card);
        let master = i32::from(card & masters != 0);
        let trump = i32::from(card & K::RUFFS != 0);
        let score = if card & winning == 0 {
            -points - 10 * master - 10 * trump
        } else if seat == 0 {
            100 + points + 10 * master
        } else {
            100 + points - 12 * master - 20 * trump
        };
        if score > best.0 {
            best = (score, card);
        }
    }
    best.1
}
