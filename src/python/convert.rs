//! Checked conversions between the core's types and Python's numbers and bytes.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::card::{Card, Cards};
use crate::position::{Hands, Refusal};
use crate::seat::{BySeat, Points, Seat};
use crate::strain::Strain;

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
