//! The search's view of the game at the start of a trick.
//!
//! Seats are counted from the leader, so seats 0 and 2 are the leading side. Everything still to
//! be won goes to one side or the other, which makes one side's *gain* the whole story. A point
//! gained moves the margin by two, so a bonus that may go to nobody counts as a *prize* of half
//! its size, which its side takes if the bonus is scored and the other side takes if it is not.

use super::bits::each;
use super::cpu::HandPoints;
use super::kind::Kind;
use crate::game::rules::BELOT;

/// The prize for a belot that may be lost.
pub const BELOT_PRIZE: i32 = BELOT / 2;

/// The prizes for `belots`, a set of kings with their queens.
#[inline(always)]
pub fn prizes(belots: u32) -> i32 {
    belots.count_ones() as i32 * (BELOT_PRIZE / 2)
}

/// All that is left to win.
#[derive(Clone, Copy, Debug)]
pub struct Stakes {
    /// The cards, the last trick and the prizes together.
    pub total: i32,
    /// The kings and queens of belots that may still be lost.
    pub belots: u32,
    /// The prize for a capot that is still open and could matter.
    pub capot: i32,
}

/// The position at the start of a trick.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub hands: [u32; 4],
    /// The points of each hand's cards, lowest bit first.
    pub points: HandPoints,
    /// The length of each suit in each hand, in four bits apiece.
    pub shape: u64,
    pub stakes: Stakes,
}

impl Node {
    pub fn new<K: Kind>(hands: [u32; 4], stakes: Stakes) -> Self {
        let mut node = Self { hands, points: [0; 4], shape: 0, stakes };
        for (seat, hand) in hands.into_iter().enumerate() {
            for (place, card) in each(hand).enumerate() {
                node.points[seat] |= (K::points(card) as u64) << (8 * place);
                node.shape += shape_of(card, seat);
            }
        }
        node
    }

    /// The cards of all four hands.
    #[inline(always)]
    pub fn live(&self) -> u32 {
        self.side(0) | self.side(1)
    }

    /// The cards of a seat and its partner.
    #[inline(always)]
    pub fn side(&self, seat: usize) -> u32 {
        self.hands[seat % 2] | self.hands[seat % 2 + 2]
    }

    /// The seat that holds `card`.
    #[inline(always)]
    pub fn holder(&self, card: u32) -> usize {
        let is_late = card & (self.hands[2] | self.hands[3]) != 0;
        2 * usize::from(is_late) + usize::from(card & self.side(1) != 0)
    }

    #[inline(always)]
    pub fn tricks_left(&self) -> usize {
        self.hands[0].count_ones() as usize
    }

    /// The start of the next trick, after `winner` has taken the four `cards`.
    #[inline(always)]
    pub fn after(&self, cards: u32, winner: usize, stakes: Stakes) -> Self {
        let mut next = Self { hands: [0; 4], points: [0; 4], shape: self.shape, stakes };
        for (seat, hand) in self.hands.into_iter().enumerate() {
            let card = cards & hand;
            let lower_cards = (1u64 << (8 * (hand & (card - 1)).count_ones())) - 1;
            let points = self.points[seat];
            let new_seat = seat.wrapping_sub(winner) % 4;
            next.hands[new_seat] = hand ^ card;
            next.points[new_seat] = (points & lower_cards) | (points >> 8 & !lower_cards);
            next.shape -= shape_of(card, seat);
        }
        next.shape = next.shape.rotate_right(16 * winner as u32);
        next
    }
}

#[inline(always)]
fn shape_of(card: u32, seat: usize) -> u64 {
    1 << (16 * seat as u32 + card.trailing_zeros() / 8 * 4)
}
