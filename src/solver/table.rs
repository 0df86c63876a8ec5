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
use super::cpu::{Cpu, HandPoints};
use super::kind::Kind;
use super::node::{BELOT_PRIZE, Node};
use super::place::Side;
use super::relevance::Proof;

const BUCKET_BITS: u32 = 12;
const END_OF_CHAIN: u32 = u32::MAX;

/// The table starts again when it holds this many entries, 16 MB. Tests fill it all the time.
const CAPACITY: usize = if cfg!(test) { 1 << 10 } else { 1 << 18 };

/// The queens in all trumps. A belot's king is the next card of its hand, so these place both.
const QUEENS: Bits = Bits::of_strength(2);

#[repr(C, align(64))]
struct Entry {
    points: HandPoints,
    shape: u64,
    owners: u64,
    /// Which of the live cards, counted from the lowest, are high.
    high: u32,
    belots: u32,
    next: u32,
    /// What the proving side is sure of.
    gain: i16,
    prover: Side,
    capot_is_open: bool,
}

/// The parts of a position's key that a [`Node`] does not hold ready.
pub struct Key {
    /// The seat of each live card, as two rows of bits.
    owners: u64,
    /// Which cards of each hand make a belot, a byte for each hand.
    belots: u32,
    bucket: usize,
}

impl Key {
    #[inline(always)]
    pub fn new<K: Kind>(cpu: impl Cpu, node: &Node) -> Self {
        let among_live = |cards| u64::from(cpu.extract(cards, node.live()));
        let owners = among_live(node.side(Side::Others)) << 32 | among_live(node.late_hands());
        let mut belots = 0;
        if K::LOSES_BELOTS && !node.stakes.belots.is_empty() {
            for hand in node.hands {
                belots = belots << 8 | cpu.extract(node.stakes.belots & QUEENS, hand);
            }
        }
        Self { owners, belots, bucket: bucket_of(node.shape) }
    }
}

fn bucket_of(shape: u64) -> usize {
    (shape.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - BUCKET_BITS)) as usize
}

pub struct Table {
    newest: Box<[u32; 1 << BUCKET_BITS]>,
    entries: Vec<Entry>,
}

impl Default for Table {
    fn default() -> Self {
        Self { newest: Box::new([END_OF_CHAIN; 1 << BUCKET_BITS]), entries: Vec::new() }
    }
}

impl Table {
    /// Forgets everything, at a cost in proportion to what was stored.
    pub fn clear(&mut self) {
        for entry in self.entries.drain(..) {
            self.newest[bucket_of(entry.shape)] = END_OF_CHAIN;
        }
    }

    /// A stored proof that settles whether the leading side can gain `need`.
    #[inline(always)]
    pub fn look_up<K: Kind>(
        &self,
        cpu: impl Cpu,
        key: &Key,
        node: &Node,
        need: i32,
    ) -> Option<Proof> {
        let mut index = self.newest[key.bucket];
        while let Some(entry) = self.entries.get(index as usize) {
            index = entry.next;
            let high_owners = u64::from(entry.high) << 32 | u64::from(entry.high);
            let differences =
                (entry.shape ^ node.shape) | ((entry.owners ^ key.owners) & high_owners);
            if differences != 0 || entry.capot_is_open != (node.stakes.capot != 0) {
                continue;
            }
            let mut gain = i32::from(entry.gain) - cpu.falls(&entry.points, &node.points);
            if K::LOSES_BELOTS {
                gain -= BELOT_PRIZE * (entry.belots & !key.belots).count_ones() as i32;
            }
            let bound = entry.prover.share(gain, node.stakes.total);
            if (bound >= need) == (entry.prover == Side::Leaders) {
                return Some(Proof { bound, relevant: cpu.deposit(entry.high, node.live()) });
            }
        }
        None
    }

    /// Keeps the proof that answered whether the leading side can gain `need`.
    #[inline(always)]
    pub fn store(&mut self, cpu: impl Cpu, key: &Key, node: &Node, need: i32, proof: Proof) {
        if self.entries.len() == CAPACITY {
            self.clear();
        }
        let prover = if proof.bound >= need { Side::Leaders } else { Side::Others };
        let gain = prover.share(proof.bound, node.stakes.total);
        let next = std::mem::replace(&mut self.newest[key.bucket], self.entries.len() as u32);
        self.entries.push(Entry {
            points: node.points,
            shape: node.shape,
            owners: key.owners,
            high: cpu.extract(proof.relevant.and_above(), node.live()),
            belots: key.belots,
            next,
            gain: gain as i16,
            prover,
            capot_is_open: node.stakes.capot != 0,
        });
    }
}
