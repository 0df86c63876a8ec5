//! Checked conversions between the core's types and Python's numbers and arrays.

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::game::announcement::{Announcement, Declared};
use crate::game::auction::Call;
use crate::game::card::{Card, Cards};
use crate::game::declaration::{Declaration, Kind};
use crate::game::position::{Hands, Refusal};
use crate::game::seat::{BySeat, Points, Seat};
use crate::game::strain::Strain;
use crate::game::trick::{Duty, Trick};

/// Four hands, one bit mask each.
pub type Masks = (u32, u32, u32, u32);

/// A number for each team, North-South first.
pub type Pair = (i32, i32);

/// A trick's leader, cards, winner so far and card points.
pub type TrickRow = (u8, Vec<u8>, u8, i32);

/// A seat's declarations: the masks of those shown, and the kinds of the others.
pub type AnnouncementRow = (Vec<u32>, Vec<u8>);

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

pub fn call(index: u8) -> PyResult<Call> {
    Call::ALL.get(usize::from(index)).copied().ok_or_else(|| unknown("call", index))
}

pub fn seat(index: u8) -> PyResult<Seat> {
    Seat::ALL.get(usize::from(index)).copied().ok_or_else(|| unknown("seat", index))
}

pub fn strain(index: u8) -> PyResult<Strain> {
    Strain::ALL.get(usize::from(index)).copied().ok_or_else(|| unknown("strain", index))
}

pub fn declaration(mask: u32) -> PyResult<Declaration> {
    let cards = Cards(mask);
    Declaration::new(cards)
        .ok_or_else(|| PyValueError::new_err(format!("{cards:?} is not a run or a four")))
}

fn kind(index: u8) -> PyResult<Kind> {
    Kind::ALL.get(usize::from(index)).copied().ok_or_else(|| unknown("kind", index))
}

pub fn announcement((masks, kinds): AnnouncementRow) -> PyResult<Announcement> {
    let shown = masks.into_iter().map(|mask| declaration(mask).map(Declared::Shown));
    let heard = kinds.into_iter().map(|index| kind(index).map(Declared::Heard));
    Announcement::new(shown.chain(heard).collect::<PyResult<Vec<_>>>()?)
        .ok_or_else(|| PyValueError::new_err("a hand declares two at most"))
}

pub fn announcements(said: [AnnouncementRow; 4]) -> PyResult<BySeat<Announcement>> {
    let [south, east, north, west] = said.map(announcement);
    Ok(BySeat([south?, east?, north?, west?]))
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
    (trick.leader as u8, card_numbers(trick.cards), trick.winner() as u8, trick.points())
}

pub fn pair(points: Points) -> Pair {
    points.0.into()
}

pub fn card_numbers(cards: &[Card]) -> Vec<u8> {
    cards.iter().map(|card| card.index()).collect()
}

/// Deals as an array of shape (deals, 4).
pub fn deal_array<'py>(py: Python<'py>, deals: &[Hands]) -> Bound<'py, PyArray2<u32>> {
    let rows: Vec<_> = deals.iter().map(|hands| hands.0.map(|hand| hand.0)).collect();
    Array2::from(rows).into_pyarray(py)
}

/// The rows of an array of shape (deals, 4).
pub fn deals(array: &PyReadonlyArray2<'_, u32>) -> PyResult<Vec<Hands>> {
    let array = array.as_array();
    if array.ncols() != Seat::ALL.len() {
        return Err(PyValueError::new_err("a deal is a row of four hands"));
    }
    Ok(array.outer_iter().map(|row| hands(std::array::from_fn(|seat| row[seat]))).collect())
}
