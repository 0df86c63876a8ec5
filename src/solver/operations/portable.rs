//! The operations in plain arithmetic and small tables.

use std::array::from_fn;

use super::Operations;
use crate::cpu::Portable;
use crate::solver::bits::Bits;
use crate::solver::place::Place;
use crate::solver::values::{HandValues, TrickValues};

const TOP_BITS: u64 = 0x8080_8080_8080_8080;
const BOTTOM_BITS: u64 = TOP_BITS >> 7;

impl Operations for Portable {
    #[inline(always)]
    fn extract(self, cards: Bits, among: Bits) -> u32 {
        let (cards, among) = (cards.0.to_le_bytes(), among.0.to_le_bytes());
        u32::from_le_bytes(from_fn(|suit| {
            TABLES.extracted[TABLES.ternary(cards[suit]) + TABLES.ternary(among[suit])]
        }))
    }

    #[inline(always)]
    fn deposit(self, row: u32, among: Bits) -> Bits {
        let (row, among) = (row.to_le_bytes(), among.0.to_le_bytes());
        let start = |suit: usize| usize::from(TABLES.starts[usize::from(among[suit])]);
        Bits(u32::from_le_bytes(from_fn(|suit| {
            TABLES.deposited[start(suit) + usize::from(row[suit])]
        })))
    }

    #[inline(always)]
    fn hands_after(self, hands: &[Bits; 4], played: Bits, first: Place) -> [Bits; 4] {
        [0, 1, 2, 3].map(|turns| hands[first.after(turns)] - played)
    }

    #[inline(always)]
    fn values_after(self, values: &HandValues, played: TrickValues, first: Place) -> HandValues {
        HandValues([0, 1, 2, 3].map(|turns| {
            let place = first.after(turns);
            let (row, value) = (values.0[place], u64::from(played.bytes().to_le_bytes()[place]));
            // Values are under 128, so a byte's top bit survives from the played value upwards.
            let moves = ((row | TOP_BITS) - value * BOTTOM_BITS) & TOP_BITS;
            row ^ ((row ^ row >> 8) & (moves - (moves >> 7)))
        }))
    }

    #[inline(always)]
    fn point_loss(self, old: &HandValues, new: &HandValues) -> i32 {
        let falls = old.0.iter().zip(new.0).map(|(old, new)| {
            // Values are under 128, so a byte's top bit survives exactly where the points fell.
            let differences = (old | TOP_BITS) - new;
            let fell = differences & TOP_BITS;
            differences & (fell - (fell >> 7))
        });
        // The whole pack is worth less than 256, so the product sums the bytes with no carry.
        (falls.sum::<u64>().wrapping_mul(BOTTOM_BITS) >> 56) as i32
    }
}

/// Both operations on one suit. It has 3^8 pairs of a set and a subset.
struct Tables {
    /// Each byte's bits, read as a number in base three.
    ternaries: [u16; 256],
    /// By the sum of the set's and the subset's ternary numbers.
    extracted: [u8; Self::SIZE],
    /// Where each set's subsets start in `deposited`.
    starts: [u16; 256],
    deposited: [u8; Self::SIZE],
}

impl Tables {
    const SIZE: usize = 3usize.pow(8);

    #[inline(always)]
    const fn ternary(&self, bits: u8) -> usize {
        self.ternaries[bits as usize] as usize
    }
}

static TABLES: Tables = {
    let mut tables =
        Tables { ternaries: [0; _], extracted: [0; _], starts: [0; _], deposited: [0; _] };
    let (mut set, mut start) = (0, 0);
    while set < 256 {
        tables.ternaries[set] = 3 * tables.ternaries[set / 2] + set as u16 % 2;
        tables.starts[set] = start as u16;
        let (among, mut subset, mut row) = (set as u8, 0, 0);
        while row < 1 << among.count_ones() {
            tables.extracted[tables.ternary(among) + tables.ternary(subset)] = row as u8;
            tables.deposited[start + row] = subset;
            (subset, row) = (subset.wrapping_sub(among) & among, row + 1);
        }
        (set, start) = (set + 1, start + row);
    }
    tables
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_operations_match_their_definitions() {
        let mut random = Random::new(1, 0);
        for _ in 0..10_000 {
            let [cards, among] = [(); 2].map(|()| Bits(random.word() as u32));
            let row = Portable.extract(cards & among, among);
            for (suit, row) in Bits::SUITS.into_iter().zip(row.to_le_bytes()) {
                let places = (among & suit).iter().enumerate();
                assert_eq!(
                    row,
                    places.map(|(place, card)| u8::from(cards.meets(card)) << place).sum::<u8>()
                );
            }
            assert_eq!(Portable.deposit(row, among), cards & among);

            let [old, new] = [(); 2]
                .map(|()| HandValues([(); 4].map(|()| random.word() & 0x0703_1303_0307_0303)));
            let bytes = |values: HandValues| values.0.into_iter().flat_map(u64::to_le_bytes);
            let falls = bytes(old).zip(bytes(new)).map(|(old, new)| old.saturating_sub(new));
            assert_eq!(Portable.point_loss(&old, &new), falls.map(i32::from).sum::<i32>());
        }
    }
}
