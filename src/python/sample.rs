//! One seat's knowledge, and drawing the deals that fit it.

use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert::{self, AnnouncementRow, Masks, TrickRow, card_numbers};
use crate::game::card::Cards;
use crate::game::position::Hands;
use crate::hidden::by_suits::Constraints;
use crate::hidden::knowledge::Knowledge;
use crate::hidden::uniform::{MAX_LISTED, UniformSampler};

#[pyclass(frozen, name = "Knowledge", module = "belot._core")]
pub struct PyKnowledge(Knowledge);

#[pymethods]
impl PyKnowledge {
    #[new]
    fn new(seat: u8, hand: u32, strain: u8, leader: u8) -> PyResult<Self> {
        let (seat, leader) = (convert::seat(seat)?, convert::seat(leader)?);
        Ok(Self(Knowledge::new(seat, Cards(hand), convert::strain(strain)?, leader)?))
    }

    fn play(&self, card: u8) -> PyResult<Self> {
        Ok(Self(self.0.play(convert::card(card)?)?))
    }

    fn play_all(&self, cards: &[u8]) -> PyResult<Self> {
        cards.iter().try_fold(Self(self.0), |knowledge, &card| knowledge.play(card))
    }

    fn with_shown(&self, shown: [u32; 4]) -> Self {
        Self(self.0.with_shown(convert::hands(shown)))
    }

    #[getter]
    fn turn(&self) -> Option<u8> {
        (!self.0.is_over()).then(|| self.0.turn() as u8)
    }

    #[getter]
    fn legal(&self) -> u32 {
        self.0.legal().map_or(0, |(legal, _)| legal.0)
    }

    #[getter]
    fn duty(&self) -> Option<&'static str> {
        self.0.legal().map(|(_, duty)| convert::duty_name(duty))
    }

    #[getter]
    fn played(&self) -> Vec<u8> {
        card_numbers(self.0.played())
    }

    #[getter]
    fn tricks(&self) -> Vec<TrickRow> {
        self.0.tricks().map(convert::trick_row).collect()
    }

    #[getter]
    fn played_by(&self) -> Masks {
        convert::masks(self.0.played_by())
    }

    #[getter]
    fn possible(&self) -> Masks {
        convert::masks(self.0.possible())
    }

    #[getter]
    fn could_announce(&self) -> Masks {
        convert::masks(self.0.could_announce())
    }

    fn denial(&self, seat: u8, card: u8) -> PyResult<Option<(usize, &'static str)>> {
        let denial = self.0.denial(convert::seat(seat)?, convert::card(card)?);
        Ok(denial.map(|(place, duty)| (place, convert::duty_name(duty))))
    }
}

/// Deals and their weights.
pub type Weighted<'py> = (Bound<'py, PyArray2<u32>>, Bound<'py, PyArray1<f64>>);

#[pyclass(frozen, name = "Sampler", module = "belot._core")]
pub struct PySampler(UniformSampler);

impl PySampler {
    fn deals(&self, py: Python<'_>, seed: u64, start: u64, count: u32) -> PyResult<Vec<Hands>> {
        let deals = py.detach(|| self.0.draw_many(seed, start, count));
        deals.ok_or_else(|| PyValueError::new_err("no deal fits"))
    }
}

#[pymethods]
impl PySampler {
    #[new]
    fn new(fixed: [u32; 4], possible: [u32; 4]) -> PyResult<Self> {
        Ok(Self(UniformSampler::new(convert::hands(fixed), convert::hands(possible))?))
    }

    #[staticmethod]
    fn with_announcements(
        fixed: [u32; 4],
        possible: [u32; 4],
        announcements: [AnnouncementRow; 4],
    ) -> PyResult<Self> {
        let (fixed, possible) = (convert::hands(fixed), convert::hands(possible));
        let announcements = convert::announcements(announcements)?;
        Ok(Self(UniformSampler::with_announcements(&Constraints {
            fixed,
            possible,
            announcements,
        })))
    }

    #[getter]
    fn count(&self) -> u64 {
        self.0.count()
    }

    fn draw(&self, py: Python<'_>, seed: u64, start: u64, count: u32) -> PyResult<Vec<Masks>> {
        Ok(self.deals(py, seed, start, count)?.into_iter().map(convert::masks).collect())
    }

    fn draw_array<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        start: u64,
        count: u32,
    ) -> PyResult<Bound<'py, PyArray2<u32>>> {
        Ok(convert::deal_array(py, &self.deals(py, seed, start, count)?))
    }

    fn listed<'py>(&self, py: Python<'py>, most: u16) -> Option<Weighted<'py>> {
        let deals = (self.0.count() <= most.into()).then(|| py.detach(|| self.0.all()))??;
        Some((convert::deal_array(py, &deals), PyArray1::from_vec(py, vec![1.0; deals.len()])))
    }

    fn all<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u32>>> {
        let too_many = || PyValueError::new_err(format!("more than {MAX_LISTED} deals fit"));
        Ok(convert::deal_array(py, &py.detach(|| self.0.all()).ok_or_else(too_many)?))
    }
}
