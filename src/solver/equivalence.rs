//! Skipping a card because another has failed.
//!
//! Two cards of one hand and suit are *equivalent* if swapping them changes no trick's winner: both
//! are low in the proof that refuted the first, or no card that could beat just one lies between
//! them. That proof then refutes the second too, give or take their difference in points.

use super::bits::Bits;
use super::node::Node;
use super::place::{Place, Side, Sides};
use super::strain::StrainKind;
use super::trick::TrickState;

/// A card that fell short for the seat that played it.
#[derive(Clone, Copy)]
pub struct Refutation {
    card: Bits,
    /// The cards whose ranks its refutation depends on.
    relevant: Bits,
    /// Whether the card's side takes this trick in some line of the refutation.
    may_win: bool,
    /// Whether the other side does.
    may_lose: bool,
}

impl Refutation {
    /// The refutation of a card of `side`, in whose refutation `winners` take this trick.
    #[inline(always)]
    pub fn new(card: Bits, side: Side, relevant: Bits, winners: Sides) -> Self {
        Self {
            card,
            relevant,
            may_win: winners.contains(side),
            may_lose: winners.contains(side.other()),
        }
    }

    /// The card's equivalents, in the hand at `place` that played it to `trick`.
    #[inline(always)]
    pub fn equivalents<K: StrainKind>(self, node: &Node, trick: &TrickState, place: Place) -> Bits {
        let (card, hand) = (self.card, node.hands[place]);
        let rivals = (node.live - hand - trick.cards) | trick.best;
        let equivalents = (card.between(rivals) | self.low_equivalents()) & card.suit();
        // A belot moves with its cards, so these are equivalent only to each other.
        let belots = node.remaining.belots.when(K::LOSES_BELOTS);
        equivalents & hand & (belots ^ Bits::ALL.when(!card.meets(belots)))
    }

    /// The cards of its suit whose [`Self::advantage`] would be less than `slack`.
    #[inline(always)]
    pub fn within<K: StrainKind>(self, slack: i32) -> Bits {
        let points = K::points(self.card);
        let too_rich = (!K::poorer_than(points + slack)).when(self.may_win);
        !(too_rich | K::poorer_than(points - slack + 1).when(self.may_lose))
    }

    /// How much better than the card any of its `equivalents` can do. A richer card can gain only
    /// on a trick that its side takes now, and a poorer one only on a trick that it loses.
    #[inline(always)]
    pub fn advantage<K: StrainKind>(self, equivalents: Bits) -> i32 {
        let richest = (self.card | equivalents.when(self.may_win)).highest();
        let poorest = (self.card | equivalents.when(self.may_lose)).lowest();
        (K::points(richest) - K::points(self.card)).max(K::points(self.card) - K::points(poorest))
    }

    /// What keeps some `equivalents` so.
    #[inline(always)]
    pub fn keeps_equivalent(self, equivalents: Bits) -> Bits {
        let by_rank = equivalents - self.low_equivalents();
        by_rank | self.card.when(!by_rank.is_empty())
    }

    #[inline(always)]
    fn low_equivalents(self) -> Bits {
        let low = !self.relevant.and_above();
        low.when(self.card.meets(low))
    }
}
