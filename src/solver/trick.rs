//! The cards on the table, as the search holds them: the rules of [`crate::game::trick`] in bit
//! arithmetic. The tests hold the two against each other.

use super::bits::{above, prefer, suit_of, when};
use super::kind::Kind;
use super::node::Node;

#[derive(Clone, Copy, Debug, Default)]
pub struct Trick {
    pub cards: u32,
    /// The whole of the suit led.
    pub led: u32,
    /// The card that is winning.
    pub best: u32,
    /// The card points on the table.
    pub pot: i32,
}

impl Trick {
    /// The cards that can win this trick at all.
    #[inline(always)]
    pub fn contenders<K: Kind>(&self) -> u32 {
        self.led | K::RUFFS
    }

    /// The cards that `seat` may play.
    #[inline(always)]
    pub fn legal<K: Kind>(&self, node: &Node, seat: usize) -> u32 {
        let hand = node.hands[seat];
        if seat == 0 {
            return hand;
        }
        let following = hand & self.led;
        let must_ruff = (following == 0) & (self.best & node.side(seat) == 0);
        let obliged = (following & K::TRUMPS) | when(must_ruff, K::RUFFS);
        prefer(prefer(hand, self.led), obliged & above(self.best))
    }

    /// The table after `seat` plays `card`.
    #[inline(always)]
    pub fn with<K: Kind>(mut self, seat: usize, card: u32) -> Self {
        if seat == 0 {
            self.led = suit_of(card);
        }
        self.best = self.best.max(card & self.contenders::<K>());
        self.cards |= card;
        self.pot += K::points(card);
        self
    }
}
