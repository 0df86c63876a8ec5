//! The cards on the table, as the search holds them: the rules of [`crate::game::trick`] in bit
//! arithmetic. The tests hold the two against each other.

use super::bits::Bits;
use super::kind::Kind;
use super::node::Node;
use super::place::Place;

#[derive(Clone, Copy, Debug, Default)]
pub struct Trick {
    pub cards: Bits,
    /// The whole of the suit led.
    pub led: Bits,
    /// The card that is winning.
    pub best: Bits,
    /// The card points on the table.
    pub pot: i32,
}

impl Trick {
    /// The cards that can win this trick at all.
    #[inline(always)]
    pub fn contenders<K: Kind>(&self) -> Bits {
        self.led | K::RUFFS
    }

    /// The cards that may be played from `place`.
    #[inline(always)]
    pub fn legal<K: Kind>(&self, node: &Node, place: Place) -> Bits {
        let hand = node.hands[place];
        if place == Place::Leader {
            return hand;
        }
        let following = hand & self.led;
        let must_ruff = following.is_empty() & !self.best.meets(node.side(place.side()));
        let obliged = (following & K::TRUMPS) | K::RUFFS.when(must_ruff);
        hand.prefer(self.led).prefer(obliged & self.best.above())
    }

    /// The table after `card` is played from `place`.
    #[inline(always)]
    pub fn with<K: Kind>(mut self, place: Place, card: Bits) -> Self {
        if place == Place::Leader {
            self.led = card.suit();
        }
        self.best = self.best.max(card & self.contenders::<K>());
        self.cards |= card;
        self.pot += K::points(card);
        self
    }
}
