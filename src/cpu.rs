//! Choosing code by processor.
//!
//! The search and the networks are compiled once for each instruction set, and one is chosen at
//! run time. All of them give the same results.

/// An instruction set. A value of the type exists only on a processor that has it.
pub trait Cpu: Copy {
    /// The same set without its 512-bit vectors, which slow the other code of some processors.
    type Narrow: Cpu;

    /// See [`Self::Narrow`].
    fn narrow(self) -> Self::Narrow;

    /// Calls `work` in a function of its own, compiled for this instruction set. All that `work`
    /// calls must be inlined to gain from it.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Any processor.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    type Narrow = Self;

    fn narrow(self) -> Self {
        self
    }

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// One of the instruction sets, chosen at run time.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum AnyCpu {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2SlowPext(x86::Avx2<false>),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2<true>),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

/// Evaluates an expression with the [`Cpu`] inside an [`AnyCpu`]. It is compiled once for each.
macro_rules! dispatch {
    ($any:expr, |$cpu:ident| $work:expr) => {
        match $any {
            $crate::cpu::AnyCpu::Portable($cpu) => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::AnyCpu::Avx2SlowPext($cpu) => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::AnyCpu::Avx2($cpu) => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::AnyCpu::Avx512($cpu) => $work,
        }
    };
}
pub(crate) use dispatch;

impl AnyCpu {
    /// Every instruction set that suits this processor, the fastest last.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let others = x86::detect();
        #[cfg(not(target_arch = "x86_64"))]
        let others = [];
        [Self::Portable(Portable)].into_iter().chain(others).collect()
    }

    /// The fastest, unless `BELOT_PORTABLE=1` asks for the portable one.
    pub fn best() -> Self {
        let is_forced = std::env::var_os("BELOT_PORTABLE").is_some_and(|value| value == "1");
        Self::available().pop().filter(|_| !is_forced).unwrap_or(Self::Portable(Portable))
    }

    /// The name that benchmarks report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2SlowPext(_) => "avx2 without pext",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }
}

/// The instruction sets of x86-64.
#[cfg(target_arch = "x86_64")]
pub mod x86 {
    use std::arch::x86_64::__cpuid;

    use super::{AnyCpu, Cpu};

    /// POPCNT, LZCNT, BMI1, BMI2 and AVX2. `PEXT` says whether PEXT and PDEP are fast.
    #[derive(Clone, Copy)]
    pub struct Avx2<const PEXT: bool>(());

    /// All of [`Avx2`], and AVX-512BW.
    #[derive(Clone, Copy)]
    pub struct Avx512(());

    pub(super) fn detect() -> impl Iterator<Item = AnyCpu> {
        let has_avx2 = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2");
        #[allow(unused_unsafe, reason = "newer compilers know that CPUID is safe")]
        // SAFETY: every x86-64 processor has CPUID with these two leaves.
        let (vendor, signature) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
        let has_pext = has_avx2 && !has_slow_pext(vendor.to_le_bytes(), signature);
        let has_avx512 = has_pext && is_x86_feature_detected!("avx512bw");
        [
            has_avx2.then_some(AnyCpu::Avx2SlowPext(Avx2(()))),
            has_pext.then_some(AnyCpu::Avx2(Avx2(()))),
            has_avx512.then_some(AnyCpu::Avx512(Avx512(()))),
        ]
        .into_iter()
        .flatten()
    }

    /// Before Zen 3, AMD's processors take hundreds of cycles for PEXT and PDEP. So do Hygon's,
    /// which are first-generation Zen. `vendor` is the start of the maker's name in CPUID.
    fn has_slow_pext(vendor: [u8; 4], signature: u32) -> bool {
        const ZEN_3: u32 = 0x19;
        let family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
        matches!(&vendor, b"Auth" | b"Hygo") && family < ZEN_3
    }

    impl<const PEXT: bool> Cpu for Avx2<PEXT> {
        type Narrow = Self;

        fn narrow(self) -> Self {
            self
        }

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
    }

    impl Cpu for Avx512 {
        type Narrow = Avx2<true>;

        fn narrow(self) -> Avx2<true> {
            Avx2(())
        }

        #[inline(always)]
        fn enter<R>(self, work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2,avx512bw")]
            #[inline(never)]
            fn enter<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: `self` exists only where `detect` found these features.
            unsafe { enter(work) }
        }
    }

    #[test]
    fn pext_is_slow_on_every_zen_before_the_third() {
        for (name, vendor, signature, is_slow) in [
            ("Zen 1", b"Auth", 0x0080_0F12, true),
            ("Zen 2", b"Auth", 0x0083_0F10, true),
            ("Hygon Dhyana", b"Hygo", 0x0090_0F01, true),
            ("Zen 3", b"Auth", 0x00A0_0F11, false),
            ("Skylake", b"Genu", 0x0005_0654, false),
        ] {
            assert_eq!(has_slow_pext(*vendor, signature), is_slow, "{name}");
        }
    }
}
