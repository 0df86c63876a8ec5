//! Checked conversions between the core's types and Python's numbers and bytes.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::game::card::{Card, Cards};
use crate::game::position::{Hands, Refusal};
use crate::game::seat::{BySeat, Points, Seat};
use crate::game::strain::Strain;
use crate::game::trick::{Duty, Trick};

/// Four hands, one bit mask each.
pub type Masks = (u32, u32, u32, u32);

/// A trick's leader, cards, winner so far and card points.
pub type TrickRow = (u8, Vec<u8>, u8, i32);

/// The bytes of one packed deal.
const PACKED_DEAL: usize = 16;

impl From<Refusal> for PyErr {
    fn from(refusal: Refusal) -> Self {
        PyValueError::new_err(refusal.to_string())
    }
}

fn unknown(kind: &str, index: u8) -> PyErr {
    PyValueError::new_err(format!("no {kind} has the number {index}"))
}

pub fn card(index: u8) -> PyResult<Card> {
    Card::from_index(index).ok_or_else(|| unknown("card", index))
}

pub fn seat(index: u8) -> PyResult<Seat> {
    Seat::ALL.get(usize::from(index)).copied().ok_or_else(|| unknown("seat", index))
}

pub fn strain(index: u8) -> PyResult<Strain> {
    Strain::ALL.get(usize::from(index)).copied().ok_or_else(|| unknown("strain", index))
}

pub fn hands(masks: [u32; 4]) -> Hands {
    BySeat(masks.map(Cards))
}

pub fn masks(hands: Hands) -> Masks {
    hands.0.map(|hand| hand.0).into()
}

pub fn duty_name(duty: Duty) -> &'static str {
    match duty {
        Duty::Free => "free",
        Duty::Follow => "follow",
        Duty::Raise => "raise",
        Duty::Trump => "trump",
        Duty::OverTrump => "over-trump",
    }
}

pub fn trick_row(trick: Trick<'_>) -> TrickRow {
    (trick.leader as u8, pack_cards(trick.cards), trick.winner() as u8, trick.points())
}

pub fn pair(points: Points) -> (i32, i32) {
    points.0.into()
}

pub fn pack_cards(cards: &[Card]) -> Vec<u8> {
    cards.iter().map(|card| card.index()).collect()
}

pub fn pack_numbers(numbers: impl IntoIterator<Item = i32>) -> Vec<u8> {
    numbers.into_iter().flat_map(i32::to_ne_bytes).collect()
}

pub fn pack_deals(deals: &[Hands]) -> Vec<u8> {
    deals.iter().flat_map(|hands| hands.0).flat_map(|hand| hand.0.to_ne_bytes()).collect()
}

pub fn unpack_deals(bytes: &[u8]) -> PyResult<Vec<Hands>> {
    let (deals, []) = bytes.as_chunks::<PACKED_DEAL>() else {
        return Err(PyValueError::new_err("a packed deal is four 32-bit hands"));
    };
    let unpack = |deal: &[u8; PACKED_DEAL]| {
        hands(std::array::from_fn(|seat| u32::from_ne_bytes(deal.as_chunks().0[seat])))
    };
    Ok(deals.iter().map(unpack).collect())
}
