//! The steps of the search that some processors do in one instruction, and their plain forms.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::bits::Bits;
use super::place::Place;
use super::values::{HandValues, TrickValues};
use crate::cpu::Cpu;

/// The steps, in one instruction set.
pub trait Operations: Cpu {
    /// For each card of `among`, lowest first, a bit that says whether it is one of `cards`, which
    /// are all among them. Where a suit's bits start depends only on the lengths of the suits.
    fn extract(self, cards: Bits, among: Bits) -> u32;

    /// The cards of `among` that such a row of bits picks out.
    fn deposit(self, row: u32, among: Bits) -> Bits;

    /// The hands without the cards `played`, starting from the hand at `first`.
    fn hands_after(self, hands: &[Bits; 4], played: Bits, first: Place) -> [Bits; 4];

    /// The values that are left after those `played`, starting from the hand at `first`.
    fn values_after(self, values: &HandValues, played: TrickValues, first: Place) -> HandValues;

    /// The sum of the falls in points from each card of `old` to the same card of `new`, which has
    /// the same shape.
    fn point_loss(self, old: &HandValues, new: &HandValues) -> i32;
}
