//! The deals that fit hand patterns and the cards played so far.
//!
//! A pattern's wildcards are drawn before the rest of its hand. A deal is therefore as likely as
//! the number of ways to pick each hand's wildcards from it.

use super::by_suits::{Constraints, SuitSampler};
use crate::game::card::{Card, Cards, Suit};
use crate::game::dealing::Patterns;
use crate::game::inferences::Inferences;
use crate::game::ledger::History;
use crate::game::position::{Hands, Refusal};
use crate::game::seat::{BySeat, Seat};
use crate::game::strain::Strain;
use crate::random::Random;

/// Lists and draws the deals that fit.
#[derive(Clone, Debug)]
pub struct PatternSampler {
    patterns: Patterns,
    constraints: Constraints,
    /// It takes milliseconds to build, and is needed only once a card has been played.
    after_play: Option<SuitSampler<f64>>,
}

impl PatternSampler {
    /// For the deals in which `played` is legal play; `None` if those cards leave no deal.
    pub fn new(patterns: Patterns, strain: Strain, leader: Seat, played: &[Card]) -> Option<Self> {
        let (mut history, mut seen) = (History::new(strain, leader), Inferences::default());
        for &card in played {
            if seen.played().contains(card) {
                return None;
            }
            seen.add(&history, card);
            history.push(card);
        }
        let fixed = BySeat(Seat::ALL.map(|seat| patterns.named[seat] | seen.played_by[seat]));
        let possible = BySeat(seen.ruled_out.0.map(|ruled_out| Cards::ALL - ruled_out));
        let fits = |seat| fixed[seat].len() <= 8 && possible[seat].includes(fixed[seat]);
        Seat::ALL.into_iter().all(fits).then_some(())?;

        let constraints = Constraints { fixed, possible, announcements: BySeat::default() };
        let weight = |seat, suit, holding| ways(&patterns, seat, suit, holding).into();
        let after_play =
            if played.is_empty() { None } else { Some(SuitSampler::new(&constraints, weight)?) };
        Some(Self { patterns, constraints, after_play })
    }

    /// Every deal once, in a fixed order; `None` if there are more than `most`.
    pub fn list(&self, most: u64) -> Option<Vec<Hands>> {
        if self.after_play.is_none() && self.ways_to_fill_hands() > most {
            return None;
        }
        let fits = |seat, suit, holding| ways(&self.patterns, seat, suit, holding).min(1).into();
        let mut deals = Vec::new();
        if let Some(each_once) = SuitSampler::<u64>::new(&self.constraints, fits) {
            if each_once.total() > most {
                return None;
            }
            each_once.list(&mut deals);
        }
        Some(deals)
    }

    /// The ways to deal the places that no pattern fills. Before the play, at least so many fit.
    fn ways_to_fill_hands(&self) -> u64 {
        let (mut ways, mut dealt) = (1_u64, 0);
        for seat in Seat::ALL {
            let wildcards: u64 = self.patterns.wildcards[seat].into_iter().map(u64::from).sum();
            let taken = self.patterns.named[seat].len() as u64 + wildcards;
            for place in 1..=8_u64.saturating_sub(taken) {
                dealt += 1;
                ways = ways * dealt / place;
            }
        }
        ways
    }

    /// How likely a deal is, compared with the others that fit.
    pub fn weight(&self, hands: Hands) -> f64 {
        let of =
            |seat, suit| f64::from(ways(&self.patterns, seat, suit, hands[seat].holding(suit)));
        Seat::ALL.into_iter().flat_map(|seat| Suit::ALL.map(|suit| of(seat, suit))).product()
    }

    /// One deal of a seed's sequence, drawn by its weight. Before the play, the sequence is that of
    /// [`Patterns::numbered_deal`].
    pub fn draw(&self, seed: u64, number: u64) -> Result<Hands, Refusal> {
        match &self.after_play {
            Some(sampler) => Ok(sampler.draw(&mut Random::new(seed, number))),
            None => self.patterns.numbered_deal(seed, number),
        }
    }
}

/// The number of ways to pick a seat's wildcards in a suit from its `holding`.
fn ways(patterns: &Patterns, seat: Seat, suit: Suit, holding: u8) -> u32 {
    let unnamed = (holding & !patterns.named[seat].holding(suit)).count_ones();
    let wildcards = u32::from(patterns.wildcards[seat][suit as usize]);
    (0..wildcards).fold(1, |ways, picked| ways * unnamed.saturating_sub(picked) / (picked + 1))
}
