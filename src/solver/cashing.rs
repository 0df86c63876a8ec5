//! What a side takes by playing its masters one after another.
//!
//! One hand plays its top trumps, then its masters in the other suits, then leads a small card to
//! its partner's. The run counts a round only if no card can win it or take the lead away, so it
//! is a line that the side can force.

use super::bits::Bits;
use super::kind::Kind;
use super::node::Node;
use super::place::Place;

/// A side's run of sure tricks.
pub struct Run {
    /// In each suit, the cards left to the hand that cashes it.
    cashers: Bits,
    /// In each suit, the cards left to that hand's partner.
    helpers: Bits,
    opponents: [Bits; 2],
    pub tricks: usize,
    /// The cards that lead or follow suit in those tricks.
    pub taken: Bits,
    /// The masters that had to outrank a card.
    pub relevant: Bits,
}

impl Run {
    /// The longest run that starts from the hand at `first`.
    #[inline(always)]
    pub fn new<K: Kind>(node: &Node, first: Place) -> Self {
        let [hand, left, partner, right] = node.hands_from(first);
        let tops = node.live().highest_of_each();
        let own_suits = (tops & hand).suits();
        let partners_suits = (tops & partner).suits() - K::RUFFS;
        let mut run = Self {
            cashers: hand & own_suits,
            helpers: (partner & (own_suits | K::RUFFS)) | ((hand & K::RUFFS) - own_suits),
            opponents: [left, right],
            tricks: 0,
            taken: Bits::NONE,
            relevant: Bits::NONE,
        };

        while (run.cashers & K::RUFFS).highest() > run.others() & K::RUFFS {
            run.cash(run.cashers.highest());
        }
        // A hand never discards on its own masters, so it keeps any entry that it has.
        let has_entry = hand.meets(partners_suits & run.safe_from_opponents::<K>());
        run.cashers |= (partner & partners_suits).when(has_entry);
        run.helpers |= hand & partners_suits;
        // The order of the suits makes no difference, so all four take their rounds at once.
        loop {
            let safe = (run.safe_from_opponents::<K>() & run.safe_from_partner::<K>()) - K::RUFFS;
            let masters = (run.cashers.highest_of_each() - run.others().and_below()) & safe;
            if masters.is_empty() {
                return run;
            }
            run.cash(masters);
        }
    }

    /// The cards thrown on a run that does not take every trick: the richest that the side of
    /// `first` has left, and the poorest of the opponents'. A hand that discards has no trump.
    #[inline(always)]
    pub fn discards(&self, node: &Node, first: Place) -> Bits {
        let kept = node.tricks_left() - self.tricks;
        let mut discards = Bits::NONE;
        for turns in 0..4 {
            let mut hand = node.hands[first.after(turns)] - self.taken;
            while hand.len() > kept {
                let card = if turns % 2 == 0 { hand.strongest() } else { hand.weakest() };
                hand ^= card;
                discards |= card;
            }
        }
        discards
    }

    #[inline(always)]
    fn others(&self) -> Bits {
        self.helpers | self.opponents[0] | self.opponents[1]
    }

    /// The suits that no opponent can ruff.
    #[inline(always)]
    fn safe_from_opponents<K: Kind>(&self) -> Bits {
        let safe_from = |hand: Bits| hand.suits() | Bits::ALL.when(!hand.meets(K::RUFFS));
        safe_from(self.opponents[0]) & safe_from(self.opponents[1])
    }

    /// The suits that the casher's partner cannot be left to ruff for want of another card.
    #[inline(always)]
    fn safe_from_partner<K: Kind>(&self) -> Bits {
        self.helpers.suits() | Bits::ALL.when(!(self.cashers | self.helpers).meets(K::RUFFS))
    }

    /// Plays one round of the suit of each of `masters`: our side gives its most, theirs its least.
    #[inline(always)]
    fn cash(&mut self, masters: Bits) {
        let [left, right] = self.opponents;
        let followers =
            self.helpers.highest_of_each() | left.lowest_of_each() | right.lowest_of_each();
        let cards = masters | (followers & masters.suits());
        self.tricks += masters.len();
        self.taken |= cards;
        self.relevant |= masters & followers.suits();
        self.cashers -= cards;
        self.helpers -= cards;
        self.opponents = [left - cards, right - cards];
    }
}
