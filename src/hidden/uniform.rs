//! Deals drawn uniformly from those that fit what a seat knows.

use super::by_suits::{Constraints, SuitSampler};
use crate::game::card::{Card, Cards};
use crate::game::position::{Hands, Refusal, distinct_cards};
use crate::game::seat::{BySeat, Seat};
use crate::random::Random;

/// The most deals that [`UniformSampler::all`] lists. They take 16 bytes each.
pub const MAX_LISTED: u64 = 1 << 25;

/// Counts, draws and lists the deals that fit some constraints. There may be none.
///
/// ```
/// use belot::game::card::{Cards, Suit};
/// use belot::game::seat::{BySeat, Seat};
/// use belot::hidden::uniform::UniformSampler;
/// use belot::random::Random;
///
/// // South has the clubs and East the diamonds. North and West share the other 16 cards.
/// let fixed = BySeat([Suit::Clubs.cards(), Suit::Diamonds.cards(), Cards::NONE, Cards::NONE]);
/// let sampler = UniformSampler::new(fixed, BySeat([Cards::ALL; 4])).unwrap();
/// assert_eq!(sampler.count(), 12_870);
///
/// let deal = sampler.draw(&mut Random::new(1, 0)).unwrap();
/// assert_eq!(deal[Seat::South], Suit::Clubs.cards());
/// assert!(sampler.all().unwrap().contains(&deal));
/// ```
#[derive(Clone, Debug)]
pub struct UniformSampler(Method);

/// The two methods give different deals for one seed, so each must stay in use where it is now.
#[derive(Clone, Debug)]
enum Method {
    ByCards(CardSampler),
    BySuits(Option<SuitSampler<u64>>),
}

impl UniformSampler {
    /// For the deals in which each seat has its `fixed` cards, and otherwise only `possible` ones.
    pub fn new(fixed: Hands, possible: Hands) -> Result<Self, Refusal> {
        CardSampler::new(fixed, possible).map(Method::ByCards).map(Self)
    }

    /// For the deals in which each seat could also have made its announcement.
    pub fn with_announcements(constraints: &Constraints) -> Self {
        // There are fewer than 10^17 deals, so no count can overflow.
        Self(Method::BySuits(SuitSampler::new(constraints, |_, _, _| 1)))
    }

    /// How many deals fit.
    pub fn count(&self) -> u64 {
        match &self.0 {
            Method::ByCards(sampler) => sampler.count(),
            Method::BySuits(sampler) => sampler.as_ref().map_or(0, SuitSampler::total),
        }
    }

    /// One of the deals, each as likely as any other; `None` if there is none.
    pub fn draw(&self, random: &mut Random) -> Option<Hands> {
        match &self.0 {
            Method::ByCards(sampler) => sampler.draw(random),
            Method::BySuits(sampler) => Some(sampler.as_ref()?.draw(random)),
        }
    }

    /// One deal for each of `count` streams of the seed, from `start` on; `None` if none fits.
    pub fn draw_many(&self, seed: u64, start: u64, count: u32) -> Option<Vec<Hands>> {
        let draw = |offset| self.draw(&mut Random::new(seed, start.wrapping_add(offset)));
        (0..u64::from(count)).map(draw).collect()
    }

    /// Every deal once, in a fixed order; `None` if there are more than [`MAX_LISTED`].
    pub fn all(&self) -> Option<Vec<Hands>> {
        let count = Some(self.count()).filter(|&count| count <= MAX_LISTED)?;
        let mut deals = Vec::with_capacity(count as usize);
        match &self.0 {
            Method::ByCards(sampler) => sampler.list(&mut deals),
            Method::BySuits(Some(sampler)) => sampler.list(&mut deals),
            Method::BySuits(None) => {}
        }
        Some(deals)
    }
}

/// Places the open cards one at a time.
///
/// The number of ways to place the rest depends only on the room left in each hand, so one small
/// table counts the deals and numbers them. A draw picks a number and decodes it, with no rejection.
#[derive(Clone, Debug)]
struct CardSampler {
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
    fn new(fixed: Hands, possible: Hands) -> Result<Self, Refusal> {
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
    fn count(&self) -> u64 {
        self.ways[self.ways.len() - 1]
    }

    /// One of the fitting deals, each as likely as any other; `None` if there is none.
    fn draw(&self, random: &mut Random) -> Option<Hands> {
        (self.count() > 0).then(|| self.numbered(random.below(self.count())))
    }

    /// Adds every deal, in the order of their numbers.
    fn list(&self, deals: &mut Vec<Hands>) {
        self.list_from(&self.open, self.fixed, self.room, self.ways.len() - 1, deals);
    }

    fn list_from(
        &self,
        open: &[Card],
        hands: Hands,
        left: BySeat<usize>,
        index: usize,
        deals: &mut Vec<Hands>,
    ) {
        let Some((&card, open)) = open.split_last() else {
            return deals.push(hands);
        };
        for seat in
            Seat::ALL.into_iter().filter(|&seat| self.ways_giving(card, seat, left, index) > 0)
        {
            let (mut hands, mut left) = (hands, left);
            hands[seat] |= card;
            left[seat] -= 1;
            self.list_from(open, hands, left, index - self.stride[seat], deals);
        }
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
