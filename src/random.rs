//! Seeded random numbers, and weighted choice.
//!
//! A seed must give the same deals in every release, so the generator (SplitMix64) is implemented
//! here and does not depend on a library's version.

use std::ops::{Add, Mul};

const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// A stream of random numbers.
///
/// ```
/// use belot::random::Random;
///
/// assert_eq!(Random::new(1, 0).word(), Random::new(1, 0).word());
/// assert_ne!(Random::new(1, 0).word(), Random::new(1, 1).word());
/// assert!(Random::new(1, 0).below(6) < 6);
/// ```
#[derive(Clone, Debug)]
pub struct Random(pub u64);

impl Random {
    /// One of a seed's independent streams. Work that takes a stream for each item gives the same
    /// results however it is shared out.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Self(Self(seed).word() ^ stream).word())
    }

    /// The next 64 bits.
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        let word = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        word ^ (word >> 31)
    }

    /// A number below `bound`, each exactly as likely as the others. `bound` must not be zero.
    pub fn below(&mut self, bound: u64) -> u64 {
        let surplus = bound.wrapping_neg() % bound;
        loop {
            let word = self.word();
            if word >= surplus {
                return word % bound;
            }
        }
    }

    /// A number from 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A random index into `weights`, with a probability proportional to its weight.
    pub fn pick(&mut self, weights: impl Iterator<Item = f64> + Clone) -> usize {
        let mut left = self.fraction() * weights.clone().sum::<f64>();
        let mut picked = 0;
        for (place, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
            picked = place;
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        picked
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

/// A weight. Its default is zero.
pub trait Weight: Copy + Default + PartialOrd + Add<Output = Self> + Mul<Output = Self> {
    /// The identity of multiplication.
    const ONE: Self;

    /// A uniform number from zero up to this one.
    fn below(self, random: &mut Random) -> Self;
}

impl Weight for u64 {
    const ONE: Self = 1;

    fn below(self, random: &mut Random) -> Self {
        random.below(self)
    }
}

impl Weight for f64 {
    const ONE: Self = 1.0;

    fn below(self, random: &mut Random) -> Self {
        random.fraction() * self
    }
}

/// Items, each drawn in proportion to its weight.
///
/// ```
/// use belot::random::{Random, WeightedChoice};
///
/// let mut choice = WeightedChoice::default();
/// choice.add(0_u64, "never");
/// choice.add(3, "always");
/// assert_eq!((choice.total(), choice.draw(&mut Random::new(1, 0))), (3, "always"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct WeightedChoice<W, T> {
    /// Each item with the cumulative weight up to and including its own.
    cumulative: Vec<(W, T)>,
}

impl<W: Weight, T: Copy> WeightedChoice<W, T> {
    /// Adds `item`, unless its weight is zero.
    pub fn add(&mut self, weight: W, item: T) {
        if weight > W::default() {
            self.cumulative.push((self.total() + weight, item));
        }
    }

    /// The sum of the weights.
    pub fn total(&self) -> W {
        self.cumulative.last().map_or(W::default(), |&(sum, _)| sum)
    }

    /// The items that can be drawn, in the order in which they were added.
    pub fn items(&self) -> impl Iterator<Item = T> {
        self.cumulative.iter().map(|&(_, item)| item)
    }

    /// A random item. There must be at least one.
    pub fn draw(&self, random: &mut Random) -> T {
        let number = self.total().below(random);
        let all_but_last = &self.cumulative[..self.cumulative.len() - 1];
        self.cumulative[all_but_last.partition_point(|&(sum, _)| sum <= number)].1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_splitmix64() {
        assert_eq!(Random(0).word(), 0xE220_A839_7B1D_CDAF);
    }

    #[test]
    fn every_order_of_three_is_equally_likely() {
        let mut counts = std::collections::HashMap::new();
        for stream in 0..6000 {
            let mut items = [0, 1, 2];
            Random::new(1, stream).shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
