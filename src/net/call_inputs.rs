//! What a seat knows when it calls, as a network's input. Seats count from the seat on turn.

use super::inputs::{Inputs, RowBuilder, bucket, flag};
use crate::game::auction::{Auction, Call};
use crate::game::card::{Cards, Rank, Suit};
use crate::game::declaration::FOURS;
use crate::game::seat::{ByTeam, Seat};
use crate::game::strain::Strain;

/// The input of the `calls` and `callers` networks.
pub type CallInputs = Inputs<12, 18>;

const SUIT_ROWS: usize = 322;
/// The size of the networks' first table.
pub const ROWS: usize = SUIT_ROWS + 346;

const NEEDS: [i32; 17] = [1, 4, 7, 10, 13, 17, 21, 27, 33, 42, 53, 66, 80, 95, 110, 125, 140];
const NEAR_NEEDS: [i32; 6] = [4, 10, 17, 27, 42, 66];

/// The score of the match before the deal.
#[derive(Clone, Copy, Debug, Default)]
pub struct MatchScore {
    /// The written points that each team still needs; `None` outside a match.
    pub needs: Option<ByTeam<i32>>,
    /// The written points that hang from earlier deals.
    pub hanging: i32,
}

/// The input for `seat`, which is on turn and holds `hand`: the five cards of the auction, or all
/// eight.
#[inline(always)]
pub fn call_inputs(
    auction: &Auction,
    seat: Seat,
    hand: Cards,
    match_score: MatchScore,
) -> CallInputs {
    Inputs::new(
        shared_rows(auction, seat, hand, match_score),
        #[inline(always)]
        |suit| suit_rows(auction, seat, hand, suit),
    )
}

#[inline(always)]
fn suit_rows(auction: &Auction, seat: Seat, hand: Cards, suit: Suit) -> [u16; 12] {
    let (holding, bid) = (usize::from(hand.holding(suit)), Call::of_suit(suit));
    let has_bid = |turns| auction.record().made[seat.after(turns)][bid as usize];
    let bidder = ((0..4).find(|&turns| has_bid(turns)).unwrap_or(4), 5);
    let stands = auction.standing().is_some_and(|contract| contract.strain == Strain::Suit(suit));

    let mut rows = RowBuilder::from(0);
    for rank in 0..8 {
        rows.add([flag(holding >> rank & 1 == 1)]);
    }
    rows.add([(holding, 256)]);
    rows.add([bidder, flag(stands), flag(auction.allows(bid))]);
    rows.add([bidder, (holding.count_ones() as usize, 4)]);
    rows.add([(if auction.allows(bid) { suit as usize } else { 4 }, 5), flag(hand.len() > 5)]);
    rows.until(SUIT_ROWS)
}

#[inline(always)]
fn shared_rows(auction: &Auction, seat: Seat, hand: Cards, match_score: MatchScore) -> [u16; 18] {
    let (record, standing) = (auction.record(), auction.standing());
    let kind = match standing.map(|contract| contract.strain) {
        None => 0,
        Some(Strain::Suit(_)) => 1,
        Some(Strain::NoTrumps) => 2,
        Some(Strain::AllTrumps) => 3,
    };
    let declarer = standing.map_or(0, |contract| contract.declarer.turns_from(seat));
    let doublings = standing.map_or(0, |contract| usize::from(contract.doublings));

    let mut rows = RowBuilder::from(SUIT_ROWS);
    rows.add([(kind, 4), (declarer, 4), (doublings, 3)]);
    rows.add([(kind, 4), (record.leader.turns_from(seat), 4)]);
    rows.add([(kind, 4), (usize::from(record.passes), 4)]);
    for other in [0, 1, 2, 3].map(|turns| seat.after(turns)) {
        let made = |call: Call| flag(record.made[other][call as usize]);
        let doubled = made(Call::Contra).0 | made(Call::Recontra).0;
        let passed = made(Call::Pass).0 + usize::from(record.declined_to_open[other]);
        rows.add([(passed, 3), made(Call::NoTrumps), made(Call::AllTrumps), (doubled, 2)]);
    }
    for rank in [Rank::Jack, Rank::Nine, Rank::Ace, Rank::Ten] {
        rows.add([((hand & rank.cards()).len(), 5)]);
    }
    let has_four = FOURS.iter().any(|(rank, _)| hand.includes(rank.cards()));
    rows.add([flag(has_four), flag(hand.len() > 5)]);

    // Outside a match, the teams count as level and as far from the target as possible.
    let (ours, theirs) = match match_score.needs {
        Some(needs) => (needs[seat.team()], needs[seat.team().other()]),
        None => (i32::MAX, i32::MAX),
    };
    let lead = theirs.saturating_sub(ours);
    rows.add([bucket(ours, NEEDS)]);
    rows.add([bucket(theirs, NEEDS)]);
    rows.add([bucket(lead, [-80, -60, -45, -32, -21, -12, -4, 5, 13, 22, 33, 46, 61, 81])]);
    rows.add([
        bucket(lead, [-45, -21, -7, 8, 22, 46]),
        bucket(ours.min(theirs), [7, 13, 27, 53, 95]),
    ]);
    rows.add([bucket(ours, NEAR_NEEDS), bucket(theirs, NEAR_NEEDS)]);
    rows.add([bucket(match_score.hanging, [1, 12, 25])]);
    rows.until(ROWS)
}
