//! The cards on the table, as the search holds them: the rules of [`crate::game::trick`] in bit
//! arithmetic. The tests hold the two against each other.

use std::hint::select_unpredictable;

use super::bits::Bits;
use super::node::Node;
use super::place::Place;
use super::strain::StrainKind;
use super::values::TrickValues;

#[derive(Clone, Copy, Debug, Default)]
pub struct TrickState {
    pub cards: Bits,
    /// The whole of the suit led.
    pub led: Bits,
    /// The card that is winning.
    pub best: Bits,
    /// The place that played it.
    pub winner: Place,
    pub values: TrickValues,
}

impl TrickState {
    /// The card points on the table.
    #[inline(always)]
    pub fn pot(&self) -> i32 {
        self.values.points()
    }

    /// The cards that can win this trick at all.
    #[inline(always)]
    pub fn contenders<K: StrainKind>(&self) -> Bits {
        self.led | K::RUFFS
    }

    /// The cards that may be played from `place`.
    #[inline(always)]
    pub fn legal<K: StrainKind>(&self, node: &Node, place: Place) -> Bits {
        let hand = node.hands[place];
        if place == Place::Leader {
            return hand;
        }
        let following = hand & self.led;
        if !following.is_empty() {
            return following.prefer(K::TRUMPS & self.best.above());
        }
        let partner_wins = place != Place::Second && self.winner == place.after(2);
        hand.prefer((K::RUFFS & self.best.above()).when(!partner_wins))
    }

    /// The table after `card` is played from `place`.
    #[inline(always)]
    pub fn with<K: StrainKind>(mut self, place: Place, card: Bits) -> Self {
        if place == Place::Leader {
            self.led = card.suit();
        }
        let contender = card & self.contenders::<K>();
        let wins = place == Place::Leader || contender > self.best;
        self.best = select_unpredictable(wins, card, self.best);
        self.winner = select_unpredictable(wins, place, self.winner);
        self.cards |= card;
        self.values = self.values.with(place, K::value(card));
        self
    }
}
