//! What a side takes by playing its masters one after another.
//!
//! One hand plays its top trumps, then its masters in the other suits, then leads a small card to
//! its partner's. The run counts a round only if no card can win it or take the lead away, so it
//! is a line that the side can force.

use std::hint::select_unpredictable;

use super::bits::Bits;
use super::node::Node;
use super::place::Place;
use super::strain::StrainKind;

/// A side's run of sure tricks.
pub struct CashOut {
    /// The hand that starts it.
    pub first: Place,
    pub tricks: usize,
    /// The cards that win those tricks or follow suit in them.
    pub taken: Bits,
    /// The masters that had to outrank a card.
    pub relevant: Bits,
}

impl CashOut {
    /// A run that is about to start from the hand at `first`.
    #[inline(always)]
    pub fn new(first: Place) -> Self {
        Self { first, tricks: 0, taken: Bits::NONE, relevant: Bits::NONE }
    }

    /// The run after its first hand has ruffed a lead of `suit`, which no other hand can ruff.
    #[inline(always)]
    pub fn after_ruff<K: StrainKind>(node: &Node, first: Place, suit: Bits) -> Self {
        let hands @ [hand, ..] = node.hands_from(first);
        let taken = (hand & K::RUFFS).lowest() | followers(suit, hands);
        Self { first, tricks: 1, taken, relevant: Bits::NONE }
    }

    /// Goes on for as long as it can.
    #[inline(always)]
    pub fn extend<K: StrainKind>(&mut self, node: &Node) {
        let hands @ [hand, left, partner, right] = node.hands_from(self.first);
        self.cash(node.live & K::RUFFS, hands, Bits::NONE);

        let trumps = K::RUFFS - self.taken;
        let ruffed_by =
            |turns, hand: Bits| node.ruffs[self.first.after(turns)].when(hand.meets(trumps));
        let [own, partners] = [0, 2].map(|turns| node.topped[self.first.after(turns)] - K::RUFFS);
        // A hand never discards on its own masters, so it keeps any entry that it has.
        let has_entry = partners.meets(hand - ruffed_by(1, left) - ruffed_by(3, right));
        for lowest in ((own | partners.when(has_entry)) & Bits::of_strength(0)).iter() {
            let (casher, helper) =
                select_unpredictable(lowest.meets(own), (hand, partner), (partner, hand));
            self.cash(node.live & Bits(lowest.0 * 0xFF), [casher, left, helper, right], trumps);
        }
    }

    /// How many cards are thrown on the run.
    #[inline(always)]
    pub fn discard_count(&self) -> usize {
        4 * self.tricks - self.taken.len()
    }

    /// The cards thrown on a run that does not take every trick: the richest that its side has
    /// left, and the poorest of the opponents'. A hand that discards has no trump.
    #[inline(always)]
    pub fn discards(&self, node: &Node) -> Bits {
        let kept = node.tricks_left() - self.tricks;
        let mut hands = node.hands_from(self.first).map(|hand| hand - self.taken);
        let before = hands.into_iter().fold(Bits::NONE, |all, hand| all | hand);
        // All four hands throw a card in each round, which saves mispredicted branches.
        loop {
            let mut has_more = false;
            for (turns, hand) in hands.iter_mut().enumerate() {
                let card = if turns % 2 == 0 { hand.strongest() } else { hand.weakest() };
                has_more |= hand.len() > kept + 1;
                *hand -= card.when(hand.len() > kept);
            }
            if !has_more {
                return hands.into_iter().fold(before, |discards, hand| discards - hand);
            }
        }
    }

    /// Plays rounds of one `suit` while the first of `hands` has its top card, and no other could
    /// play one of `trumps` to it.
    #[inline(always)]
    fn cash(&mut self, suit: Bits, hands: [Bits; 4], trumps: Bits) {
        let [casher, left, helper, right] = hands;
        loop {
            let suit = suit - self.taken;
            let master = suit.highest();
            let danger = |hand: Bits| (hand & trumps).when(!hand.meets(suit));
            if !master
                .meets(casher.when((danger(left) | danger(helper) | danger(right)).is_empty()))
            {
                return;
            }
            let followers = followers(suit, hands);
            self.tricks += 1;
            self.taken |= master | followers;
            self.relevant |= master.when(!followers.is_empty());
        }
    }
}

/// The cards of `suit` that fall to a trick of the first of `hands`. Its partner gives its most,
/// and the opponents their least.
#[inline(always)]
fn followers(suit: Bits, [_, left, partner, right]: [Bits; 4]) -> Bits {
    (suit & partner).highest() | (suit & left).lowest() | (suit & right).lowest()
}
