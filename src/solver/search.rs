//! The yes-or-no search: can the leading side gain at least `need` from here?

use std::marker::PhantomData;

use super::cpu::Cpu;
use super::node::{Node, Trick, prizes};
use super::slots::{Kind, above, and_above, each, highest, lowest, suit_of, when};
use super::table::{Key, Table};
use super::{order, relevance};

/// An answer, and the cards whose ranks it depends on.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    /// A lower bound on the leading side's gain if that is `need` or more, else an upper bound.
    pub bound: i32,
    pub relevant: u32,
}

#[derive(Clone, Copy)]
struct Reply {
    bound: i32,
    relevant: u32,
    /// Bit 0: the leading side takes this trick in some line of the proof. Bit 1: the others do.
    takers: u32,
}

pub struct Frame<'a> {
    pub node: &'a Node,
    pub need: i32,
    pub allowed: [u32; 4],
    pub capot_side: usize,
    pub hint: u32,
    pub chosen: [u32; 4],
}

pub struct Search<'a, K, C> {
    pub cpu: C,
    pub table: &'a mut Table,
    pub nodes: u64,
    pub kind: PhantomData<K>,
}

impl<K: Kind, C: Cpu> Search<'_, K, C> {
    pub fn root(&mut self, frame: &mut Frame) -> i32 {
        self.cpu.enter(
            #[inline(always)]
            || self.turn::<0>(frame, Trick::empty(frame.node)).bound,
        )
    }

    #[inline(always)]
    fn trick(&mut self, node: &Node, need: i32) -> Proof {
        let key = Key::new::<K>(self.cpu, node);
        let hint = match self.table.probe::<K>(self.cpu, &key, node, need) {
            Ok(proof) => return proof,
            Err(hint) => hint,
        };
        let mut frame =
            Frame { node, need, allowed: [u32::MAX; 4], capot_side: 0, hint, chosen: [0; 4] };
        let Reply { bound, relevant, .. } = self.turn::<0>(&mut frame, Trick::empty(node));
        let proof = Proof { bound, relevant };
        self.table.store(self.cpu, &key, node, proof, frame.chosen[0]);
        proof
    }

    #[inline(always)]
    fn turn<const SEAT: usize>(&mut self, frame: &mut Frame, trick: Trick) -> Reply {
        self.nodes += 1;
        let node = frame.node;
        let hand = node.hands[SEAT];
        let legal = if SEAT == 0 { hand } else { trick.legal::<K>(SEAT, hand) };
        let sign = if SEAT.is_multiple_of(2) { 1 } else { -1 };
        let goal = if SEAT.is_multiple_of(2) { frame.need } else { 1 - frame.need };
        let mut untried = legal & frame.allowed[SEAT];
        let mut all = Reply { bound: i32::MIN, relevant: 0, takers: 0 };
        loop {
            let card = if SEAT == 0 && frame.hint & untried != 0 {
                frame.hint
            } else {
                order::pick::<K>(node, &trick, SEAT, untried)
            };
            let next = trick.with::<K>(SEAT, card);
            let mut reply = match SEAT {
                0 => self.turn::<1>(frame, next),
                1 => self.turn::<2>(frame, next),
                2 => self.turn::<3>(frame, next),
                _ => self.collect(frame, &next),
            };
            let value = sign * reply.bound;
            if value >= goal {
                frame.chosen[SEAT] = card;
                if SEAT != 0 {
                    reply.relevant |= relevance::keeps_legal::<K>(&trick, hand, card);
                }
                return reply;
            }
            untried ^= card;
            all.bound = all.bound.max(value);
            all.relevant |= reply.relevant;
            all.takers |= reply.takers;
            let suit = suit_of(card);
            if untried & suit != 0 {
                let low = !and_above(reply.relevant);
                let blockers = (node.live() & !hand & !trick.cards | trick.best) & suit;
                let run = lowest(blockers & above(card)).wrapping_sub(1)
                    & !(highest(blockers & (card - 1)) << 1).saturating_sub(1);
                let lows = when(card & low != 0, low);
                let mut twins = (run | lows) & untried & suit;
                if K::LOSES_BELOTS {
                    twins &= if card & trick.belots != 0 { trick.belots } else { !trick.belots };
                }
                let may_win = reply.takers >> (SEAT % 2) & 1 != 0;
                let may_lose = reply.takers >> (1 - SEAT % 2) & 1 != 0;
                for twin in each(twins) {
                    let extra = K::points(twin) - K::points(card);
                    let bound = value
                        + (extra * i32::from(may_win)).max(-extra * i32::from(may_lose)).max(0);
                    if bound < goal {
                        untried ^= twin;
                        all.bound = all.bound.max(bound);
                        all.relevant |= when(twin & lows == 0, twin.min(card));
                    }
                }
            }
            if untried == 0 {
                break;
            }
        }
        if SEAT != 0 {
            all.relevant |= relevance::keeps_illegal::<K>(&trick, hand, legal);
        }
        Reply { bound: sign * all.bound, ..all }
    }

    #[inline(always)]
    fn collect(&mut self, frame: &Frame, trick: &Trick) -> Reply {
        let node = frame.node;
        let side = trick.winner % 2;
        let capot = if side == frame.capot_side { node.capot } else { 0 };
        let won = trick.pot + node.capot - capot;
        let mut total = node.total - won;
        let mut banked = if side == 0 { won } else { 0 };
        if K::LOSES_BELOTS {
            total -= prizes(node.belots ^ trick.belots);
            banked += trick.leaders_prizes;
        }
        let need = if side == 0 { frame.need - banked } else { total - (frame.need - banked) + 1 };
        let proof = if node.tricks_left() == 1 {
            Proof { bound: total, relevant: 0 }
        } else if need <= 0 {
            Proof { bound: 0, relevant: 0 }
        } else if need > total {
            Proof { bound: total, relevant: 0 }
        } else {
            let next = node.after(trick, total, capot);
            self.cpu.enter(
                #[inline(always)]
                || self.trick(&next, need),
            )
        };
        Reply {
            bound: banked + if side == 0 { proof.bound } else { total - proof.bound },
            relevant: proof.relevant | relevance::contested(trick),
            takers: 1 << side,
        }
    }
}
