//! Skipping a card because another has failed.
//!
//! Two cards of one hand and suit are *twins* if swapping them changes no trick's winner: both
//! are low in the proof that refuted the first, or no card that could beat just one lies between
//! them. That proof then refutes the second too, give or take their difference in points.

use super::bits::{above, and_above, highest, lowest, suit_of, when};
use super::kind::Kind;
use super::node::Node;
use super::trick::Trick;

/// A card that fell short for the seat that played it.
#[derive(Clone, Copy)]
pub struct Failure {
    pub card: u32,
    /// The cards whose ranks its refutation depends on.
    pub relevant: u32,
    /// Whether the card's side takes this trick in some line of the refutation.
    pub may_win: bool,
    /// Whether the other side does.
    pub may_lose: bool,
}

impl Failure {
    /// The card's twins, among the cards of the seat that played it to `trick`.
    #[inline(always)]
    pub fn twins<K: Kind>(self, node: &Node, trick: &Trick, seat: usize) -> u32 {
        let (card, hand) = (self.card, node.hands[seat]);
        let rivals = (node.live() & !hand & !trick.cards) | trick.best;
        let under_next_rival = lowest(rivals & above(card)).wrapping_sub(1);
        let over_last_rival = !highest(rivals & (card - 1)).saturating_sub(1);
        let twins = ((under_next_rival & over_last_rival) | self.low_twins()) & suit_of(card);
        // A belot moves with its cards, so these are twins only of each other.
        let belots = when(K::LOSES_BELOTS, node.stakes.belots);
        twins & hand & (belots ^ when(card & belots == 0, u32::MAX))
    }

    /// How much better than the card `twin` can do. A richer card can gain only on a trick that
    /// its side takes now, and a poorer one only on a trick that it loses.
    #[inline(always)]
    pub fn edge<K: Kind>(self, twin: u32) -> i32 {
        let extra = K::points(twin) - K::points(self.card);
        (extra * i32::from(self.may_win)).max(-extra * i32::from(self.may_lose)).max(0)
    }

    /// What keeps `twin` a twin.
    #[inline(always)]
    pub fn keeps_twin(self, twin: u32) -> u32 {
        when(twin & self.low_twins() == 0, twin.min(self.card))
    }

    #[inline(always)]
    fn low_twins(self) -> u32 {
        let low = !and_above(self.relevant);
        when(self.card & low != 0, low)
    }
}
