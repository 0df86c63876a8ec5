//! The few operations that newer x86-64 processors do in one instruction, and their plain forms.
//!
//! The search is compiled once for each [`Cpu`], and one of the two is chosen at run time.

use std::sync::LazyLock;

/// The points of up to eight cards of each hand, one byte for each card.
pub type HandPoints = [u64; 4];

/// An instruction set. A value of the type is the proof that this processor has it.
pub trait Cpu: Copy {
    /// Calls `work` in a function of its own, compiled for this instruction set.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The bits of `bits` under `mask`, packed into the low end.
    fn extract(self, bits: u32, mask: u32) -> u32;

    /// The low bits of `bits`, spread out under `mask`.
    fn deposit(self, bits: u32, mask: u32) -> u32;

    /// The sum of the amounts by which a byte of `new` is less than the same byte of `old`.
    fn falls(self, old: &HandPoints, new: &HandPoints) -> i32;
}

/// Any processor.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    fn extract(self, bits: u32, mask: u32) -> u32 {
        super::slots::each(mask).enumerate().map(|(i, bit)| u32::from(bits & bit != 0) << i).sum()
    }

    fn deposit(self, bits: u32, mask: u32) -> u32 {
        super::slots::each(mask).enumerate().map(|(i, bit)| (bits >> i & 1) * bit).sum()
    }

    fn falls(self, old: &HandPoints, new: &HandPoints) -> i32 {
        let bytes = |points: &HandPoints| points.map(u64::to_le_bytes).into_iter().flatten();
        bytes(old).zip(bytes(new)).map(|(old, new)| i32::from(old.saturating_sub(new))).sum()
    }
}

#[cfg(target_arch = "x86_64")]
pub use x86::Avx2;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Cpu, HandPoints};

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
            present.then_some(Self(()))
        }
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
        fn extract(self, bits: u32, mask: u32) -> u32 {
            // SAFETY: `self` proves BMI2.
            unsafe { _pext_u32(bits, mask) }
        }

        #[inline(always)]
        fn deposit(self, bits: u32, mask: u32) -> u32 {
            // SAFETY: `self` proves BMI2.
            unsafe { _pdep_u32(bits, mask) }
        }

        #[inline(always)]
        fn falls(self, old: &HandPoints, new: &HandPoints) -> i32 {
            // SAFETY: `self` proves AVX2, and each load reads the 32 bytes of one array.
            unsafe {
                let old = _mm256_loadu_si256(old.as_ptr().cast());
                let new = _mm256_loadu_si256(new.as_ptr().cast());
                let sums = _mm256_sad_epu8(_mm256_subs_epu8(old, new), _mm256_setzero_si256());
                let sums = _mm_add_epi32(
                    _mm256_castsi256_si128(sums),
                    _mm256_extracti128_si256::<1>(sums),
                );
                _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums)))
            }
        }
    }
}

/// One of the instruction sets, chosen at run time.
#[derive(Clone, Copy)]
pub enum AnyCpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl AnyCpu {
    /// The fastest that this processor has, unless `BELOT_PORTABLE=1` asks for the plain one.
    pub fn best() -> Self {
        static BEST: LazyLock<AnyCpu> = LazyLock::new(|| {
            if std::env::var_os("BELOT_PORTABLE").is_some_and(|value| value == "1") {
                return AnyCpu::Portable;
            }
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = Avx2::detect() {
                return AnyCpu::Avx2(avx2);
            }
            AnyCpu::Portable
        });
        *BEST
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
        }
    }
}
