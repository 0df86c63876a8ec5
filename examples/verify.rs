//! Checks the solver against the plain searches, on all cores:
//!
//!     cargo run --release --example verify [PERCENT [SEED]]
//!
//! `PERCENT` scales the number of trials. They take this processor's code paths in turn.

use std::convert::Infallible;
use std::process::ExitCode;

use belot::batch;
use belot::cpu::AnyCpu;
use belot::game::strain::Strain;
use belot::random::Random;
use belot::solver::{Goal, Solver};
use belot::testing::{checks, positions};

type Check = fn(&mut Solver, &mut Random) -> Option<String>;

const CHECKS: [(&str, u64, Check); 5] = [
    ("margins of endings, by alpha-beta", 600_000, ending_margin),
    ("margins of whole deals, by alpha-beta", 3_000, deal_margin),
    ("scores of endings, by minimax", 100_000, ending_score),
    ("scores of whole deals, by alpha-beta", 300, deal_score),
    ("sets of similar deals, against each deal alone", 1_000, shared_values),
];

fn any_strain(random: &mut Random) -> Strain {
    Strain::ALL[random.below(6) as usize]
}

fn ending_margin(solver: &mut Solver, random: &mut Random) -> Option<String> {
    let strain = any_strain(random);
    let position = positions::ending(random, strain, 5);
    checks::fault_in_value(solver, &position)
        .or_else(|| checks::fault_in_cards(solver, &position))
        .map(|what| format!("{what} of {position:?}"))
}

fn deal_margin(solver: &mut Solver, random: &mut Random) -> Option<String> {
    let strain = any_strain(random);
    let position = positions::whole_deal(random, strain);
    checks::fault_in_value(solver, &position).map(|what| format!("{what} of {position:?}"))
}

fn ending_score(solver: &mut Solver, random: &mut Random) -> Option<String> {
    let (position, scoring) = positions::ending_to_score(random, 4);
    checks::fault_in_ending_score(solver, &position, &scoring)
        .map(|what| format!("{what} of {position:?} with {scoring:?}"))
}

fn deal_score(solver: &mut Solver, random: &mut Random) -> Option<String> {
    let (position, scoring) = positions::to_score(random, positions::whole_deal);
    checks::fault_in_score(solver, &position, &scoring)
        .map(|what| format!("{what} of {position:?} with {scoring:?}"))
}

fn shared_values(solver: &mut Solver, random: &mut Random) -> Option<String> {
    let (deal, scoring) = positions::to_score(random, positions::whole_deal);
    let (deals, team) = (positions::neighbours(random, &deal, 10), scoring.declarers);
    let goals = [Goal::Margin, Goal::Makes(team), Goal::Capot(team), Goal::Score(&scoring)];
    let goal = goals[random.below(4) as usize];
    checks::fault_in_sharing(solver, &deals, goal, random.below(4) == 0)
        .map(|position| format!("{goal:?} of {position:?}"))
}

fn faults(check: Check, count: u64, seed: u64) -> Vec<String> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let cpus = AnyCpu::available();
    let job = |&trial: &u64| {
        check(&mut Solver::on(cpus[trial as usize % cpus.len()]), &mut Random::new(seed, trial))
    };
    let trials: Vec<_> = (0..count).collect();
    let Ok(faults) = batch::map(&trials, threads, job, || Ok::<_, Infallible>(()));
    faults.into_iter().flatten().collect()
}

fn main() -> ExitCode {
    let mut numbers = [100_u64, 1];
    for (place, argument) in std::env::args().skip(1).enumerate() {
        let (Some(number), Ok(given)) = (numbers.get_mut(place), argument.parse()) else {
            eprintln!("usage: verify [PERCENT [SEED]], each a whole number");
            return ExitCode::from(2);
        };
        *number = given;
    }
    let [percent, seed] = numbers;
    let mut seeds = Random::new(seed, 0);

    let mut status = ExitCode::SUCCESS;
    for (name, count, check) in CHECKS {
        let count = count.saturating_mul(percent) / 100;
        let faults = faults(check, count, seeds.word());
        println!("{count} {name}: {} wrong", faults.len());
        if let Some(first) = faults.first() {
            println!("  the first: {first}");
            status = ExitCode::FAILURE;
        }
    }
    status
}
