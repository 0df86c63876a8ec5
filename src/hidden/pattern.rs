//! The deals that fit hand patterns and the cards played so far.
//!
//! A pattern's wildcards are drawn before the rest of its hand. A deal is therefore as likely as
//! the number of ways to pick each hand's wildcards from it.

use super::by_suits::{Constraints, SuitSampler};
use crate::game::card::{Card, Cards, Suit};
use crate::game::dealing::Patterns;
use crate::game::ledger::History;
use crate::game::position::Hands;
use crate::game::seat::{BySeat, Seat};
use crate::game::strain::Strain;
use crate::random::Random;

/// Counts, lists and draws the deals that fit. There is at least one.
#[derive(Clone, Debug)]
pub struct PatternSampler {
    patterns: Patterns,
    each_once: SuitSampler<u64>,
    weighted: SuitSampler<f64>,
}

impl PatternSampler {
    /// For the deals in which `played` is legal play; `None` if there is none.
    pub fn new(patterns: Patterns, strain: Strain, leader: Seat, played: &[Card]) -> Option<Self> {
        let (mut fixed, mut possible) = (patterns.named, BySeat([Cards::ALL; 4]));
        let (mut history, mut left) = (History::new(strain, leader), Cards::ALL);
        for &card in played {
            let seat = history.turn();
            (left & possible[seat]).contains(card).then_some(())?;
            (fixed[seat], left) = (fixed[seat] | card, left - card);
            possible[seat] -= history.trick().ruled_out_by(card);
            history.push(card);
        }
        let fits = |seat| fixed[seat].len() <= 8 && possible[seat].includes(fixed[seat] & left);
        Seat::ALL.into_iter().all(fits).then_some(())?;

        let constraints = Constraints { fixed, possible, announcements: BySeat::default() };
        let ways = |seat, suit, holding| ways(&patterns, seat, suit, holding);
        Some(Self {
            patterns,
            each_once: SuitSampler::new(&constraints, |seat, suit, holding| {
                ways(seat, suit, holding).min(1).into()
            })?,
            weighted: SuitSampler::new(&constraints, |seat, suit, holding| {
                ways(seat, suit, holding).into()
            })?,
        })
    }

    /// How many deals fit.
    pub fn count(&self) -> u64 {
        self.each_once.total()
    }

    /// Every deal once, in a fixed order.
    pub fn all(&self) -> Vec<Hands> {
        let mut deals = Vec::new();
        self.each_once.list(&mut deals);
        deals
    }

    /// How likely a deal is, beside the others that fit.
    pub fn weight(&self, hands: Hands) -> f64 {
        let of =
            |seat, suit| f64::from(ways(&self.patterns, seat, suit, hands[seat].holding(suit)));
        Seat::ALL.into_iter().flat_map(|seat| Suit::ALL.map(|suit| of(seat, suit))).product()
    }

    /// One of the deals, in proportion to its weight.
    pub fn draw(&self, random: &mut Random) -> Hands {
        self.weighted.draw(random)
    }
}

/// The number of ways to pick a seat's wildcards in a suit from its `holding`.
fn ways(patterns: &Patterns, seat: Seat, suit: Suit, holding: u8) -> u32 {
    let unnamed = (holding & !patterns.named[seat].holding(suit)).count_ones();
    let wildcards = u32::from(patterns.wildcards[seat][suit as usize]);
    (0..wildcards).fold(1, |ways, picked| ways * unnamed.saturating_sub(picked) / (picked + 1))
}
