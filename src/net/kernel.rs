//! A vector times a matrix, which is most of a forward pass, for each instruction set.
//!
//! After a relu most numbers are zero, so only the rows of the others are read.

use crate::cpu::{Cpu, Portable};

/// How many numbers stand for one suit.
pub const WIDTH: usize = 64;
/// The bits by which a product is shifted back, so that it fits where its factors did.
pub const PRODUCT_SHIFT: u32 = 15;

/// One suit's numbers, or one row of weights.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Vector(pub [i16; WIDTH]);

impl Vector {
    /// Nothing but zeros.
    pub const ZERO: Self = Self([0; WIDTH]);

    /// Each number combined with its counterpart in `other`.
    #[inline(always)]
    pub fn with(mut self, other: &Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for (number, &other) in self.0.iter_mut().zip(&other.0) {
            *number = combine(*number, other);
        }
        self
    }
}

/// A row for each number of a vector.
pub type Matrix = [Vector; WIDTH];

/// The steps of a product, in one instruction set.
pub trait Kernel: Cpu {
    /// A bit for each number above zero.
    fn positives(self, vector: &Vector) -> u64;

    /// `sum` plus `row` times a positive `factor`. Each product is rounded, and sums saturate.
    fn add_multiple(self, sum: Vector, row: &Vector, factor: i16) -> Vector;

    /// `sum` plus `vector` times `matrix`, given the vector's [`Self::positives`].
    #[inline(always)]
    fn add_product(
        self,
        mut sum: Vector,
        vector: &Vector,
        mut places: u64,
        matrix: &Matrix,
    ) -> Vector {
        while places != 0 {
            let place = places.trailing_zeros() as usize;
            sum = self.add_multiple(sum, &matrix[place], vector.0[place]);
            places &= places - 1;
        }
        sum
    }
}

impl Kernel for Portable {
    #[inline(always)]
    fn positives(self, vector: &Vector) -> u64 {
        // This factor gathers the lowest bits of eight bytes in the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let flags = vector.0.map(|number| u8::from(number > 0));
        let eights: &[[u8; 8]] = flags.as_chunks().0;
        u64::from_le_bytes(std::array::from_fn(|eight| {
            (u64::from_le_bytes(eights[eight]).wrapping_mul(GATHER) >> 56) as u8
        }))
    }

    #[inline(always)]
    fn add_multiple(self, sum: Vector, row: &Vector, factor: i16) -> Vector {
        sum.with(row, |sum, weight| {
            let product = i32::from(weight) * i32::from(factor) + (1 << (PRODUCT_SHIFT - 1));
            sum.saturating_add((product >> PRODUCT_SHIFT) as i16)
        })
    }
}
