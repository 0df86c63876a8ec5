//! What a side takes by playing its masters one after another.
//!
//! One hand plays its top trumps, then its masters in the other suits, then leads a small card to
//! its partner's. The run counts a round only if no card can win it or take the lead away, so it
//! is a line that the side can force.

use super::bits::{
    and_below, highest, highest_of_each, lowest_of_each, strongest, suits_of, weakest, when,
};
use super::kind::Kind;
use super::node::Node;

/// A side's run of sure tricks.
pub struct Run {
    /// In each suit, the cards left to the hand that cashes it.
    cashers: u32,
    /// In each suit, the cards left to that hand's partner.
    helpers: u32,
    opponents: [u32; 2],
    pub tricks: u32,
    /// The cards that lead or follow suit in those tricks.
    pub taken: u32,
    /// The masters that had to outrank a card.
    pub relevant: u32,
}

impl Run {
    /// The longest run that starts from the seat `first`.
    #[inline(always)]
    pub fn new<K: Kind>(node: &Node, first: usize) -> Self {
        let [hand, left, partner, right] = [0, 1, 2, 3].map(|seat| node.hands[(first + seat) % 4]);
        let tops = highest_of_each(node.live());
        let own_suits = suits_of(tops & hand);
        let partners_suits = suits_of(tops & partner) & !K::RUFFS;
        let mut run = Self {
            cashers: hand & own_suits,
            helpers: (partner & (own_suits | K::RUFFS)) | (hand & K::RUFFS & !own_suits),
            opponents: [left, right],
            tricks: 0,
            taken: 0,
            relevant: 0,
        };

        while highest(run.cashers & K::RUFFS) > run.others() & K::RUFFS {
            run.cash(highest(run.cashers));
        }
        // A hand never discards on its own masters, so it keeps any entry that it has.
        let has_entry = hand & partners_suits & run.safe_from_opponents::<K>() != 0;
        run.cashers |= when(has_entry, partner & partners_suits);
        run.helpers |= hand & partners_suits;
        // The order of the suits makes no difference, so all four take their rounds at once.
        loop {
            let safe = run.safe_from_opponents::<K>() & run.safe_from_partner::<K>() & !K::RUFFS;
            let masters = highest_of_each(run.cashers) & !and_below(run.others()) & safe;
            if masters == 0 {
                return run;
            }
            run.cash(masters);
        }
    }

    /// The cards thrown on a run that does not take every trick: the richest that the side of
    /// `first` has left, and the poorest of the opponents'. A hand that discards has no trump.
    #[inline(always)]
    pub fn discards(&self, node: &Node, first: usize) -> u32 {
        let kept = node.tricks_left() as u32 - self.tricks;
        let mut discards = 0;
        for seat in 0..4 {
            let mut hand = node.hands[(first + seat) % 4] & !self.taken;
            while hand.count_ones() > kept {
                let card = if seat % 2 == 0 { strongest(hand) } else { weakest(hand) };
                hand ^= card;
                discards |= card;
            }
        }
        discards
    }

    #[inline(always)]
    fn others(&self) -> u32 {
        self.helpers | self.opponents[0] | self.opponents[1]
    }

    /// The suits that no opponent can ruff.
    #[inline(always)]
    fn safe_from_opponents<K: Kind>(&self) -> u32 {
        let safe_from = |hand: u32| suits_of(hand) | when(hand & K::RUFFS == 0, u32::MAX);
        safe_from(self.opponents[0]) & safe_from(self.opponents[1])
    }

    /// The suits that the casher's partner cannot be left to ruff for want of another card.
    #[inline(always)]
    fn safe_from_partner<K: Kind>(&self) -> u32 {
        suits_of(self.helpers) | when((self.cashers | self.helpers) & K::RUFFS == 0, u32::MAX)
    }

    /// Plays one round of the suit of each of `masters`: our side gives its most, theirs its least.
    #[inline(always)]
    fn cash(&mut self, masters: u32) {
        let [left, right] = self.opponents;
        let followers =
            highest_of_each(self.helpers) | lowest_of_each(left) | lowest_of_each(right);
        let cards = masters | (followers & suits_of(masters));
        self.tricks += masters.count_ones();
        self.taken |= cards;
        self.relevant |= masters & suits_of(followers);
        self.cashers &= !cards;
        self.helpers &= !cards;
        self.opponents = [left & !cards, right & !cards];
    }
}
