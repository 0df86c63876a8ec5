//! The search's view of the game at the start of a trick.
//!
//! Everything still to be won goes to one side or the other, which makes one side's *gain* the
//! whole story. A point gained moves the margin by two, so a bonus that may go to nobody counts as
//! a *prize* of half its size, which its side takes if the bonus is scored and the other side
//! takes if it is not.

use super::bits::Bits;
use super::operations::Operations;
use super::payoff::Progress;
use super::place::{Place, Side};
use super::strain::StrainKind;
use super::trick::TrickState;
use super::values::HandValues;
use crate::cpu::Portable;
use crate::game::rules::BELOT;

/// The prize for a belot that may be lost.
pub const HALF_BELOT: i32 = BELOT / 2;

/// The prizes for `belots`, a set of kings with their queens.
#[inline(always)]
pub fn belot_gain(belots: Bits) -> i32 {
    belots.len() as i32 * (HALF_BELOT / 2)
}

/// All that is left to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remaining {
    /// The cards, the last trick and the prizes together.
    pub total: i32,
    /// The kings and queens of belots that may still be lost.
    pub belots: Bits,
    /// The prize for a capot that is still open and could matter.
    pub capot: i32,
    /// The part of the total that a [`super::payoff::Payoff`] has yet to decide.
    pub payoff: i16,
    pub progress: Progress,
}

impl Remaining {
    /// The cards and the last trick, with no bonus.
    pub fn of_cards(total: i32) -> Self {
        Self { total, belots: Bits::NONE, capot: 0, payoff: 0, progress: Progress::default() }
    }
}

/// The position at the start of a trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub hands: [Bits; 4],
    /// The cards of all four hands.
    pub live: Bits,
    /// The whole of each suit that each hand holds.
    pub suits: [Bits; 4],
    /// The suits that each hand can ruff.
    pub ruffs: [Bits; 4],
    /// The highest card left in each suit.
    pub tops: Bits,
    pub values: HandValues,
    pub remaining: Remaining,
}

impl Node {
    pub fn new<K: StrainKind>(hands: [Bits; 4], remaining: Remaining) -> Self {
        let values = HandValues::new(hands.map(|hand| hand.iter().map(K::value)));
        let live = hands.into_iter().fold(Bits::NONE, |live, hand| live | hand);
        Self::with_values::<K>(Portable, hands, live, values, remaining)
    }

    #[inline(always)]
    fn with_values<K: StrainKind>(
        cpu: impl Operations,
        hands: [Bits; 4],
        live: Bits,
        values: HandValues,
        remaining: Remaining,
    ) -> Self {
        let suits = cpu.suits(hands);
        let ruffs = Place::ALL.map(|place| (!suits[place]).when(hands[place].meets(K::RUFFS)));
        Self { hands, live, suits, ruffs, tops: live.highest_of_each(), values, remaining }
    }

    /// The cards of a side's two hands.
    #[inline(always)]
    pub fn side(&self, side: Side) -> Bits {
        self.hands[side as usize] | self.hands[side as usize + 2]
    }

    /// The cards of the two hands that play last.
    #[inline(always)]
    pub fn late_hands(&self) -> Bits {
        self.hands[Place::Third] | self.hands[Place::Fourth]
    }

    /// The second highest card left in each suit.
    #[inline(always)]
    pub fn seconds(&self) -> Bits {
        (self.live - self.tops).highest_of_each()
    }

    /// The hands in the order of play, starting from `first`.
    #[inline(always)]
    pub fn hands_from(&self, first: Place) -> [Bits; 4] {
        [0, 1, 2, 3].map(|turns| self.hands[first.after(turns)])
    }

    #[inline(always)]
    pub fn tricks_left(&self) -> usize {
        self.hands[Place::Leader].len()
    }

    /// The start of the next trick, after a full `trick`.
    #[inline(always)]
    pub fn after<K: StrainKind>(
        &self,
        cpu: impl Operations,
        trick: &TrickState,
        remaining: Remaining,
    ) -> Self {
        let hands = cpu.hands_after(&self.hands, trick.cards, trick.winner);
        Self::with_values::<K>(
            cpu,
            hands,
            self.live - trick.cards,
            cpu.values_after(&self.values, trick.values, trick.winner),
            remaining,
        )
    }
}
