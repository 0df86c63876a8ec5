//! What one seat knows, as a row of numbers.
//!
//! Users train models on this layout, so it changes only with [`VERSION`]. The networks' own inputs
//! are free to change, which is why they are not used here.

use crate::game::auction::{Auction, Call};
use crate::game::card::Cards;
use crate::game::declaration::Kind;
use crate::game::public_state::PublicState;
use crate::game::seat::Seat;
use crate::game::strain::Strain;

/// The number of the layout.
pub const VERSION: u32 = 1;

const CARDS: usize = Cards::ALL.len();
const SEATS: usize = Seat::ALL.len();
const POINTS_IN_ONE: f32 = 100.0;

/// Each part's name and length, in the order in which [`observe`] writes them.
pub const PARTS: [(&str, usize); 17] = [
    ("hand", CARDS),
    ("leader", SEATS),
    ("turn", SEATS),
    ("calls", SEATS * Call::ALL.len()),
    ("declined", SEATS),
    ("passes", 4),
    ("strain", Strain::ALL.len()),
    ("declarer", SEATS),
    ("doubled", 2),
    ("playing", 1),
    ("played", SEATS * CARDS),
    ("trick", SEATS * CARDS),
    ("possible", (SEATS - 1) * CARDS),
    ("heard", SEATS * Kind::ALL.len()),
    ("declared", 2),
    ("points", 2),
    ("has_trick", 2),
];

/// The length of a row.
pub const SIZE: usize = {
    let (mut size, mut part) = (0, 0);
    while part < PARTS.len() {
        size += PARTS[part].1;
        part += 1;
    }
    size
};

/// The row of `seat`, which holds `hand`. No other hand is passed in, so none can leak.
pub fn observe(
    seat: Seat,
    hand: Cards,
    auction: &Auction,
    state: Option<&PublicState>,
) -> [f32; SIZE] {
    let seats = [0, 1, 2, 3].map(|turns| seat.after(turns));
    let (record, contract) = (auction.record(), auction.standing());
    let in_play = state.filter(|state| !state.ledger.is_over());
    let turn = in_play.map(PublicState::turn).or(auction.turn());

    let mut numbers = [0.0; SIZE];
    let mut row = Row(&mut numbers);
    row.cards([hand]);
    row.flags(seats.map(|seat| seat == record.leader));
    row.flags(seats.map(|seat| Some(seat) == turn));
    seats.iter().for_each(|&seat| row.flags(record.made[seat]));
    row.flags(seats.map(|seat| record.declined_to_open[seat]));
    row.flags([1, 2, 3, 4].map(|passes| record.passes >= passes));
    row.flags(Strain::ALL.map(|strain| contract.is_some_and(|it| it.strain == strain)));
    row.flags(seats.map(|seat| contract.is_some_and(|it| it.declarer == seat)));
    row.flags([1, 2].map(|times| contract.is_some_and(|it| it.doublings >= times)));
    row.flags([state.is_some()]);
    if let Some(state) = state {
        observe_play(row, seats, hand, state);
    }
    numbers
}

fn observe_play(mut row: Row, seats: [Seat; SEATS], hand: Cards, state: &PublicState) {
    let [own, others @ ..] = seats;
    let teams = [own.team(), own.team().other()];
    let on_table: Cards = state.trick().cards.iter().copied().collect();
    let (points, declared) = (state.ledger.points(), state.ledger.breakdown().declarations);

    row.cards(seats.map(|seat| state.played_by[seat]));
    row.cards(seats.map(|seat| state.played_by[seat] & on_table));
    row.cards(others.map(|seat| state.possible[seat] - hand));
    for seat in seats {
        let counts = row.next(Kind::ALL.len());
        let kinds = state.announcements[seat].unwrap_or_default().kinds();
        kinds.for_each(|kind| counts[kind as usize] += 1.0);
    }
    row.points(teams.map(|team| declared[team]));
    row.points(teams.map(|team| points[team] - declared[team]));
    row.flags(teams.map(|team| !state.ledger.may_capot(team.other())));
    debug_assert!(row.0.is_empty());
}

/// The cards of a suit, written out for each holding. Copying them is what makes a row cheap.
static HOLDINGS: [[f32; 8]; 256] = {
    let (mut holdings, mut place) = ([[0.0; 8]; 256], 0);
    while place < 8 * holdings.len() {
        let (holding, rank) = (place / 8, place % 8);
        holdings[holding][rank] = (holding >> rank & 1) as f32;
        place += 1;
    }
    holdings
};

/// The part of a row that is still to be written.
struct Row<'a>(&'a mut [f32]);

impl<'a> Row<'a> {
    fn next(&mut self, length: usize) -> &'a mut [f32] {
        self.0.split_off_mut(..length).expect("a row has room for its parts")
    }

    fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.next(N).copy_from_slice(&flags.map(f32::from));
    }

    fn points(&mut self, points: [i32; 2]) {
        self.next(2).copy_from_slice(&points.map(|points| points as f32 / POINTS_IN_ONE));
    }

    fn cards<const N: usize>(&mut self, sets: [Cards; N]) {
        for cards in sets {
            for (part, holding) in self.next(CARDS).chunks_exact_mut(8).zip(cards.0.to_le_bytes()) {
                part.copy_from_slice(&HOLDINGS[usize::from(holding)]);
            }
        }
    }
}
