//! Cards that worked where the first choice had failed.
//!
//! A hand that meets the same winning card again, in whatever position, is likely to need the same
//! reply. A killer changes only the order of the search, so a wrong one does no harm.

use super::bits::Bits;
use super::strain::StrainKind;
use super::trick::TrickState;

/// Few enough slots to stay in the fastest cache.
const SLOT_BITS: u32 = 10;

/// A *situation* is a hand together with the best card on the table, if any. Its slot holds what
/// is left of it after the killer, so one word both names the card and recognises the situation.
pub struct Killers {
    slots: [Bits; 1 << SLOT_BITS],
    is_empty: bool,
}

impl Default for Killers {
    fn default() -> Self {
        Self { slots: [Bits::ALL; 1 << SLOT_BITS], is_empty: true }
    }
}

impl Killers {
    pub fn clear(&mut self) {
        if !self.is_empty {
            *self = Self::default();
        }
    }

    /// The card that was kept for `hand` to play to such a trick, if it is one of `cards`.
    #[inline(always)]
    pub fn get<K: StrainKind>(&self, hand: Bits, trick: &TrickState, cards: Bits) -> Option<Bits> {
        let situation = situation::<K>(hand, trick);
        let missing = situation ^ self.slots[slot_of(situation)];
        ((missing - cards).is_empty() && missing.len() == 1).then_some(missing)
    }

    /// Keeps `card` for `hand` to play to such a trick.
    #[inline(always)]
    pub fn keep<K: StrainKind>(&mut self, hand: Bits, trick: &TrickState, card: Bits) {
        let situation = situation::<K>(hand, trick);
        self.slots[slot_of(situation)] = situation - card;
        self.is_empty = false;
    }
}

/// In a suit contract, a hand that follows suit is known by that suit and its trumps alone.
#[inline(always)]
fn situation<K: StrainKind>(hand: Bits, trick: &TrickState) -> Bits {
    let ignored = (!trick.contenders::<K>()).when(K::HAS_RUFFS && hand.meets(trick.led));
    (hand - ignored) | trick.best
}

#[inline(always)]
fn slot_of(situation: Bits) -> usize {
    (situation.0.wrapping_mul(0x9E37_79B9) >> (32 - SLOT_BITS)) as usize
}
