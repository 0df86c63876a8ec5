//! The search's view of the game: the start of a trick, and the cards on the table.
//!
//! Seats are counted from the leader, so seats 0 and 2 are the leading side. Everything still to
//! be won is shared between the two sides, which makes one side's gain the whole story.

use super::cpu::HandPoints;
use super::slots::{Kind, above, each, suit_of, when};
use crate::rules::BELOT;

/// A belot that may be lost is a prize: its holder takes it by announcing, the others otherwise.
/// A point that changes sides moves the margin by two, so the prize is half the belot.
pub const BELOT_PRIZE: i32 = BELOT / 2;

/// The position at the start of a trick.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub hands: [u32; 4],
    /// The points of each hand's cards, lowest slot first.
    pub points: HandPoints,
    /// The length of each suit in each hand, in four bits.
    pub shape: u64,
    /// All that is left to win: cards, the last trick and prizes.
    pub total: i32,
    /// The kings and queens of belots that may still be lost.
    pub belots: u32,
    /// The prize for a capot by the leading side, which the first other winner of a trick takes.
    pub capot: i32,
}

impl Node {
    pub fn new<K: Kind>(hands: [u32; 4], belots: u32, last_trick: i32, capot: i32) -> Self {
        let mut node = Self { hands, points: [0; 4], shape: 0, total: 0, belots, capot };
        for (seat, hand) in hands.into_iter().enumerate() {
            for (place, card) in each(hand).enumerate() {
                node.points[seat] |= (K::points(card) as u64) << (8 * place);
                node.shape += shape_unit(seat, card);
                node.total += K::points(card);
            }
        }
        node.total += last_trick + capot + prizes(belots);
        node
    }

    #[inline(always)]
    pub fn live(&self) -> u32 {
        self.hands[0] | self.hands[1] | self.hands[2] | self.hands[3]
    }

    #[inline(always)]
    pub fn tricks_left(&self) -> u32 {
        self.hands[0].count_ones()
    }

    /// The start of the trick after `trick`, with `total` left to win.
    #[inline(always)]
    pub fn after(&self, trick: &Trick, total: i32, capot: i32) -> Self {
        let mut next = Self { total, belots: trick.belots, capot, ..*self };
        for seat in 0..4 {
            let card = trick.cards & self.hands[seat];
            let place = (self.hands[seat] & (card - 1)).count_ones();
            let lower = (1u64 << (8 * place)) - 1;
            let new_seat = seat.wrapping_sub(trick.winner) % 4;
            next.hands[new_seat] = self.hands[seat] ^ card;
            next.points[new_seat] = self.points[seat] & lower | self.points[seat] >> 8 & !lower;
            next.shape -= shape_unit(seat, card);
        }
        next.shape = next.shape.rotate_right(16 * trick.winner as u32);
        next
    }
}

#[inline(always)]
fn shape_unit(seat: usize, card: u32) -> u64 {
    1 << (16 * seat as u32 + card.trailing_zeros() / 8 * 4)
}

/// The prizes of the belots that `belots` holds both cards of.
#[inline(always)]
pub fn prizes(belots: u32) -> i32 {
    belots.count_ones() as i32 * (BELOT_PRIZE / 2)
}

/// The cards on the table.
#[derive(Clone, Copy, Debug)]
pub struct Trick {
    pub cards: u32,
    /// The slots of the suit led.
    pub led: u32,
    /// The card that is winning, and its seat.
    pub best: u32,
    pub winner: usize,
    /// The card points on the table.
    pub pot: i32,
    /// The belots still undecided.
    pub belots: u32,
    /// The belot prizes that the leading side took in this trick.
    pub leaders_prizes: i32,
}

impl Trick {
    #[inline(always)]
    pub fn empty(node: &Node) -> Self {
        Self {
            cards: 0,
            led: 0,
            best: 0,
            winner: 0,
            pot: 0,
            belots: node.belots,
            leaders_prizes: 0,
        }
    }

    /// The slots that would take the trick from its best card.
    #[inline(always)]
    pub fn beaters<K: Kind>(&self) -> u32 {
        (self.led | K::RUFFS) & above(self.best)
    }

    #[inline(always)]
    pub fn is_winning(&self, seat: usize) -> bool {
        (self.winner ^ seat) & 1 == 0
    }

    /// The cards that `seat`, which is not the leader, may play from `hand`.
    #[inline(always)]
    pub fn legal<K: Kind>(&self, seat: usize, hand: u32) -> u32 {
        let following = hand & self.led;
        let (choice, must_beat_with) = if following != 0 {
            (following, following & K::TRUMPS)
        } else {
            (hand, when(!self.is_winning(seat), hand & K::RUFFS))
        };
        let beating = must_beat_with & above(self.best);
        if beating != 0 { beating } else { choice }
    }

    /// The table after `seat` plays `card`.
    #[inline(always)]
    pub fn with<K: Kind>(mut self, seat: usize, card: u32) -> Self {
        if seat == 0 {
            (self.led, self.best) = (suit_of(card), card);
        } else if card & self.beaters::<K>() != 0 {
            (self.best, self.winner) = (card, seat);
        }
        self.cards |= card;
        self.pot += K::points(card);
        if K::LOSES_BELOTS && card & self.belots != 0 {
            self.belots &= !suit_of(card);
            let announced = card & self.led != 0;
            self.leaders_prizes += BELOT_PRIZE * i32::from(announced == seat.is_multiple_of(2));
        }
        self
    }
}
