//! Tests whether a hand could have made an announcement, one suit at a time.
//!
//! A *variant* of an announcement fixes the ranks of its fours. That leaves at most two runs to
//! find, each within one suit. A hand fits if it matches any variant. All variants are tracked at
//! once, with a bit for each, so that no hand is counted twice.

use std::hash::{Hash, Hasher};

use crate::game::announcement::Announcement;
use crate::game::card::{Cards, Suit};
use crate::game::declaration::{FOURS, Kind};

/// The cards and runs that an announcement requires of a hand.
pub struct AnnouncementFilter {
    /// For each variant, the cards that it names: those shown, and the fours.
    variants: Vec<Cards>,
    /// The cards with which a heard run would join a shown one.
    adjoining: Cards,
    /// The least length of each heard run; 0 where there is none.
    runs: [u32; 2],
}

impl AnnouncementFilter {
    pub fn new(announcement: Announcement) -> Self {
        let mut variants = vec![announcement.shown_cards()];
        let mut runs = [0; 2];
        for (kind, run) in announcement.heard().zip(&mut runs) {
            match kind {
                Kind::Tierce => *run = 3,
                Kind::Fifty => *run = 4,
                Kind::Hundred => *run = 5,
                four => variants = with_four(&variants, four),
            }
        }
        let adjoining = (announcement.shown().filter(|shown| !shown.kind().is_four()))
            .flat_map(|run| run.cards().iter())
            .map(|card| (Cards::from(card).0, card.suit()))
            .fold(Cards::NONE, |cards, (bit, suit)| {
                cards | Cards(bit << 1 | bit >> 1) & suit.cards()
            });
        Self { variants, adjoining, runs }
    }

    /// The state for one suit's `holding`, of which `cards` cards are not already counted.
    pub fn progress(&self, suit: Suit, holding: u8, cards: u8) -> FilterState {
        let mut progress = FilterState { cards, ..FilterState::default() };
        for (place, variant) in self.variants.iter().enumerate() {
            let named = variant.holding(suit);
            if holding & named != named {
                continue;
            }
            let free = holding & !named & !self.adjoining.holding(suit);
            let [first, second] = self.runs;
            let has_both =
                has_run(above_run(free, first), second) || has_run(above_run(free, second), first);
            let (has_first, has_second) = (has_run(free, first), has_run(free, second));
            progress.alive |= 1 << place;
            progress.first |= u8::from(has_first) << place;
            progress.second |= u8::from(has_second) << place;
            progress.both |= u8::from(has_first && has_second && has_both) << place;
        }
        progress
    }
}

/// Each way to add a four of `kind` to one of `variants`. There are six at most.
fn with_four(variants: &[Cards], kind: Kind) -> Vec<Cards> {
    let mut longer = Vec::new();
    for (rank, _) in FOURS.into_iter().filter(|&(_, four)| four == kind) {
        for &named in variants.iter().filter(|&&named| (named & rank.cards()).is_empty()) {
            if !longer.contains(&(named | rank.cards())) {
                longer.push(named | rank.cards());
            }
        }
    }
    longer
}

/// The ranks at which `length` cards in a row begin.
fn run_starts(holding: u8, length: u32) -> u8 {
    (0..length).fold(u8::MAX, |starts, step| starts & holding >> step)
}

fn has_run(holding: u8, length: u32) -> bool {
    run_starts(holding, length) != 0
}

/// The ranks above the lowest run of `length`, skipping one rank so that two runs cannot join.
fn above_run(holding: u8, length: u32) -> u8 {
    holding.checked_shr(run_starts(holding, length).trailing_zeros() + length + 1).unwrap_or(0)
}

/// Which requirements some suits of a hand meet. All fields but `cards` have a bit for each
/// variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FilterState {
    cards: u8,
    /// The suits have every card that the variant names in them.
    alive: u8,
    first: u8,
    second: u8,
    /// They have both runs at once.
    both: u8,
}

impl FilterState {
    /// Before any suit, for a hand that is known to have `cards`.
    pub fn start(cards: u8) -> Self {
        Self { cards, alive: u8::MAX, ..Self::default() }
    }

    /// These suits and those of `other` together.
    pub fn and(self, other: Self) -> Self {
        let alive = self.alive & other.alive;
        let one_each = self.first & other.second | self.second & other.first;
        Self {
            cards: self.cards + other.cards,
            alive,
            first: alive & (self.first | other.first),
            second: alive & (self.second | other.second),
            both: alive & (self.both | other.both | one_each),
        }
    }

    /// Whether the hand is already too long, or lacks a card of every variant.
    pub fn is_rejected(self) -> bool {
        self.cards > 8 || self.alive == 0
    }

    /// Whether a hand of only these suits could have made the announcement.
    pub fn is_accepted(self) -> bool {
        self.both != 0
    }
}

impl Hash for FilterState {
    // One word, as hashing is much of the work of building a table.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { cards, alive, first, second, both } = *self;
        hasher.write_u64(u64::from_le_bytes([cards, alive, first, second, both, 0, 0, 0]));
    }
}
