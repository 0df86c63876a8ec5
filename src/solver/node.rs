//! The search's view of the game at the start of a trick.
//!
//! Everything still to be won goes to one side or the other, which makes one side's *gain* the
//! whole story. A point gained moves the margin by two, so a bonus that may go to nobody counts as
//! a *prize* of half its size, which its side takes if the bonus is scored and the other side
//! takes if it is not.

use super::bits::Bits;
use super::cpu::HandPoints;
use super::kind::Kind;
use super::place::{Place, Side};
use crate::game::rules::BELOT;

/// The prize for a belot that may be lost.
pub const BELOT_PRIZE: i32 = BELOT / 2;

/// The prizes for `belots`, a set of kings with their queens.
#[inline(always)]
pub fn prizes(belots: Bits) -> i32 {
    belots.len() as i32 * (BELOT_PRIZE / 2)
}

/// All that is left to win.
#[derive(Clone, Copy, Debug)]
pub struct Stakes {
    /// The cards, the last trick and the prizes together.
    pub total: i32,
    /// The kings and queens of belots that may still be lost.
    pub belots: Bits,
    /// The prize for a capot that is still open and could matter.
    pub capot: i32,
}

/// The position at the start of a trick.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub hands: [Bits; 4],
    /// The points of each hand's cards, lowest bit first.
    pub points: HandPoints,
    /// The length of each suit in each hand, in four bits apiece.
    pub shape: u64,
    pub stakes: Stakes,
}

impl Node {
    pub fn new<K: Kind>(hands: [Bits; 4], stakes: Stakes) -> Self {
        let mut node = Self { hands, points: [0; 4], shape: 0, stakes };
        for place in Place::ALL {
            for (lower_cards, card) in hands[place].iter().enumerate() {
                node.points[place] |= (K::points(card) as u64) << (8 * lower_cards);
                node.shape += shape_of(card, place);
            }
        }
        node
    }

    /// The cards of all four hands.
    #[inline(always)]
    pub fn live(&self) -> Bits {
        self.side(Side::Leaders) | self.side(Side::Others)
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

    /// The place of the hand that holds `card`.
    #[inline(always)]
    pub fn holder(&self, card: Bits) -> Place {
        let (is_late, is_others) =
            (card.meets(self.late_hands()), card.meets(self.side(Side::Others)));
        Place::Leader.after(2 * usize::from(is_late) + usize::from(is_others))
    }

    #[inline(always)]
    pub fn tricks_left(&self) -> usize {
        self.hands[Place::Leader].len()
    }

    /// The start of the next trick, after `winner` has taken the four `cards`.
    #[inline(always)]
    pub fn after(&self, cards: Bits, winner: Place, stakes: Stakes) -> Self {
        let mut next = Self { stakes, ..*self };
        next.shape = self.shape.rotate_right(16 * winner as u32);
        for place in Place::ALL {
            let old_place = winner.after(place as usize);
            let (hand, points) = (self.hands[old_place], self.points[old_place]);
            let card = cards & hand;
            let lower_cards = (1u64 << (8 * (hand & card.below()).len())) - 1;
            next.hands[place] = hand ^ card;
            next.points[place] = (points & lower_cards) | (points >> 8 & !lower_cards);
            next.shape -= shape_of(card, place);
        }
        next
    }
}

#[inline(always)]
fn shape_of(card: Bits, place: Place) -> u64 {
    1 << (16 * place as usize + card.index() / 8 * 4)
}
