//! Solving many deals, with proofs shared between those that have the same suit lengths.
//!
//! When all the deals that fit some facts are solved, most differ from another only in low cards.
//! Sorted by suit lengths and then by who holds the high cards, each needs a tenth of the nodes.

use std::cmp::Reverse;
use std::ops::Range;

use super::values::Shape;
use super::{Solver, with_solver};
use crate::batch;
use crate::game::card::{Cards, Suit};
use crate::game::position::Hands;
use crate::game::strain::{PLAIN_RANKING, Ranking, Strain, TRUMP_RANKING};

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
        let [_, east, north, west] = hands.0;
        let ranked = |cards: Cards| {
            let of_suit = |table: &[u64; 256], suit: Suit| table[usize::from(cards.holding(suit))];
            let table = if strain == Strain::AllTrumps { &TRUMPS_APART } else { &PLAIN_APART };
            let all = Suit::ALL.into_iter().fold(0, |all, suit| all << 2 | of_suit(table, suit));
            // The two weakest cards of each suit make room for the trumps, and have no points.
            if let Strain::Suit(trumps) = strain {
                of_suit(&TRUMPS_TOGETHER, trumps) << 48 | all >> 16
            } else {
                all
            }
        };
        let number = Strain::ALL.iter().position(|&other| other == strain).unwrap_or(0);
        Self {
            shape: (Shape::new(hands.0.map(|hand| hand.0)), number as u8),
            owners: ranked(east | west) << 1 | ranked(north | west),
        }
    }
}

static PLAIN_APART: [u64; 256] = by_strength(&PLAIN_RANKING, 8);
static TRUMPS_APART: [u64; 256] = by_strength(&TRUMP_RANKING, 8);
static TRUMPS_TOGETHER: [u64; 256] = by_strength(&TRUMP_RANKING, 2);

/// For each holding, a bit for each of its cards in the order of strength, `stride` bits apart.
const fn by_strength(ranking: &Ranking, stride: usize) -> [u64; 256] {
    let mut table = [0; 256];
    let mut step = 0;
    while step < 256 * 8 {
        let (holding, strength) = (step / 8, step % 8);
        table[holding] |= (holding as u64 >> ranking[strength].0 as u32 & 1) << (stride * strength);
        step += 1;
    }
    table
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
pub fn solve_all<R: Clone + Default + Send, E>(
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
    let numbers = |job: &Range<usize>| groups[job.clone()].iter().copied().flatten();
    let solve = |job: &Range<usize>| {
        let mut answers = Vec::with_capacity(numbers(job).count());
        with_solver(|solver| {
            for &group in &groups[job.clone()] {
                let mut ask = |solver: &mut Solver| {
                    answers.extend(group.iter().map(|&number| question(solver, number)))
                };
                if group.len() == 1 { ask(solver) } else { solver.sharing(ask) }
            }
        });
        answers
    };
    let mut answers = vec![R::default(); keys.len()];
    for (job, found) in jobs.iter().zip(batch::map(&jobs, threads, solve, poll)?) {
        numbers(job).zip(found).for_each(|(&number, answer)| answers[number] = answer);
    }
    Ok(answers)
}
