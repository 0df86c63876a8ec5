//! Checks the tuned search against the plain one in every strain, on all cores:
//!
//!     cargo run --release --example verify [ENDINGS [DEALS [SEED]]]
//!
//! The counts are for each strain. The trials take this processor's code paths in turn.

use std::convert::Infallible;
use std::process::ExitCode;

use belot::batch;
use belot::cpu::AnyCpu;
use belot::game::strain::Strain;
use belot::random::Random;
use belot::solver::Solver;
use belot::testing::{checks, positions};

const DEFAULTS: [u64; 3] = [100_000, 1_000, 1];
const ENDING_TRICKS: usize = 5;

type Check = fn(&mut Solver, &mut Random, Strain) -> Option<String>;

fn check_ending(solver: &mut Solver, random: &mut Random, strain: Strain) -> Option<String> {
    let position = positions::ending(random, strain, ENDING_TRICKS);
    checks::fault_in_value(solver, &position)
        .or_else(|| checks::fault_in_cards(solver, &position))
        .map(|what| format!("{what} of {position:?}"))
}

fn check_deal(solver: &mut Solver, random: &mut Random, strain: Strain) -> Option<String> {
    let position = positions::whole_deal(random, strain);
    checks::fault_in_value(solver, &position).map(|what| format!("{what} of {position:?}"))
}

fn faults(check: Check, strain: Strain, count: u64, seed: u64) -> Vec<String> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let cpus = AnyCpu::available();
    let job = |&trial: &u64| {
        let mut solver = Solver::on(cpus[trial as usize % cpus.len()]);
        check(&mut solver, &mut Random::new(seed, trial), strain)
    };
    let trials: Vec<_> = (0..count).collect();
    let Ok(faults) = batch::map(&trials, threads, job, || Ok::<_, Infallible>(()));
    faults.into_iter().flatten().collect()
}

fn main() -> ExitCode {
    let mut numbers = DEFAULTS;
    for (place, argument) in std::env::args().skip(1).enumerate() {
        let (Some(number), Ok(given)) = (numbers.get_mut(place), argument.parse()) else {
            eprintln!("usage: verify [ENDINGS [DEALS [SEED]]], each a whole number");
            return ExitCode::from(2);
        };
        *number = given;
    }
    let [endings, deals, seed] = numbers;
    let mut seeds = Random::new(seed, 0);

    let mut status = ExitCode::SUCCESS;
    for strain in Strain::ALL {
        for (name, check, count) in
            [("endings", check_ending as Check, endings), ("deals", check_deal, deals)]
        {
            let faults = faults(check, strain, count, seeds.word());
            println!("{strain:?}: {count} {name}, {} wrong", faults.len());
            if let Some(first) = faults.first() {
                println!("  the first: {first}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
