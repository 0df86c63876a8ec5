//! The pattern table.

use super::cpu::{Cpu, HandPoints};
use super::node::{Node, prizes};
use super::search::Proof;
use super::slots::{Kind, and_above};

const BUCKET_BITS: u32 = 12;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Entry {
    points: HandPoints,
    shape: u64,
    owners: u64,
    high: u32,
    belots: u32,
    next: u32,
    gain: i16,
    lead: u8,
    capot: bool,
}

pub struct Key {
    owners: u64,
    belots: u32,
    bucket: usize,
}

impl Key {
    #[inline(always)]
    pub fn new<K: Kind>(cpu: impl Cpu, node: &Node) -> Self {
        let [_, second, third, fourth] = node.hands;
        let live = node.live();
        let owners = u64::from(cpu.extract(second | fourth, live)) << 32
            | u64::from(cpu.extract(third | fourth, live));
        let mut belots = 0;
        if K::LOSES_BELOTS {
            for hand in node.hands {
                belots = belots << 8 | cpu.extract(node.belots, hand);
            }
        }
        Self { owners, belots, bucket: bucket_of(node.shape) }
    }
}

fn bucket_of(shape: u64) -> usize {
    (shape.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - BUCKET_BITS)) as usize
}

pub struct Table {
    heads: Box<[u32; 1 << BUCKET_BITS]>,
    entries: Vec<Entry>,
}

impl Table {
    pub fn new() -> Self {
        Self { heads: Box::new([u32::MAX; 1 << BUCKET_BITS]), entries: Vec::new() }
    }

    pub fn clear(&mut self) {
        for entry in self.entries.drain(..) {
            self.heads[bucket_of(entry.shape)] = u32::MAX;
        }
    }

    #[inline(always)]
    pub fn probe<K: Kind>(
        &self,
        cpu: impl Cpu,
        key: &Key,
        node: &Node,
        need: i32,
    ) -> Result<Proof, u32> {
        let mut index = self.heads[key.bucket];
        let mut hint = 0;
        while let Some(entry) = self.entries.get(index as usize) {
            index = entry.next;
            let high = u64::from(entry.high) * 0x1_0000_0001;
            if (entry.shape ^ node.shape) | ((entry.owners ^ key.owners) & high) != 0
                || entry.capot != (node.capot != 0)
            {
                continue;
            }
            let mut gain = i32::from(entry.gain) - cpu.falls(&entry.points, &node.points);
            if K::LOSES_BELOTS {
                let lost = entry.belots & !key.belots;
                gain -= 2 * prizes(lost);
            }
            let bound = if entry.lead != 0 { gain } else { node.total - gain };
            if (bound >= need) == (entry.lead != 0) {
                return Ok(Proof { bound, relevant: cpu.deposit(entry.high, node.live()) });
            }
            if hint == 0 {
                hint = entry.lead;
            }
        }
        Err(cpu.deposit(u32::from(hint), node.hands[0]))
    }

    #[inline(always)]
    pub fn store(&mut self, cpu: impl Cpu, key: &Key, node: &Node, proof: Proof, lead: u32) {
        let gain = if lead != 0 { proof.bound } else { node.total - proof.bound };
        let next = std::mem::replace(&mut self.heads[key.bucket], self.entries.len() as u32);
        self.entries.push(Entry {
            points: node.points,
            shape: node.shape,
            owners: key.owners,
            high: cpu.extract(and_above(proof.relevant), node.live()),
            belots: key.belots,
            next,
            gain: gain as i16,
            lead: cpu.extract(lead, node.hands[0]) as u8,
            capot: node.capot != 0,
        });
    }
}
