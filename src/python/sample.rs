//! One seat's knowledge, and drawing the deals that fit it.

use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert::{self, AnnouncementRow, Masks, TrickRow, card_numbers};
use crate::game::card::Cards;
use crate::game::position::Hands;
use crate::hidden::by_suits::{Constraints, UniformSampler};
use crate::hidden::knowledge::Knowledge;
use crate::hidden::uniform::CardSampler;
use crate::random::Random;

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

#[pyclass(frozen, name = "Sampler", module = "belot._core")]
pub struct PySampler(Method);

/// Single cards are placed wherever that can express the facts: it is what a seed promises.
enum Method {
    ByCards(CardSampler),
    BySuits(Option<UniformSampler>),
}

impl PySampler {
    fn deal(&self, mut random: Random) -> Option<Hands> {
        match &self.0 {
            Method::ByCards(sampler) => sampler.draw(&mut random),
            Method::BySuits(sampler) => Some(sampler.as_ref()?.draw(&mut random)),
        }
    }

    fn deals(&self, py: Python<'_>, seed: u64, start: u64, count: u32) -> PyResult<Vec<Hands>> {
        let draw = |offset| self.deal(Random::new(seed, start.wrapping_add(offset)));
        let deals: Option<Vec<_>> = py.detach(|| (0..u64::from(count)).map(draw).collect());
        deals.ok_or_else(|| PyValueError::new_err("no deal fits"))
    }
}

#[pymethods]
impl PySampler {
    #[new]
    fn new(fixed: [u32; 4], possible: [u32; 4]) -> PyResult<Self> {
        Ok(Self(Method::ByCards(CardSampler::new(
            convert::hands(fixed),
            convert::hands(possible),
        )?)))
    }

    #[staticmethod]
    fn with_announcements(
        fixed: [u32; 4],
        possible: [u32; 4],
        announcements: [AnnouncementRow; 4],
    ) -> PyResult<Self> {
        let (fixed, possible) = (convert::hands(fixed), convert::hands(possible));
        let constraints =
            Constraints { fixed, possible, announcements: convert::announcements(announcements)? };
        Ok(Self(Method::BySuits(UniformSampler::new(&constraints))))
    }

    #[getter]
    fn count(&self) -> u64 {
        match &self.0 {
            Method::ByCards(sampler) => sampler.count(),
            Method::BySuits(sampler) => sampler.as_ref().map_or(0, UniformSampler::count),
        }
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
}
