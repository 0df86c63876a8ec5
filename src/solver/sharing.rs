//! Solving many deals, with proofs shared between those that have the same suit lengths.
//!
//! When all the deals that fit some facts are solved, most differ from another only in low cards.
//! Sorted by suit lengths and then by who holds the high cards, each needs a tenth of the nodes.

use std::cmp::Reverse;
use std::ops::Range;

use super::strain::bits_of;
use super::values::Shape;
use super::{Solver, with_solver};
use crate::batch;
use crate::game::position::Hands;
use crate::game::strain::Strain;

/// A larger group is cut up, so that all threads have work and Ctrl-C is heard.
const LARGEST_GROUP: usize = 2048;

/// A deal's place in the order of solving.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey {
    /// The suit lengths and the strain.
    shape: (Shape, u8),
    /// The seat of each card from the strongest down, trumps first.
    owners: u64,
}

impl SortKey {
    /// The place of these hands, as they were dealt.
    pub fn new(hands: Hands, strain: Strain) -> Self {
        let [south, east, north, west] = hands.0.map(|hand| bits_of(hand, strain).0);
        let shape = Shape::new([south, east, north, west]);
        let ranked = |cards| spread(by_strength(cards, matches!(strain, Strain::Suit(_))));
        let strain = Strain::ALL.iter().position(|&other| other == strain).unwrap_or(0);
        Self {
            shape: (shape, strain as u8),
            owners: ranked(east | west) << 1 | ranked(north | west),
        }
    }
}

/// The bits of a set in the order of strength across the suits, with any trumps above the rest.
fn by_strength(cards: u32, has_trumps: bool) -> u32 {
    let [first, second, third, top] =
        cards.to_le_bytes().map(|suit| spread(spread(suit.into()) as u32) as u32);
    let plain = first | second << 1 | third << 2;
    // The two weakest cards of the plain suits make room for the trumps, and have no points.
    if has_trumps { cards & 0xFF00_0000 | plain >> 8 } else { plain | top << 3 }
}

/// The bits with a zero before each.
fn spread(bits: u32) -> u64 {
    let masks = [
        0x0000_FFFF_0000_FFFF,
        0x00FF_00FF_00FF_00FF,
        0x0F0F_0F0F_0F0F_0F0F,
        u64::MAX / 5,
        u64::MAX / 3,
    ];
    [16, 8, 4, 2, 1]
        .into_iter()
        .zip(masks)
        .fold(bits.into(), |bits, (by, mask)| (bits | bits << by) & mask)
}

/// The numbers of the deals, in the order of their keys.
pub fn order(keys: &[SortKey]) -> Vec<usize> {
    let mut numbered: Vec<_> = keys.iter().copied().zip(0..).collect();
    numbered.sort_unstable();
    numbered.into_iter().map(|(_, number)| number).collect()
}

/// Puts a `question` about each deal, given by its number, on up to `threads` threads. Deals with
/// the same suit lengths go to one solver in turn, so no answer depends on the number of threads.
/// The first error from `poll` ends the work.
pub fn solve_all<R: Send, E>(
    keys: &[SortKey],
    threads: usize,
    question: impl Fn(&mut Solver, usize) -> R + Sync,
    poll: impl FnMut() -> Result<(), E>,
) -> Result<Vec<R>, E> {
    let order = order(keys);
    let mut groups: Vec<_> = (order.chunk_by(|&one, &other| keys[one].shape == keys[other].shape))
        .flat_map(|group| group.chunks(LARGEST_GROUP))
        .collect();
    groups.sort_by_key(|group| Reverse(group.len()));

    let job_size = batch::rows_per_job(keys.len(), threads);
    let mut jobs: Vec<Range<usize>> = Vec::new();
    while let start = jobs.last().map_or(0, |job| job.end)
        && start < groups.len()
    {
        jobs.push(start..groups.len().min(start + job_size.div_ceil(groups[start].len())));
    }
    let solve = |job: &Range<usize>| {
        let mut answers = Vec::new();
        with_solver(|solver| {
            for &group in &groups[job.clone()] {
                match group {
                    &[number] => answers.push((number, question(solver, number))),
                    _ => solver.sharing(|solver| {
                        answers
                            .extend(group.iter().map(|&number| (number, question(solver, number))));
                    }),
                }
            }
        });
        answers
    };
    let mut answers: Vec<_> = keys.iter().map(|_| None).collect();
    for (number, answer) in batch::map(&jobs, threads, solve, poll)?.into_iter().flatten() {
        answers[number] = Some(answer);
    }
    Ok(answers.into_iter().flatten().collect())
}
