//! The search's signature: its node count on a fixed set of deals.
//!
//! Any change to the search moves these numbers. Update them when they fall, or when the
//! benchmark shows that the extra nodes pay for themselves.

use belot::card::Suit;
use belot::dealing::deal;
use belot::position::{Hands, Position};
use belot::random::Random;
use belot::rules::Rules;
use belot::seat::Seat;
use belot::solver::Solver;
use belot::strain::Strain;

const DEALS: u64 = 200;

/// The nodes for the margins, and for every opening lead.
const SIGNATURE: [(Strain, [u64; 2]); 3] = [
    (Strain::Suit(Suit::Hearts), [1_001_190, 2_066_107]),
    (Strain::NoTrumps, [1_688_120, 3_485_302]),
    (Strain::AllTrumps, [1_205_633, 2_871_551]),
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
fn both_code_paths_search_the_recorded_nodes() {
    for mut solver in [Solver::default(), Solver::portable()] {
        assert_eq!(SIGNATURE.map(|(strain, _)| (strain, nodes(&mut solver, strain))), SIGNATURE);
    }
}
