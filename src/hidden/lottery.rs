//! Drawing one of many items by weight, in whole numbers or in fractions.

use std::ops::{Add, Mul};

use crate::random::Random;

/// A weight. Its default is zero.
pub trait Weight: Copy + Default + PartialOrd + Add<Output = Self> + Mul<Output = Self> {
    /// The weight that changes no product.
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
#[derive(Clone, Debug, Default)]
pub struct Lottery<W, T> {
    /// Each item, after the sum of the weights up to and with its own.
    tickets: Vec<(W, T)>,
}

impl<W: Weight, T: Copy> Lottery<W, T> {
    /// Enters `item`, unless it weighs nothing.
    pub fn add(&mut self, weight: W, item: T) {
        if weight > W::default() {
            self.tickets.push((self.total() + weight, item));
        }
    }

    /// The sum of the weights.
    pub fn total(&self) -> W {
        self.tickets.last().map_or(W::default(), |&(sum, _)| sum)
    }

    /// One of the items, of which there must be some.
    pub fn draw(&self, random: &mut Random) -> T {
        let number = self.total().below(random);
        let all_but_last = &self.tickets[..self.tickets.len() - 1];
        self.tickets[all_but_last.partition_point(|&(sum, _)| sum <= number)].1
    }
}
