//! The search's view of the game at the start of a trick.
//!
//! Everything still to be won goes to one side or the other, so the search follows one side's
//! *gain*. A point gained moves the margin by two. A bonus that may go to nobody therefore counts
//! at half its size: its side gains that half if the bonus is scored, and the other side if not.

use std::ops::Deref;

use super::bits::Bits;
use super::by_place::ByPlace;
use super::operations::Operations;
use super::payoff::Progress;
use super::place::{Place, Side};
use super::strain::StrainKind;
use super::trick::TrickState;
use super::values::{HandValues, Shape};
use crate::game::rules::BELOT;

/// The gain from a belot that may be lost.
pub const HALF_BELOT: i32 = BELOT / 2;

/// The gain from `belots`, a set of kings with their queens.
#[inline(always)]
pub fn belot_gain(belots: Bits) -> i32 {
    belots.len() as i32 * (HALF_BELOT / 2)
}

/// All that is left to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remaining {
    /// The cards, the last trick and the half bonuses together.
    pub total: i32,
    /// The kings and queens of belots that may still be lost.
    pub belots: Bits,
    /// Half the bonus for a capot that is still open and could matter.
    pub capot: i16,
    /// The part of the total that a [`super::payoff::Payoff`] has yet to decide.
    pub payoff: i16,
    pub progress: Progress,
}

impl Remaining {
    /// Whether a capot or a payoff is at stake.
    #[inline(always)]
    pub fn has_rare_bonus(self) -> bool {
        self.capot | self.payoff != 0
    }

    /// The cards and the last trick, with no bonus.
    pub fn of_cards(total: i32) -> Self {
        Self { total, belots: Bits::NONE, capot: 0, payoff: 0, progress: Progress::default() }
    }
}

/// The position at the start of a trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub values: HandValues,
    pub hands: [Bits; 4],
    pub shape: Shape,
    /// The cards of all four hands.
    pub live: Bits,
    pub remaining: Remaining,
}

impl State {
    #[inline(always)]
    pub fn new<K: StrainKind>(hands: [Bits; 4], remaining: Remaining) -> Self {
        let values = HandValues::new(hands.map(|hand| hand.iter().map(K::value)));
        let live = hands.into_iter().fold(Bits::NONE, |live, hand| live | hand);
        Self { values, hands, shape: Shape::new(hands.map(|hand| hand.0)), live, remaining }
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

    /// The hands in the order of play, starting from `first`.
    #[inline(always)]
    pub fn hands_from(&self, first: Place) -> [Bits; 4] {
        [0, 1, 2, 3].map(|turns| self.hands[first.after(turns)])
    }

    /// The place that holds `card`.
    #[inline(always)]
    pub fn holder(&self, card: Bits) -> Place {
        let [is_odd, is_late] = [self.side(Side::Others), self.late_hands()]
            .map(|cards| usize::from(card.meets(cards)));
        Place::Leader.after(is_odd + 2 * is_late)
    }

    #[inline(always)]
    pub fn tricks_left(&self) -> usize {
        self.live.len() / 4
    }

    /// The bonuses at stake, as one number.
    #[inline(always)]
    pub fn stage(&self) -> u32 {
        let Remaining { progress, capot, .. } = self.remaining;
        progress.0 << 1 | u32::from(capot != 0)
    }

    /// The start of the next trick, after a full `trick` that `winner` took.
    #[inline(always)]
    pub fn after(
        &self,
        cpu: impl Operations,
        trick: &TrickState,
        winner: Place,
        remaining: Remaining,
    ) -> Self {
        Self {
            values: cpu.values_after(&self.values, trick.values, winner),
            hands: cpu.hands_after(&self.hands, trick.cards, winner),
            shape: self.shape.after(trick.values, winner),
            live: self.live - trick.cards,
            remaining,
        }
    }
}

/// A [`State`] that is being searched, with what the bounds and the move order ask about it.
pub struct Node {
    state: State,
    /// The whole of each suit that each hand holds.
    pub suits: [Bits; 4],
    /// The suits that each hand can ruff.
    pub ruffs: [Bits; 4],
    /// The cards that an opponent of each hand can beat in their suit.
    pub beatable: [Bits; 4],
    /// The suits in which each hand has the highest card.
    pub topped: [Bits; 4],
    /// The suits in which each hand beats both opponents.
    pub mastered: [Bits; 4],
    /// The suits in which each hand's side has the second highest card.
    pub seconded: [Bits; 4],
}

impl Node {
    #[inline(always)]
    pub fn new<K: StrainKind>(state: State) -> Self {
        let hands = ByPlace::new(state.hands);
        let sides = hands | hands.after(2);
        let opponents = sides.after(1);
        let (suits, beatable) = (hands.suits(), opponents.and_below());
        let under_top = (beatable | beatable.after(1)).lowered(1);
        Self {
            state,
            suits: suits.to_array(),
            ruffs: (ByPlace::splat(Bits::ALL) - suits)
                .where_any(hands & ByPlace::splat(K::RUFFS))
                .to_array(),
            beatable: beatable.to_array(),
            topped: hands.outranks(under_top).to_array(),
            mastered: hands.outranks(opponents).to_array(),
            seconded: (sides & under_top).outranks(opponents & under_top).to_array(),
        }
    }
}

impl Deref for Node {
    type Target = State;

    #[inline(always)]
    fn deref(&self) -> &State {
        &self.state
    }
}
