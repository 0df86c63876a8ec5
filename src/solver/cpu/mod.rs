//! The few operations that newer x86-64 processors do in one instruction, and their plain forms.
//!
//! The search is compiled once for each [`Cpu`], and one of the two is chosen at run time.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use portable::Portable;

use super::bits::Bits;

/// The points of up to eight cards of each hand, one byte for each card.
pub type HandPoints = [u64; 4];

/// An instruction set. A value of the type is the proof that this processor has it.
pub trait Cpu: Copy {
    /// Calls `work` in a function of its own, compiled for this instruction set.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// For each card of `among`, lowest first, a bit that says whether it is one of `cards`.
    fn extract(self, cards: Bits, among: Bits) -> u32;

    /// The cards of `among` that such a row of bits picks out.
    fn deposit(self, row: u32, among: Bits) -> Bits;

    /// The sum of the amounts by which a byte of `new` is less than the same byte of `old`.
    fn falls(self, old: &HandPoints, new: &HandPoints) -> i32;
}

/// One of the instruction sets, chosen at run time.
#[derive(Clone, Copy)]
pub enum AnyCpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
}

impl AnyCpu {
    /// The fastest that this processor has, unless `BELOT_PORTABLE=1` asks for the plain one.
    pub fn best() -> Self {
        let is_forced = std::env::var_os("BELOT_PORTABLE").is_some_and(|value| value == "1");
        match is_forced {
            #[cfg(target_arch = "x86_64")]
            false => x86::Avx2::detect().map_or(Self::Portable, Self::Avx2),
            _ => Self::Portable,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
        }
    }
}
