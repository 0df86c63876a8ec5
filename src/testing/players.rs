//! Untrained networks and a one-call auction, to test the engine without Python.

use crate::game::auction::{Auction, Call, Contract, Record, Stage};
use crate::game::seat::Seat;
use crate::net::network::Network;
use crate::net::player::{CALL_OUTPUTS, CALLER_OUTPUTS, CARD_OUTPUTS, HOLDER_OUTPUTS, Player};
use crate::net::{call_inputs, card_inputs};

/// A player with seeded weights, which has strong opinions for no reason.
pub fn random_player() -> Player {
    Player {
        cards: Network::random(1, card_inputs::ROWS, CARD_OUTPUTS, 200),
        calls: Network::random(2, call_inputs::ROWS, CALL_OUTPUTS, 200),
        holders: Network::random(3, card_inputs::ROWS, HOLDER_OUTPUTS, 200),
        callers: Network::random(4, call_inputs::ROWS, CALLER_OUTPUTS, 200),
    }
}

/// The stages of an auction in which the leader alone calls. A bid ends it, and so does a pass.
pub fn one_call_stages(leader: Seat) -> Vec<Stage> {
    let next = Call::ALL.map(|call| (call as u16 <= Call::Pass as u16).then_some(4 + call as u16));
    let openings = Seat::ALL.map(|seat| Stage { turn: Some(seat), standing: None, next });
    let endings = Call::ALL.map(|call| Stage {
        turn: None,
        standing: call.strain().map(|strain| Contract { strain, declarer: leader, doublings: 0 }),
        next: [None; _],
    });
    [&openings[..], &endings].concat()
}

/// The record of an auction that South has yet to open.
pub fn no_calls() -> Record {
    *Auction::new(&[], Seat::South).record()
}
