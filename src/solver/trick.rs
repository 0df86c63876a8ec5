//! The cards on the table, as the search holds them: the rules of [`crate::game::trick`] in bit
//! arithmetic. The tests hold the two against each other.

use std::hint::select_unpredictable;

use super::bits::Bits;
use super::node::State;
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
    pub fn legal<K: StrainKind>(&self, node: &State, place: Place) -> Bits {
        let hand = node.hands[place];
        if place == Place::Leader {
            return hand;
        }
        let playable = hand.prefer(self.led);
        if !K::HAS_RUFFS {
            return playable.prefer(K::TRUMPS & self.led & self.best.above());
        }
        let partners = if place == Place::Second { Bits::NONE } else { node.hands[place.after(2)] };
        let is_bound = (self.best - partners) | (hand & self.led);
        playable.prefer((K::RUFFS & self.best.above()).when(!is_bound.is_empty()))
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
        self.cards |= card;
        self.values = self.values.with(K::played(place, card));
        self
    }
}
