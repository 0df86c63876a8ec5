//! Deals drawn uniformly from those that fit what a seat knows.
//!
//! The open cards are placed one at a time. How many ways there are to place the rest depends only
//! on the room left in each hand, so one small table counts the fitting deals and numbers them. A
//! draw picks a number and reads off its deal: nothing is rejected, however few deals fit.

use crate::game::card::{Card, Cards};
use crate::game::position::{Hands, Refusal, distinct_cards};
use crate::game::seat::{BySeat, Seat};
use crate::random::Random;

/// The whole deals in which each seat has its fixed cards, and otherwise only possible ones.
#[derive(Clone, Debug)]
pub struct CardSampler {
    fixed: Hands,
    possible: Hands,
    /// The cards to place, the last one first.
    open: Vec<Card>,
    /// The room in each hand before any open card is placed.
    room: BySeat<usize>,
    /// What one free place in each hand adds to an index into `ways`.
    stride: BySeat<usize>,
    /// For each amount of room, the ways to fill it with as many of the first open cards.
    ways: Vec<u64>,
}

impl CardSampler {
    /// Counts the deals that fit. There may be none.
    pub fn new(fixed: Hands, possible: Hands) -> Result<Self, Refusal> {
        if fixed.0.iter().any(|hand| hand.len() > 8) {
            return Err(Refusal::UnevenHands);
        }
        let open = (Cards::ALL - distinct_cards(fixed)?).iter().collect();
        let room = BySeat(fixed.0.map(|hand| 8 - hand.len()));
        let states = |seats: usize| room.0[..seats].iter().map(|room| room + 1).product();
        let stride = BySeat(std::array::from_fn(states));

        let mut sampler = Self { fixed, possible, open, room, stride, ways: vec![1] };
        for index in 1..states(4) {
            let left = BySeat(Seat::ALL.map(|seat| index / stride[seat] % (room[seat] + 1)));
            let card = sampler.open[left.0.iter().sum::<usize>() - 1];
            let ways = Seat::ALL.map(|seat| sampler.ways_giving(card, seat, left, index));
            // All deals together number under 10^17, so the sum cannot overflow.
            sampler.ways.push(ways.iter().sum());
        }
        Ok(sampler)
    }

    /// How many deals fit.
    pub fn count(&self) -> u64 {
        self.ways[self.ways.len() - 1]
    }

    /// One of the fitting deals, each as likely as any other; `None` if there is none.
    pub fn draw(&self, random: &mut Random) -> Option<Hands> {
        (self.count() > 0).then(|| self.numbered(random.below(self.count())))
    }

    /// The deal that has `number`, which is below [`Self::count`].
    fn numbered(&self, mut number: u64) -> Hands {
        let (mut hands, mut left, mut index) = (self.fixed, self.room, self.ways.len() - 1);
        for &card in self.open.iter().rev() {
            for seat in Seat::ALL {
                let ways = self.ways_giving(card, seat, left, index);
                if number < ways {
                    hands[seat] |= card;
                    left[seat] -= 1;
                    index -= self.stride[seat];
                    break;
                }
                number -= ways;
            }
        }
        hands
    }

    /// The ways to fill the room `left`, which is at `index`, that give `card` to `seat`.
    fn ways_giving(&self, card: Card, seat: Seat, left: BySeat<usize>, index: usize) -> u64 {
        if left[seat] > 0 && self.possible[seat].contains(card) {
            self.ways[index - self.stride[seat]]
        } else {
            0
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::card::{Suit, set};
    use crate::game::dealing::deal;
    use crate::testing::deals::fitting_deals;

    const ANYTHING: Hands = BySeat([Cards::ALL; 4]);

    #[test]
    fn each_fitting_deal_has_exactly_one_number() {
        for stream in 0..200 {
            let mut random = Random::new(1, stream);
            let fixed = deal(&mut random, Hands::default(), 6).unwrap();
            let possible = BySeat([(); 4].map(|()| Cards((random.word() | random.word()) as u32)));
            let sampler = CardSampler::new(fixed, possible).unwrap();
            let numbered: HashSet<_> = (0..sampler.count()).map(|n| sampler.numbered(n)).collect();
            assert_eq!(numbered.len() as u64, sampler.count());
            assert_eq!(numbered, fitting_deals(fixed, possible));
        }
    }

    #[test]
    fn with_nothing_known_every_deal_counts() {
        let sampler = CardSampler::new(Hands::default(), ANYTHING).unwrap();
        assert_eq!(sampler.count(), 99_561_092_450_391_000);
    }

    #[test]
    fn the_only_fitting_deal_is_drawn_at_once() {
        let suits = BySeat(Suit::ALL.map(Suit::cards));
        let sampler = CardSampler::new(Hands::default(), suits).unwrap();
        assert_eq!(sampler.draw(&mut Random::new(1, 0)), Some(suits));
    }

    #[test]
    fn nothing_is_drawn_when_nothing_fits() {
        let one_card_impossible = BySeat([Cards::ALL - set("7C"); 4]);
        let sampler = CardSampler::new(Hands::default(), one_card_impossible).unwrap();
        assert_eq!((sampler.count(), sampler.draw(&mut Random::new(1, 0))), (0, None));
        assert_eq!(CardSampler::new(ANYTHING, ANYTHING).unwrap_err(), Refusal::UnevenHands);
    }
}
