//! The operations in plain arithmetic and small tables.

use super::{LaneOperation, Operations};
use crate::cpu::Portable;
use crate::solver::bits::Bits;
use crate::solver::place::Place;
use crate::solver::values::{HandValues, POINT_BITS, TrickValues};

const TOP_BITS: u64 = 0x8080_8080_8080_8080;
const BOTTOM_BITS: u64 = TOP_BITS >> 7;

impl Operations for Portable {
    #[inline(always)]
    fn extract(self, cards: Bits, among: Bits) -> u32 {
        (0..8).rev().fold(0, |packed, place| {
            let entry = &NIBBLES[nibble(among.0, place)];
            packed << entry.count | u32::from(entry.extracted[nibble(cards.0, place)])
        })
    }

    #[inline(always)]
    fn deposit(self, mut row: u32, among: Bits) -> Bits {
        (0..8).fold(Bits::NONE, |spread, place| {
            let entry = &NIBBLES[nibble(among.0, place)];
            let deposited = u32::from(entry.deposited[nibble(row, 0)]);
            row >>= entry.count;
            spread | Bits(deposited << (4 * place))
        })
    }

    #[inline(always)]
    fn suits(self, hands: [Bits; 4]) -> [Bits; 4] {
        hands.map(Bits::suits)
    }

    #[inline(always)]
    fn hands_after(self, hands: &[Bits; 4], played: Bits, first: Place) -> [Bits; 4] {
        [0, 1, 2, 3].map(|turns| hands[first.after(turns)] - played)
    }

    #[inline(always)]
    fn values_after(self, values: &HandValues, played: TrickValues, first: Place) -> HandValues {
        HandValues([0, 1, 2, 3].map(|turns| {
            let place = first.after(turns);
            let (row, value) = (values.0[place], u64::from(played.0.to_le_bytes()[place]));
            // Values are under 128, so a byte's top bit survives from the played value upwards.
            let moves = ((row | TOP_BITS) - value * BOTTOM_BITS) & TOP_BITS;
            row ^ ((row ^ row >> 8) & (moves - (moves >> 7)))
        }))
    }

    #[inline(always)]
    fn shape(self, values: &HandValues) -> u64 {
        let suits = |row: u64| row >> POINT_BITS & (3 * BOTTOM_BITS);
        values.0.into_iter().fold(0, |shape, row| shape << 2 | suits(row))
    }

    #[inline(always)]
    fn in_lanes(self, operation: LaneOperation, mut one: [u32; 8], other: [u32; 8]) -> [u32; 8] {
        for (a, b) in one.iter_mut().zip(other) {
            *a = match operation {
                LaneOperation::And => *a & b,
                LaneOperation::Or => *a | b,
                LaneOperation::Without => *a & !b,
                LaneOperation::Add => *a + b,
                LaneOperation::Subtract => *a - b,
                LaneOperation::Max => b.max(*a),
                LaneOperation::Equal => Bits::ALL.when(*a == b).0,
                LaneOperation::Suits => Bits(*a).suits().0,
            };
        }
        one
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

/// Both operations under one four-bit mask, for any four bits.
#[derive(Clone, Copy)]
struct Nibble {
    count: u8,
    extracted: [u8; 16],
    deposited: [u8; 16],
}

static NIBBLES: [Nibble; 16] = {
    let mut nibbles = [Nibble { count: 0, extracted: [0; 16], deposited: [0; 16] }; 16];
    let mut mask = 1usize;
    while mask < 16 {
        // Each mask extends the one without its highest bit.
        let top = mask.ilog2();
        let mut entry = nibbles[mask ^ (1 << top)];
        let mut bits = 0;
        while bits < 16 {
            entry.extracted[bits] |= (bits as u8 >> top & 1) << entry.count;
            entry.deposited[bits] |= (bits as u8 >> entry.count & 1) << top;
            bits += 1;
        }
        entry.count += 1;
        nibbles[mask] = entry;
        mask += 1;
    }
    nibbles
};

#[inline(always)]
fn nibble(bits: u32, place: u32) -> usize {
    (bits >> (4 * place) & 0xF) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_operations_match_their_definitions() {
        let mut random = Random::new(1, 0);
        for _ in 0..10_000 {
            let [cards, among] = [(); 2].map(|()| Bits(random.word() as u32));
            let places = among.iter().enumerate();
            let row: u32 = places.map(|(place, card)| u32::from(cards.meets(card)) << place).sum();
            assert_eq!(Portable.extract(cards, among), row);
            assert_eq!(Portable.deposit(row, among), cards & among);

            let [old, new] = [(); 2]
                .map(|()| HandValues([(); 4].map(|()| random.word() & 0x0703_1303_0307_0303)));
            let bytes = |values: HandValues| values.0.into_iter().flat_map(u64::to_le_bytes);
            let falls = bytes(old).zip(bytes(new)).map(|(old, new)| old.saturating_sub(new));
            assert_eq!(Portable.point_loss(&old, &new), falls.map(i32::from).sum::<i32>());
        }
    }
}
