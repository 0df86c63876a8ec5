//! The few operations that newer x86-64 processors do in one instruction, and their plain forms.
//!
//! The search is compiled once for each [`Cpu`], and one of the two is chosen at run time.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use portable::Portable;

use super::bits::Bits;
use super::faces::{Faces, TrickFaces};
use super::place::Place;

/// What [`Cpu::in_lanes`] makes of two words.
#[derive(Clone, Copy)]
pub enum Operation {
    And,
    Or,
    Without,
    Add,
    Subtract,
    Max,
    /// All ones if they are equal, and else none.
    Equal,
    /// [`Bits::suits`] of the first.
    Suits,
}

/// An instruction set. A value of the type is the proof that this processor has it.
pub trait Cpu: Copy {
    /// Calls `work` in a function of its own, compiled for this instruction set.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// For each card of `among`, lowest first, a bit that says whether it is one of `cards`.
    fn extract(self, cards: Bits, among: Bits) -> u32;

    /// The cards of `among` that such a row of bits picks out.
    fn deposit(self, row: u32, among: Bits) -> Bits;

    /// [`Bits::suits`] of each hand.
    fn suits(self, hands: [Bits; 4]) -> [Bits; 4];

    /// The hands without the cards `played`, starting from the hand at `first`.
    fn hands_after(self, hands: &[Bits; 4], played: Bits, first: Place) -> [Bits; 4];

    /// The faces that are left after those `played`, starting from the hand at `first`.
    fn faces_after(self, faces: &Faces, played: TrickFaces, first: Place) -> Faces;

    /// The suit of every card, in a layout of this instruction set's own. For hands of one size,
    /// it says how long each suit is in each.
    fn shape(self, faces: &Faces) -> u64;

    /// One operation on eight pairs of words.
    fn in_lanes(self, operation: Operation, one: [u32; 8], other: [u32; 8]) -> [u32; 8];

    /// The sum of the falls in points from each card of `old` to the same card of `new`, which has
    /// the same shape.
    fn falls(self, old: &Faces, new: &Faces) -> i32;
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
        match crate::is_portable_forced() {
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
