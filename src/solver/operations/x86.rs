//! The operations as single instructions of newer x86-64 processors.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Operations;
use crate::cpu::Portable;
use crate::cpu::x86::Avx2;
use crate::solver::bits::Bits;
use crate::solver::place::Place;
use crate::solver::values::{HandValues, TrickValues};

impl<const PEXT: bool> Operations for Avx2<PEXT> {
    #[inline(always)]
    fn extract(self, cards: Bits, among: Bits) -> u32 {
        if !PEXT {
            return Portable.extract(cards, among);
        }
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u32(cards.0, among.0) }
    }

    #[inline(always)]
    fn deposit(self, row: u32, among: Bits) -> Bits {
        if !PEXT {
            return Portable.deposit(row, among);
        }
        // SAFETY: `self` proves BMI2.
        Bits(unsafe { _pdep_u32(row, among.0) })
    }

    #[inline(always)]
    fn hands_after(self, hands: &[Bits; 4], played: Bits, first: Place) -> [Bits; 4] {
        // SAFETY: `self` proves AVX2, and any 16 bytes are both a vector and four sets.
        unsafe {
            let order = _mm_add_epi32(_mm_setr_epi32(0, 1, 2, 3), _mm_set1_epi32(first as i32));
            let hands = _mm_permutevar_ps(transmute::<[Bits; 4], __m128>(*hands), order);
            transmute(_mm_andnot_si128(_mm_set1_epi32(played.0 as i32), _mm_castps_si128(hands)))
        }
    }

    #[inline(always)]
    fn values_after(self, values: &HandValues, played: TrickValues, first: Place) -> HandValues {
        const EACH_BYTE: i64 = 0x0101_0101_0101_0101;
        // SAFETY: `self` proves AVX2, and any 32 bytes are both a vector and four rows.
        unsafe {
            let rows = transmute::<[u64; 4], __m256i>(values.0);
            let by_row = _mm256_setr_epi64x(0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE);
            let played = _mm256_shuffle_epi8(_mm256_set1_epi32(played.bytes() as i32), by_row);
            let stay = _mm256_cmpgt_epi8(played, rows);
            let rows = _mm256_blendv_epi8(_mm256_srli_epi64::<8>(rows), rows, stay);
            let first = _mm256_set1_epi32(first as i32);
            let order = _mm256_add_epi32(
                _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                _mm256_add_epi32(first, first),
            );
            HandValues(transmute::<__m256i, [u64; 4]>(_mm256_permutevar8x32_epi32(rows, order)))
        }
    }

    #[inline(always)]
    fn point_loss(self, old: &HandValues, new: &HandValues) -> i32 {
        // SAFETY: `self` proves AVX2, and each load reads the 32 bytes of one array.
        unsafe {
            let old = _mm256_loadu_si256(old.0.as_ptr().cast());
            let new = _mm256_loadu_si256(new.0.as_ptr().cast());
            let sums = _mm256_sad_epu8(_mm256_subs_epu8(old, new), _mm256_setzero_si256());
            let sums =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums)))
        }
    }
}
