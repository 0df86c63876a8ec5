//! The search alone, with no Python around it, on each code path: `cargo bench`.

#![allow(missing_docs, reason = "criterion's macros define undocumented functions")]

use belot::cpu::AnyCpu;
use belot::game::card::Suit;
use belot::game::dealing::deal;
use belot::game::position::{Hands, Position};
use belot::game::rules::Rules;
use belot::game::seat::Seat;
use belot::game::strain::Strain;
use belot::random::Random;
use belot::solver::Solver;
use belot::testing::oracle::alpha_beta;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const DEALS: u64 = 100;

fn position(number: u64, strain: Strain) -> Position {
    let hands = deal(&mut Random::new(1, number), Hands::default(), 8).unwrap();
    Position::new(hands, strain, Seat::South, Rules::default()).unwrap()
}

fn margins(criterion: &mut Criterion) {
    for (name, strain) in [
        ("suit", Strain::Suit(Suit::Hearts)),
        ("no trumps", Strain::NoTrumps),
        ("all trumps", Strain::AllTrumps),
    ] {
        let positions: Vec<_> = (0..DEALS).map(|number| position(number, strain)).collect();
        let answers: Vec<_> = positions.iter().map(|position| alpha_beta(position, 0)).collect();
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(DEALS));
        for cpu in AnyCpu::available() {
            let mut solver = Solver::on(cpu);
            group.bench_function(cpu.name(), |bencher| {
                bencher.iter(|| {
                    for (position, &answer) in positions.iter().zip(&answers) {
                        assert_eq!(solver.margin(position), answer);
                    }
                });
            });
        }
        group.finish();
    }
}

criterion_group!(benches, margins);
criterion_main!(benches);
