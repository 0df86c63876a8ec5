//! The search's signature: its node count on a fixed set of deals.
//!
//! Any change to the search moves these numbers. Update them when they fall, or when the
//! benchmark shows that the extra nodes pay for themselves.

use belot::cpu::AnyCpu;
use belot::game::card::Suit;
use belot::game::dealing::deal;
use belot::game::position::{Hands, Position};
use belot::game::rules::Rules;
use belot::game::seat::Seat;
use belot::game::strain::Strain;
use belot::random::Random;
use belot::solver::Solver;

const DEALS: u64 = 200;

/// The nodes for the margins, and for every opening lead.
const SIGNATURE: [(Strain, [u64; 2]); 3] = [
    (Strain::Suit(Suit::Hearts), [435_598, 1_006_546]),
    (Strain::NoTrumps, [611_931, 1_320_956]),
    (Strain::AllTrumps, [400_833, 1_077_649]),
];

fn nodes(solver: &mut Solver, strain: Strain) -> [u64; 2] {
    let mut nodes = [0; 2];
    for number in 0..DEALS {
        let hands = deal(&mut Random::new(1, number), Hands::default(), 8).unwrap();
        let position = Position::new(hands, strain, Seat::South, Rules::default()).unwrap();
        solver.margin(&position);
        nodes[0] += solver.nodes();
        solver.card_margins(&position);
        nodes[1] += solver.nodes();
    }
    nodes
}

#[test]
fn every_code_path_searches_the_recorded_nodes() {
    for mut solver in AnyCpu::available().into_iter().map(Solver::on) {
        assert_eq!(SIGNATURE.map(|(strain, _)| (strain, nodes(&mut solver, strain))), SIGNATURE);
    }
}
