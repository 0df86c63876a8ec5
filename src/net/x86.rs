//! The kernels for x86-64: the portable one's arithmetic, in the instructions made for it.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::kernel::{Kernel, Vector};
use crate::cpu::x86::{Avx2, Avx512};

impl<const PEXT: bool> Kernel for Avx2<PEXT> {
    #[inline(always)]
    fn positives(self, vector: &Vector) -> u64 {
        let mut bits = 0;
        // SAFETY: `self` proves the instructions, and any bits are a register.
        unsafe {
            let halves = transmute::<Vector, [[__m256i; 2]; 2]>(*vector);
            for (half, [low, high]) in halves.into_iter().enumerate() {
                // Packing keeps each sign, but swaps the two middle quarters.
                let bytes = _mm256_permute4x64_epi64(_mm256_packs_epi16(low, high), 0b11_01_10_00);
                let signs = _mm256_movemask_epi8(_mm256_cmpgt_epi8(bytes, _mm256_setzero_si256()));
                bits |= u64::from(signs.cast_unsigned()) << (32 * half);
            }
        }
        bits
    }

    #[inline(always)]
    fn add_multiple(self, sum: Vector, row: &Vector, factor: i16) -> Vector {
        // SAFETY: `self` proves the instructions, and any bits are numbers or registers.
        unsafe {
            let mut sums = transmute::<Vector, [__m256i; 4]>(sum);
            for (sum, weights) in sums.iter_mut().zip(transmute::<Vector, [__m256i; 4]>(*row)) {
                let products = _mm256_mulhrs_epi16(weights, _mm256_set1_epi16(factor));
                *sum = _mm256_adds_epi16(*sum, products);
            }
            transmute::<[__m256i; 4], Vector>(sums)
        }
    }
}

impl Kernel for Avx512 {
    #[inline(always)]
    fn positives(self, vector: &Vector) -> u64 {
        // SAFETY: `self` proves the instructions, and any bits are a register.
        unsafe {
            let [low, high] = transmute::<Vector, [__m512i; 2]>(*vector);
            let low = _mm512_cmpgt_epi16_mask(low, _mm512_setzero_si512());
            let high = _mm512_cmpgt_epi16_mask(high, _mm512_setzero_si512());
            u64::from(low) | u64::from(high) << 32
        }
    }

    #[inline(always)]
    fn add_multiple(self, sum: Vector, row: &Vector, factor: i16) -> Vector {
        // SAFETY: `self` proves the instructions, and any bits are numbers or registers.
        unsafe {
            let mut sums = transmute::<Vector, [__m512i; 2]>(sum);
            for (sum, weights) in sums.iter_mut().zip(transmute::<Vector, [__m512i; 2]>(*row)) {
                let products = _mm512_mulhrs_epi16(weights, _mm512_set1_epi16(factor));
                *sum = _mm512_adds_epi16(*sum, products);
            }
            transmute::<[__m512i; 2], Vector>(sums)
        }
    }
}
