//! Bidding by a point count. With no offsets, these are the calls of the `heuristic` bot.

use std::sync::LazyLock;

use crate::game::auction::{Auction, Call};
use crate::game::card::{Card, Cards, Rank, Suit};
use crate::game::position::royal_pair;
use crate::game::seat::Seat;
use crate::game::strain::Strain;

/// A number for a suit contract, for no trumps and for all trumps.
type ByKind = [i32; 3];

/// The expected margins that each kind of call needs.
const OPEN: ByKind = [30, 70, 70];
const OVERCALL: ByKind = [20, 50, 70];
const CONTRA: ByKind = [20, 20, 60];
const RECONTRA: ByKind = [80, 80, 80];
/// How much a bid must add to the expected margin of the partner's.
const OVER_PARTNER: ByKind = [-10, 10, 10];

/// What the lead is worth, by the leader's turns from the seat.
const LEAD: [ByKind; 4] = [[-2, 3, 9], [2, -3, -8], [-3, 3, 9], [2, -3, -9]];
/// What the partner's bid of each kind is worth in each kind of strain.
const SHOWN: [ByKind; 3] = [[66, 4, 19], [10, 58, -30], [3, -23, 47]];
const SHOWN_IN_ANOTHER_SUIT: i32 = -12;

/// The weights of the ranks from the seven up, and of the features in [`count`], for trumps, a side
/// suit, no trumps and all trumps.
const WEIGHTS: [([i32; 8], [i32; 8]); 4] = [
    ([1, 5, 31, 11, 47, 11, 12, 14], [2, -3, -11, 2, 11, 1, 18, 19]),
    ([-12, -13, -10, 1, -8, -9, -9, 13], [-5, -2, -7, -1, 4, 0, 3, 22]),
    ([-12, -12, -12, 17, -13, -11, -6, 49], [-5, -1, -14, 3, 2, 5, 1, 2]),
    ([-13, -14, 14, -11, 52, -10, -10, -10], [-2, -2, -12, 3, 2, 6, 7, 25]),
];
static COUNTS: LazyLock<[[i32; 256]; 4]> = LazyLock::new(|| {
    std::array::from_fn(|role| std::array::from_fn(|holding| count(holding as u8, role)))
});

/// What a player adds to the thresholds. A timid one adds more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Offsets {
    /// For a bid of a suit, of no trumps and of all trumps.
    pub bids: ByKind,
    /// For a contra or a recontra.
    pub doubles: i32,
}

/// The call of `seat` that is furthest above its threshold, or else a pass.
pub fn call(auction: &Auction, seat: Seat, hand: Cards, offsets: Offsets) -> Call {
    let margin = |strain| expected_margin(auction, seat, hand, strain);
    let excess = |thresholds: ByKind, strain| margin(strain) - thresholds[kind(strain)];
    let merit = |call: Call| match (call.strain(), auction.standing()) {
        (Some(strain), standing) => {
            let excess = match standing {
                None => excess(OPEN, strain),
                Some(theirs) if theirs.declarer.team() != seat.team() => excess(OVERCALL, strain),
                Some(ours) => {
                    excess(OPEN, strain).min(excess(OVER_PARTNER, strain) - margin(ours.strain))
                }
            };
            excess - offsets.bids[kind(strain)]
        }
        (None, Some(standing)) if call != Call::Pass => {
            let thresholds = if call == Call::Contra { CONTRA } else { RECONTRA };
            excess(thresholds, standing.strain) - offsets.doubles
        }
        (None, _) => 0,
    };
    let merits = auction.legal().map(|call| (call, merit(call)));
    merits.fold((Call::Pass, 0), |best, next| if next.1 > best.1 { next } else { best }).0
}

fn kind(strain: Strain) -> usize {
    match strain {
        Strain::Suit(_) => 0,
        Strain::NoTrumps => 1,
        Strain::AllTrumps => 2,
    }
}

/// The hand's point count, adjusted for the lead and for the other seats' calls.
fn expected_margin(auction: &Auction, seat: Seat, hand: Cards, strain: Strain) -> i32 {
    let (record, counts) = (auction.record(), &*COUNTS);
    let mut margin = LEAD[record.leader.turns_from(seat)][kind(strain)];
    for suit in Suit::ALL {
        let role = if strain == Strain::Suit(suit) { 0 } else { 1 + kind(strain) };
        margin += counts[role][usize::from(hand.holding(suit))];
    }
    for (number, called) in Strain::ALL.into_iter().enumerate() {
        let is_another_suit = called != strain && kind(called) == 0 && kind(strain) == 0;
        let shown =
            if is_another_suit { SHOWN_IN_ANOTHER_SUIT } else { SHOWN[kind(called)][kind(strain)] };
        // A contra shows about the same as a bid of that strain.
        let times = |turns| {
            let other = seat.after(turns);
            i32::from(record.made[other][number]) + i32::from(record.doubled[other] >> number & 1)
        };
        margin += shown * (times(2) - times(1) - times(3));
    }
    margin
}

fn count(holding: u8, role: usize) -> i32 {
    let cards = Cards::of_holding(Suit::Clubs, holding);
    let strongest = match role {
        0 | 3 => [Rank::Jack, Rank::Nine, Rank::Ace],
        _ => [Rank::Ace, Rank::Ten, Rank::King],
    };
    let [best, second, third] =
        strongest.map(|rank| i32::from(cards.contains(Card::new(Suit::Clubs, rank))));
    let length = cards.len() as i32;
    let features = [
        best * second,
        second * third,
        second * i32::from(length == 1),
        best * (length - 1),
        (length - 2).max(0),
        (length - 3).max(0),
        i32::from(cards.includes(royal_pair(Suit::Clubs))),
        (holding & holding >> 1 & holding >> 2).count_ones() as i32,
    ];
    let (ranks, weights) = WEIGHTS[role];
    cards.iter().map(|card| ranks[card.rank() as usize]).sum::<i32>()
        + features.iter().zip(weights).map(|(times, weight)| times * weight).sum::<i32>()
}
