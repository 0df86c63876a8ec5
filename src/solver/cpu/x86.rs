//! The operations as single instructions of newer x86-64 processors.

use std::arch::x86_64::*;

use super::{Cpu, HandPoints};
use crate::solver::bits::Bits;

/// An x86-64 processor with POPCNT, LZCNT, BMI1, BMI2 and AVX2.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2");
        (present && !has_slow_bmi2()).then_some(Self(()))
    }
}

/// Before Zen 3, AMD's processors take hundreds of cycles over PEXT and PDEP.
fn has_slow_bmi2() -> bool {
    const ZEN_3: u32 = 0x19;
    #[allow(unused_unsafe, reason = "newer compilers know that CPUID is safe")]
    // SAFETY: every x86-64 processor has CPUID with these two leaves.
    let (vendor, model) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
    let family = (model >> 8 & 0xF) + (model >> 20 & 0xFF);
    vendor.to_le_bytes() == *b"Auth" && family < ZEN_3
}

impl Cpu for Avx2 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        #[inline(never)]
        fn enter<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe { enter(work) }
    }

    #[inline(always)]
    fn extract(self, cards: Bits, among: Bits) -> u32 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u32(cards.0, among.0) }
    }

    #[inline(always)]
    fn deposit(self, row: u32, among: Bits) -> Bits {
        // SAFETY: `self` proves BMI2.
        Bits(unsafe { _pdep_u32(row, among.0) })
    }

    #[inline(always)]
    fn falls(self, old: &HandPoints, new: &HandPoints) -> i32 {
        // SAFETY: `self` proves AVX2, and each load reads the 32 bytes of one array.
        unsafe {
            let old = _mm256_loadu_si256(old.as_ptr().cast());
            let new = _mm256_loadu_si256(new.as_ptr().cast());
            let sums = _mm256_sad_epu8(_mm256_subs_epu8(old, new), _mm256_setzero_si256());
            let sums =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums)))
        }
    }
}
