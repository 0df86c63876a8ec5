//! The pattern table: proofs, kept so that they serve other positions too.
//!
//! An entry serves every position with the same suit lengths in each hand and the same owners of
//! the high cards (see [`super::relevance`]). Pair the two positions' cards in order, hand by
//! hand, and the same play wins the same tricks in both. So a side that was sure of some gain is
//! still sure of it, less the falls in the points of the paired cards, and less each belot prize
//! that has no counterpart.
//!
//! Entries lie in one vector, a cache line each, and those of a bucket are chained newest first.
//! Keys are compared in full: the hash only chooses the bucket.

use super::bits::Bits;
use super::node::{HALF_BELOT, Node};
use super::operations::Operations;
use super::place::Side;
use super::relevance::Proof;
use super::strain::StrainKind;
use super::values::HandValues;

const BUCKETS: usize = 1 << u16::BITS;
const END_OF_CHAIN: u16 = u16::MAX;

/// So many of a hash's low bits depend on the shape alone.
const SHAPE_BITS: u32 = 12;
const SHAPE_MASK: u16 = (1 << SHAPE_BITS) - 1;

/// The most entries, 4 MB. Tests fill the table all the time.
const CAPACITY: usize = if cfg!(test) { 1 << 10 } else { END_OF_CHAIN as usize };

/// With this many entries the table is *crowded*, and gives up a few matches to stay quick.
const CROWDED: usize = CAPACITY / 16;

/// The queens in all trumps. A belot's king is the next card of its hand, so these place both.
const QUEENS: Bits = Bits::of_strength(2);

#[repr(C, align(64))]
struct Entry {
    values: HandValues,
    shape: u64,
    owners: u64,
    /// Which of the live cards, counted from the lowest, are high.
    high: u32,
    belots: u32,
    hash: u16,
    next: u16,
    /// Twice what the proving side is sure of, plus that side.
    result: u16,
    stage: u16,
}

/// The parts of a position's key that a [`Node`] does not hold ready.
pub struct Key {
    shape: u64,
    /// The seat of each live card, as two rows of bits.
    owners: u64,
    /// Which cards of each hand make a belot, a byte for each hand.
    belots: u32,
    /// The number of tricks left, and whether a capot is at stake.
    stage: u16,
    hash: u16,
}

impl Key {
    /// Only in the first trick can the capot at stake be the other side's.
    pub fn set_capot_side(&mut self, side: Side) {
        self.stage |= (side as u16) << 5;
    }
}

pub struct TranspositionTable {
    newest: Box<[u16; BUCKETS]>,
    entries: Vec<Entry>,
    /// The bits of a hash that choose its bucket: those of the shape, or all in a crowded table.
    mask: u16,
    /// The number of entries at which to make room.
    limit: usize,
    mark: usize,
}

impl Default for TranspositionTable {
    fn default() -> Self {
        Self {
            newest: vec![END_OF_CHAIN; BUCKETS].try_into().expect("the length is right"),
            entries: Vec::new(),
            mask: SHAPE_MASK,
            limit: CROWDED,
            mark: 0,
        }
    }
}

impl TranspositionTable {
    /// Forgets everything, at a cost in proportion to what was stored.
    pub fn clear(&mut self) {
        for entry in self.entries.drain(..) {
            self.newest[usize::from(entry.hash & self.mask)] = END_OF_CHAIN;
        }
        (self.mask, self.limit) = (SHAPE_MASK, CROWDED);
    }

    /// Starts a probe whose proofs hold for it alone.
    pub fn mark(&mut self) {
        self.mark = self.entries.len();
    }

    /// Forgets what was stored since [`Self::mark`].
    pub fn undo(&mut self) {
        for entry in self.entries.drain(self.mark..).rev() {
            self.newest[usize::from(entry.hash & self.mask)] = entry.next;
        }
    }

    /// Whether it holds so many entries that a look-up is slow.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.mask != SHAPE_MASK
    }

    /// Where `node` is looked for and stored.
    #[inline(always)]
    pub fn key<K: StrainKind>(&self, cpu: impl Operations, node: &Node) -> Key {
        let others = node.side(Side::Others);
        let among_live = |cards| u64::from(cpu.extract(cards, node.live));
        let owners = among_live(others) << 32 | among_live(node.late_hands());
        let mut belots = 0;
        if K::LOSES_BELOTS && !node.remaining.belots.is_empty() {
            for hand in node.hands {
                belots = belots << 8 | cpu.extract(node.remaining.belots & QUEENS, hand);
            }
        }
        let stage = node.remaining.progress.0 << 6
            | (node.tricks_left() as u16) << 1
            | u16::from(node.remaining.capot != 0);
        let shape = cpu.shape(&node.values);
        // Most proofs depend on which side has the top card of each suit.
        let tops = (cpu.extract(others, node.tops) as u16) << SHAPE_BITS;
        let mixed = (shape.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as u16;
        let hash = mixed.rotate_left(SHAPE_BITS) ^ tops;
        Key { shape, owners, belots, stage, hash }
    }

    /// A stored proof that settles whether the leading side can gain `need`.
    #[inline(always)]
    pub fn look_up<K: StrainKind>(
        &self,
        cpu: impl Operations,
        key: &Key,
        node: &Node,
        need: i32,
    ) -> Option<Proof> {
        let mut index = self.newest[usize::from(key.hash & self.mask)];
        while let Some(entry) = self.entries.get(index as usize) {
            index = entry.next;
            let high_owners = u64::from(entry.high) << 32 | u64::from(entry.high);
            let differences =
                (entry.shape ^ key.shape) | ((entry.owners ^ key.owners) & high_owners);
            if differences != 0 || entry.stage != key.stage {
                continue;
            }
            let prover = if entry.result & 1 == 0 { Side::Leaders } else { Side::Others };
            let mut gain =
                i32::from(entry.result >> 1) - cpu.point_loss(&entry.values, &node.values);
            if K::LOSES_BELOTS && entry.belots != key.belots {
                if node.remaining.payoff != 0 {
                    continue;
                }
                gain -= HALF_BELOT * (entry.belots & !key.belots).count_ones() as i32;
            }
            let bound = prover.share(gain, node.remaining.total);
            if (bound >= need) == (prover == Side::Leaders) {
                return Some(Proof { bound, relevant: cpu.deposit(entry.high, node.live) });
            }
        }
        None
    }

    /// Keeps the proof that answered whether the leading side can gain `need`.
    #[inline(always)]
    pub fn store(&mut self, cpu: impl Operations, key: &Key, node: &Node, need: i32, proof: Proof) {
        if self.entries.len() == self.limit {
            self.make_room();
        }
        let prover = if proof.bound >= need { Side::Leaders } else { Side::Others };
        let gain = prover.share(proof.bound, node.remaining.total);
        let newest = &mut self.newest[usize::from(key.hash & self.mask)];
        let next = std::mem::replace(newest, self.entries.len() as u16);
        self.entries.push(Entry {
            values: node.values,
            shape: key.shape,
            owners: key.owners,
            high: cpu.extract(proof.relevant.and_above(), node.live),
            belots: key.belots,
            hash: key.hash,
            next,
            result: (gain as u16) << 1 | prover as u16,
            stage: key.stage,
        });
    }

    /// Spreads the entries over all the buckets, or forgets them if the table is full.
    #[cold]
    fn make_room(&mut self) {
        if self.entries.len() == CAPACITY {
            self.entries.clear();
            self.mark = 0;
        }
        (self.mask, self.limit) = (u16::MAX, CAPACITY);
        self.newest.fill(END_OF_CHAIN);
        for (index, entry) in (0..).zip(&mut self.entries) {
            entry.next = std::mem::replace(&mut self.newest[usize::from(entry.hash)], index);
        }
    }
}
