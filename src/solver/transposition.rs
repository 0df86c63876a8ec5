//! The transposition table: proofs, kept so that they serve other positions too.
//!
//! An entry serves every position with the same suit lengths in each hand and the same owners of
//! the high cards (see [`super::relevance`]). Pair the two positions' cards in order, hand by
//! hand, and the same play wins the same tricks in both. So a side that was sure of some gain is
//! still sure of it, less the falls in the points of the paired cards, and less half a belot for
//! each one that has no counterpart.
//!
//! A bucket is a chain of blocks, newest first. A block holds the owners and gains of four
//! entries, which are tested at once. Keys are compared in full: the hash only chooses the bucket.

use std::array::from_fn;
use std::hint::select_unpredictable;

use wide::u32x4;

use super::bits::Bits;
use super::by_place::ByPlace;
use super::node::{HALF_BELOT, State};
use super::operations::Operations;
use super::place::Side;
use super::relevance::Proof;
use super::strain::StrainKind;
use super::values::HandValues;

const BUCKETS: usize = 1 << u16::BITS;

/// The most entries. Tests fill the table all the time.
const CAPACITY: usize = if cfg!(test) { 1 << 10 } else { BUCKETS - 2 };

/// With this many entries, the table starts again as a *large* one. That uses all the buckets and
/// gives up a few matches to keep its chains short.
const SMALL_CAPACITY: usize = CAPACITY / 8;

/// A small table uses so few buckets that they stay in the fastest cache.
const SMALL_BUCKET_BITS: u32 = 11;

/// The number of a block that stays empty, and ends every chain.
const END: u16 = 0;

/// Where a position is looked for and stored.
#[derive(Clone, Copy)]
pub struct Key {
    shape: u64,
    /// [`State::stage`], and what sets a root apart.
    stage: u64,
    /// The seat of each live card, as two rows of bits.
    owners: [u32; 2],
    /// See [`belot_places`].
    belots: u32,
    bucket: u16,
}

#[repr(C, align(64))]
struct Entry {
    values: HandValues,
    shape: u64,
    stage: u64,
    belots: u32,
    bucket: u16,
}

/// Up to four entries, newest first.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Block {
    owners: [u32x4; 2],
    /// Which of the live cards are high, in the layout of the owners.
    high: u32x4,
    /// The lower half is the entry's number. The upper half is what the proving side is sure of,
    /// negated if that is not the leading side. It is zero where there is no entry.
    results: u32x4,
}

impl Block {
    /// A bit for each entry that has these owners of its high cards, and that settles `need` if no
    /// card has lost points.
    #[inline(always)]
    fn candidates(&self, owners: [u32; 2], need: i32, total: i32) -> u32 {
        let [others, late] = [0, 1].map(|row| self.owners[row] ^ u32x4::splat(owners[row]));
        let matches = ((others | late) & self.high).simd_eq(u32x4::splat(0));
        // With this offset the gains that settle nothing run from zero to just under the total.
        let [offset, limit] = [total - need, total].map(|gain| u32x4::splat((gain as u32) << 16));
        (matches & (self.results + offset).simd_ge(limit)).to_bitmask()
    }

    /// The block with a new entry first, and without its last.
    #[inline(always)]
    fn with(&self, owners: [u32; 2], high: u32, result: u32) -> Self {
        let insert = |lanes: u32x4, first| {
            u32x4::new(from_fn(|lane| if lane == 0 { first } else { lanes.as_array()[lane - 1] }))
        };
        Self {
            owners: [0, 1].map(|row| insert(self.owners[row], owners[row])),
            high: insert(self.high, high),
            results: insert(self.results, result),
        }
    }
}

pub struct TranspositionTable {
    /// The newest block of each bucket.
    newest: Box<[u16; BUCKETS]>,
    /// For each block, the next older one in its bucket.
    next: Vec<u16>,
    /// Those from `block_count` on are spare.
    blocks: Vec<Block>,
    block_count: u16,
    entries: Vec<Entry>,
    capacity: usize,
}

impl Default for TranspositionTable {
    fn default() -> Self {
        Self {
            newest: vec![END; BUCKETS].try_into().expect("the length is right"),
            next: vec![END],
            blocks: vec![Block::default()],
            block_count: 1,
            entries: Vec::new(),
            capacity: SMALL_CAPACITY,
        }
    }
}

impl TranspositionTable {
    /// Forgets everything, at a cost in proportion to what was stored.
    #[inline(never)]
    pub fn clear(&mut self, is_large: bool) {
        for entry in self.entries.drain(..) {
            self.newest[usize::from(entry.bucket)] = END;
        }
        self.block_count = 1;
        self.capacity = if is_large { CAPACITY } else { SMALL_CAPACITY };
    }

    /// The key of `state`. `root` is zero for any trick but the first of a search.
    #[inline(always)]
    pub fn key<K: StrainKind>(&self, cpu: impl Operations, state: &State, root: u32) -> Key {
        let owners = [state.side(Side::Others), state.late_hands()];
        let owners = [cpu.extract(owners[0], state.live), cpu.extract(owners[1], state.live)];
        let has_belots = K::LOSES_BELOTS && !state.remaining.belots.is_empty();
        let belots = if has_belots { belot_places(state) } else { 0 };
        let shape = state.shape.0;
        let stage = u64::from(root) << 32 | u64::from(state.stage());

        let hash = (shape ^ stage.rotate_left(24)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bucket = if self.capacity == SMALL_CAPACITY {
            (hash >> (64 - SMALL_BUCKET_BITS)) as u16
        } else {
            // Most proofs depend on which side has the top card of each suit.
            let hands = ByPlace::new(state.hands);
            let sides = hands | hands.after(2);
            (hash >> 48) as u16 ^ sides.outranks(sides.after(1)).first_suits()
        };
        Key { shape, stage, owners, belots, bucket }
    }

    /// A stored proof that settles whether the leading side can gain `need`, which is more than
    /// nothing and no more than all.
    #[inline(always)]
    pub fn look_up<K: StrainKind>(
        &self,
        cpu: impl Operations,
        key: &Key,
        state: &State,
        need: i32,
    ) -> Option<Proof> {
        let total = state.remaining.total;
        let mut number = usize::from(self.newest[usize::from(key.bucket)]);
        // Beyond so many blocks, a search is quicker than reading on.
        for _ in 0..1 << (state.tricks_left() - 1) {
            let block = &self.blocks[number];
            let mut candidates = block.candidates(key.owners, need, total);
            while candidates != 0 {
                let lane = candidates.trailing_zeros() as usize % 4;
                candidates &= candidates - 1;
                let result = block.results.as_array()[lane];
                let (entry, gain) =
                    (&self.entries[usize::from(result as u16)], result as i32 >> 16);
                if (entry.shape != key.shape) | (entry.stage != key.stage) {
                    continue;
                }
                let mut loss = cpu.point_loss(&entry.values, &state.values);
                if K::LOSES_BELOTS && entry.belots != key.belots {
                    if state.remaining.payoff != 0 {
                        continue;
                    }
                    loss += HALF_BELOT * Bits(entry.belots & !key.belots).suits().len() as i32 / 8;
                }
                let prover = if gain > 0 { Side::Leaders } else { Side::Others };
                if gain.abs() - loss >= prover.need(need, total) {
                    let relevant = cpu.deposit(block.high.as_array()[lane], state.live);
                    return Some(Proof { bound: prover.share(gain.abs() - loss, total), relevant });
                }
            }
            number = self.next[number].into();
            if number == usize::from(END) {
                break;
            }
        }
        None
    }

    /// Keeps the proof that answered whether the leading side can gain `need`.
    #[inline(always)]
    pub fn store(
        &mut self,
        cpu: impl Operations,
        key: &Key,
        state: &State,
        need: i32,
        proof: Proof,
    ) {
        if self.entries.len() == self.capacity {
            self.clear(true);
        }
        if self.blocks.len() == usize::from(self.block_count) {
            self.blocks.push(Block::default());
            self.next.push(END);
        }
        let gain = proof.bound - state.remaining.total * i32::from(proof.bound < need);
        let result = (gain as u32) << 16 | self.entries.len() as u32;
        let high = cpu.extract(proof.relevant.and_above() & state.live, state.live);
        let Key { shape, stage, owners, belots, bucket } = *key;
        self.entries.push(Entry { values: state.values, shape, stage, belots, bucket });

        let newest = &mut self.newest[usize::from(bucket)];
        let is_full =
            (*newest == END) | (self.blocks[usize::from(*newest)].results.as_array()[3] != 0);
        let (old, new) = select_unpredictable(is_full, (END, self.block_count), (*newest, *newest));
        self.next[usize::from(self.block_count)] = std::mem::replace(newest, new);
        self.blocks[usize::from(new)] = self.blocks[usize::from(old)].with(owners, high, result);
        self.block_count += u16::from(is_full);
    }
}

/// For each suit with a belot, a bit for the hand that holds it, and one of three for the number of
/// lower cards there. A belot's king is the next card above its queen, so this places both.
#[inline(always)]
fn belot_places(state: &State) -> u32 {
    let queens = state.remaining.belots & Bits::of_strength(2);
    let (mut holders, mut lower) = (0, 0);
    for (place, hand) in state.hands.into_iter().enumerate() {
        let held = (hand & queens).0;
        holders |= held << 2 << place;
        lower |= hand.0 & (held >> 1 | held >> 2);
    }
    let (any, both) = ((lower | lower >> 1) & Bits::of_strength(0).0, lower & lower << 1);
    holders | ((queens.0 >> 2) + any + both)
}
