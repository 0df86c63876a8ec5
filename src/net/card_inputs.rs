//! What a seat knows during the play, as a network's input. Seats count from that seat.
//!
//! A suit has rows of its own for each part that it can play: a side suit, the trump suit, a suit
//! in no trumps and one in all trumps. The shared rows come in three sets likewise.

use std::sync::LazyLock;

use super::inputs::{Inputs, RowBuilder, bucket, flag};
use crate::game::announcement::Announcement;
use crate::game::auction::Call;
use crate::game::card::{Cards, Suit};
use crate::game::declaration::Kind;
use crate::game::position::Hands;
use crate::game::public_state::PublicState;
use crate::game::seat::Seat;
use crate::game::strain::Strain;

/// The input of the `cards` and `holders` networks.
pub type CardInputs = Inputs<15, 18>;

const SUIT_ROWS: usize = 8 * PLACES + 232;
const SHARED_ROWS: usize = 406;
/// The size of the networks' first table.
pub const ROWS: usize = 4 * SUIT_ROWS + 3 * SHARED_ROWS;

/// Where a card can be. In the hand: 0 to 3 for the unseen cards above it, and 4 more if it beats
/// the table. Unseen: 8, and a bit for each seat that may hold it. Played: 16 and its seat, and 4
/// more while it is on the table.
const PLACES: usize = 24;
/// How many of a suit's best live cards its pattern tells apart as the seat's own or unseen.
const PATTERN_LENGTH: u32 = 5;
const POINTS_NEEDED: [i32; 21] =
    [-20, 1, 4, 8, 12, 16, 21, 26, 32, 38, 45, 52, 60, 68, 77, 86, 96, 108, 121, 136, 160];

/// The input for `seat`, which still holds `hand`.
#[inline(always)]
pub fn card_inputs(state: &PublicState, seat: Seat, hand: Cards) -> CardInputs {
    let trick = state.trick();
    let around = |hands: &Hands| [0, 1, 2, 3].map(|turns| hands[seat.after(turns)]);
    let (possible, unseen) = (around(&state.possible), Cards::ALL - state.played() - hand);
    let suits_bid = |turns| {
        let made = &state.auction.made[seat.after(turns)];
        Cards(u32::from_le_bytes(Suit::ALL.map(|suit| made[Call::of_suit(suit) as usize].into())))
    };
    let view = SeatView {
        state,
        seat,
        hand,
        possible,
        played_by: around(&state.played_by),
        may_hold: seats_with(possible.map(|possible| possible & unseen)),
        have_bid: seats_with([0, 1, 2, 3].map(suits_bid)),
        have_led: seats_with(around(&state.leads)),
        led_first: seats_with(around(&state.first_lead)),
        discarded_first: seats_with(around(&state.first_discard)),
        unseen,
        table: trick.cards.iter().copied().collect(),
        led: trick.cards.first().map(|card| card.suit()),
        legal: if state.turn() == seat { trick.legal(hand).0 } else { Cards::NONE },
        beaters: trick.beaters(),
    };
    Inputs::new(
        view.shared_rows(),
        #[inline(always)]
        |suit| view.suit_rows(suit),
    )
}

/// Cards for each seat, starting with the observer.
type Around = [Cards; 4];
/// For each suit, a bit for each seat.
type SeatsBySuit = [u8; 4];

/// The seats that have a card in each suit, for all four suits at once.
#[inline(always)]
fn seats_with(around: Around) -> SeatsBySuit {
    const LOW_RANKS: u32 = 0x7F7F_7F7F;
    let mut seats = 0;
    for (turns, Cards(cards)) in around.into_iter().enumerate() {
        // Any lower card carries into its suit's highest bit.
        let has_any = (((cards & LOW_RANKS) + LOW_RANKS) | cards) & !LOW_RANKS;
        seats |= has_any >> (7 - turns);
    }
    seats.to_le_bytes()
}

/// The public state and a hand, from one seat's side.
struct SeatView<'a> {
    state: &'a PublicState,
    seat: Seat,
    hand: Cards,
    possible: Around,
    played_by: Around,
    may_hold: SeatsBySuit,
    have_bid: SeatsBySuit,
    have_led: SeatsBySuit,
    led_first: SeatsBySuit,
    discarded_first: SeatsBySuit,
    unseen: Cards,
    table: Cards,
    led: Option<Suit>,
    legal: Cards,
    beaters: Cards,
}

impl SeatView<'_> {
    #[inline(always)]
    fn suit_rows(&self, suit: Suit) -> [u16; 15] {
        let Self { state, hand, unseen, .. } = *self;
        let is_trump = state.strain().trumps().includes(suit.cards());
        let part = usize::from(is_trump) + 2 * usize::from(state.strain().ruffs().is_empty());
        let tables = &RANK_TABLES[usize::from(is_trump)];
        let has = |cards: Cards| cards.holding(suit) != 0;
        let seats = |by_suit: SeatsBySuit| usize::from(by_suit[suit as usize]);
        let length = |cards: Cards| cards.holding(suit).count_ones() as usize;

        let mut rows = RowBuilder::from(part * SUIT_ROWS);
        for place in self.places(suit, tables).to_le_bytes() {
            rows.add([(usize::from(place), PLACES)]);
        }
        rows.add([(tables.pattern(hand.holding(suit), unseen.holding(suit)), 2 << PATTERN_LENGTH)]);
        rows.add([(length(hand), 6), (length(unseen), 8)]);
        let turn = (self.table.len(), 4);
        rows.add([
            turn,
            flag(self.led == Some(suit)),
            flag(has(self.legal)),
            flag(has(self.legal & self.beaters)),
        ]);
        let first_bidder = seats(self.have_bid).trailing_zeros() as usize;
        rows.add([(seats(self.may_hold) >> 1, 8), (first_bidder, 5)]);
        rows.add([(seats(self.led_first), 16)]);
        rows.add([(seats(self.have_led), 16)]);
        rows.add([(seats(self.discarded_first), 16)]);
        rows.until((part + 1) * SUIT_ROWS)
    }

    /// The place of each of the suit's cards, a byte for each, all worked out at once.
    #[inline(always)]
    fn places(&self, suit: Suit, tables: &RankTables) -> u64 {
        let ones = |cards: Cards| SPREAD[usize::from(cards.holding(suit))];
        let only = |cards: Cards, bytes: u64| (0xFF * ones(cards)) & bytes;
        let Self { possible, played_by, .. } = self;

        let held = tables.above[usize::from(self.unseen.holding(suit))] + 4 * ones(self.beaters);
        let holders = ones(possible[1]) + 2 * ones(possible[2]) + 4 * ones(possible[3]);
        let played = 16 * ones(played_by[0])
            + 17 * ones(played_by[1])
            + 18 * ones(played_by[2])
            + 19 * ones(played_by[3])
            + 4 * ones(self.table);
        only(self.hand, held) + only(self.unseen, 8 * SPREAD[0xFF] + holders) + played
    }

    #[inline(always)]
    fn shared_rows(&self) -> [u16; 18] {
        let Self { state, seat, hand, unseen, .. } = *self;
        let (strain, trick, ledger) = (state.strain(), state.trick(), &state.ledger);
        let (kind, pack) = match strain {
            Strain::Suit(_) => (0, PACK_POINTS[0]),
            Strain::NoTrumps => (1, PACK_POINTS[1]),
            Strain::AllTrumps => (2, PACK_POINTS[2]),
        };
        let tricks_done = (ledger.history().played().len() / 4, 8);
        let winner = (trick.winner().turns_from(seat), 4);
        let (us, them) = (seat.team(), seat.team().other());

        let mut rows = RowBuilder::from(4 * SUIT_ROWS + kind * SHARED_ROWS);
        rows.add([tricks_done, (trick.cards.len(), 4)]);
        rows.add([(state.turn().turns_from(seat), 4), (state.auction.leader.turns_from(seat), 4)]);
        rows.add([winner, bucket(trick.points() / strain.factor(), [1, 4, 8, 12, 16, 22, 30])]);
        let threats = (unseen & self.beaters) - strain.ruffs();
        let ruffs = unseen & self.beaters & strain.ruffs();
        rows.add([winner, (threats.len(), 3), (ruffs.len(), 3)]);
        rows.add([((hand & strain.ruffs()).len(), 6), ((unseen & strain.ruffs()).len(), 7)]);
        let contract = state.contract;
        rows.add([(contract.declarer.turns_from(seat), 4), (usize::from(contract.doublings), 3)]);
        for other in [0, 1, 2, 3].map(|turns| seat.after(turns)) {
            let made = |call: Call| state.auction.made[other][call as usize];
            rows.add([
                flag(state.auction.declined_to_open[other]),
                flag(made(Call::NoTrumps)),
                flag(made(Call::AllTrumps)),
                flag(made(Call::Contra) || made(Call::Recontra)),
            ]);
            rows.add([declared(state.announcements[other])]);
        }

        let (points, won) = (ledger.points(), ledger.breakdown().cards);
        let left = pack + ledger.last_trick_bonus() - won[us] - won[them];
        let needed = (left + points[them] - points[us]).div_euclid(2) + 1;
        rows.add([bucket(needed, POINTS_NEEDED)]);
        rows.add([bucket(left + 1 - needed, POINTS_NEEDED)]);
        let share = (12 * needed + left - 1).div_euclid(left.max(1)).clamp(0, 13);
        rows.add([(share as usize, 14), (tricks_done.0 / 2, 4)]);
        rows.add([flag(ledger.may_capot(us)), flag(ledger.may_capot(them)), tricks_done]);
        rows.until(4 * SUIT_ROWS + (kind + 1) * SHARED_ROWS)
    }
}

/// What a seat has declared, as part of a feature: not yet, nothing, runs by their points, or a
/// four.
#[inline(always)]
fn declared(announcement: Option<Announcement>) -> (usize, usize) {
    let level = match announcement {
        None => 0,
        Some(announcement) if announcement.is_empty() => 1,
        Some(announcement) if announcement.kinds().any(Kind::is_four) => {
            7 + bucket(announcement.points(), [150, 200]).0
        }
        Some(announcement) => 2 + bucket(announcement.points(), [40, 50, 70, 100]).0,
    };
    (level, 10)
}

/// The card points in the pack: in a suit, in no trumps and in all trumps.
const PACK_POINTS: [i32; 3] = [
    Strain::Suit(Suit::Clubs).pack_points(),
    Strain::NoTrumps.pack_points(),
    Strain::AllTrumps.pack_points(),
];

/// For each byte, its bits as the lowest bits of eight bytes.
static SPREAD: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < table.len() {
        table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// Look-up tables for the order of a plain suit, then of a trump suit.
static RANK_TABLES: LazyLock<[RankTables; 2]> =
    LazyLock::new(|| [Strain::NoTrumps, Strain::AllTrumps].map(RankTables::new));

struct RankTables {
    /// For a holding, how many of its cards beat each rank, up to three: a byte for each rank.
    above: [u64; 256],
    /// A holding as a number in base three, with the strongest rank as the lowest digit.
    ternary: [u16; 256],
    /// For the digits 1 (own) and 2 (unseen): a one, then a bit for each of the first live cards.
    patterns: Vec<u8>,
}

impl RankTables {
    fn new(strain: Strain) -> Self {
        let cards = |holding: usize| Cards::of_holding(Suit::Clubs, holding as u8);
        let above = |holding| {
            let count = |card| (cards(holding) & strain.beaters(card)).len().min(3) as u64;
            Suit::Clubs.cards().iter().map(|card| count(card) << (8 * card.index())).sum()
        };
        let digit = |card| 3u16.pow(u32::from(7 - strain.strength(card)));
        let pattern = |number: u32| {
            let live = (0..8).map(|place| number / 3u32.pow(place) % 3).filter(|&digit| digit > 0);
            live.take(PATTERN_LENGTH as usize).fold(1, |bits, digit| 2 * bits + digit as u8 - 1)
        };
        Self {
            above: std::array::from_fn(above),
            ternary: std::array::from_fn(|holding| cards(holding).iter().map(digit).sum()),
            patterns: (0..3u32.pow(8)).map(pattern).collect(),
        }
    }

    #[inline(always)]
    fn pattern(&self, own: u8, unseen: u8) -> usize {
        let number = self.ternary[usize::from(own)] + 2 * self.ternary[usize::from(unseen)];
        usize::from(self.patterns[usize::from(number)])
    }
}
