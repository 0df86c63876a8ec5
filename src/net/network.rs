//! A network's weights and its forward pass, in fixed point.

use std::array::from_fn;

use super::inputs::Inputs;
use super::kernel::{Kernel, Matrix, PRODUCT_SHIFT, Vector};
use crate::cpu::{AnyCpu, Cpu, dispatch};
use crate::game::card::Suit;

pub use super::kernel::WIDTH;

/// The bits after the binary point in the input rows, the biases and a suit's numbers.
pub const NUMBER_BITS: u32 = 9;
/// The same in the matrices and the outputs' weights.
pub const WEIGHT_BITS: u32 = 12;
/// A product must gain the bits that the kernels shift off. This factor gives all but one, so a
/// layer works out half of its step and adds it twice. The spare bit lets a matrix hold up to ±2.
const MATRIX_FACTOR: i16 = 1 << (PRODUCT_SHIFT - WEIGHT_BITS - 1);
/// The largest size of a weight in a matrix, as it is stored.
pub const MATRIX_LIMIT: i16 = i16::MAX / MATRIX_FACTOR;

/// The first table is padded to this, so that reading it needs no check.
const MOST_ROWS: usize = 4096;

/// A network's weights, as flat arrays whose last axis is [`WIDTH`] long.
#[derive(Clone, Copy)]
pub struct Weights<'a> {
    /// A vector for each input row.
    pub rows: &'a [i16],
    /// For each layer, the matrix for a suit's own numbers.
    pub own: &'a [i16],
    /// For each layer, the matrix for the sum over the suits.
    pub pooled: &'a [i16],
    /// A vector for each layer.
    pub biases: &'a [i16],
    /// A vector for each output of a suit.
    pub outputs: &'a [i16],
}

#[derive(Clone)]
struct Layer {
    own: Matrix,
    pooled: Matrix,
    half_bias: Vector,
}

/// One of the four networks.
#[derive(Clone)]
pub struct Network {
    rows: Box<[Vector; MOST_ROWS]>,
    layers: Vec<Layer>,
    outputs: Vec<Vector>,
    cpu: AnyCpu,
}

/// A finished forward pass, from which outputs are read as they are needed.
pub struct Activations<'a> {
    suits: [Vector; 4],
    outputs: &'a [Vector],
}

impl Network {
    /// The network with these weights; `None` unless they fit this many input rows and outputs,
    /// and [`MATRIX_LIMIT`].
    pub fn new(weights: Weights, rows: usize, outputs: usize) -> Option<Self> {
        let vectors = |flat: &[i16]| Vec::from_iter(flat.as_chunks().0.iter().copied().map(Vector));
        let Weights { own, pooled, biases, .. } = weights;
        let sizes = [weights.rows.len(), own.len(), pooled.len(), weights.outputs.len()];
        if sizes != [rows, biases.len(), biases.len(), outputs].map(|size| size * WIDTH)
            || own.iter().chain(pooled).any(|weight| weight.saturating_abs() > MATRIX_LIMIT)
        {
            return None;
        }
        let matrix = |flat: &[i16]| {
            from_fn(|row| Vector(from_fn(|column| flat[row * WIDTH + column] * MATRIX_FACTOR)))
        };
        let layers = (own.chunks(WIDTH * WIDTH).zip(pooled.chunks(WIDTH * WIDTH)))
            .zip(biases.as_chunks().0)
            .map(|((own, pooled), &bias)| Layer {
                own: matrix(own),
                pooled: matrix(pooled),
                half_bias: Vector(bias.map(|number| number / 2)),
            });
        let mut table = vectors(weights.rows);
        table.resize(rows.max(MOST_ROWS), Vector::ZERO);
        Some(Self {
            rows: table.try_into().ok()?,
            layers: layers.collect(),
            outputs: vectors(weights.outputs),
            cpu: AnyCpu::best(),
        })
    }

    /// Runs the forward pass and calls `read`. With `only`, no other suit's outputs may be read.
    ///
    /// The inputs and the reading are closures, so that they too get the kernel's instructions.
    pub fn evaluate<const S: usize, const G: usize, R>(
        &self,
        inputs: impl FnOnce() -> Inputs<S, G>,
        only: Option<Suit>,
        read: impl FnOnce(&Activations) -> R,
    ) -> R {
        dispatch!(self.cpu, |cpu| cpu.enter(
            #[inline(always)]
            || {
                let suits = self.forward(cpu, &inputs(), only);
                read(&Activations { suits, outputs: &self.outputs })
            }
        ))
    }

    #[inline(always)]
    fn forward<const S: usize, const G: usize>(
        &self,
        kernel: impl Kernel,
        inputs: &Inputs<S, G>,
        only: Option<Suit>,
    ) -> [Vector; 4] {
        let mut suits = [self.sum_of_rows(Vector::ZERO, &inputs.shared); 4];
        for (suit, rows) in suits.iter_mut().zip(&inputs.suits) {
            *suit = self.sum_of_rows(*suit, rows);
        }
        for (depth, layer) in self.layers.iter().enumerate() {
            layer.apply(kernel, &mut suits, only.filter(|_| depth + 1 == self.layers.len()));
        }
        relu(&suits)
    }

    #[inline(always)]
    fn sum_of_rows(&self, mut sum: Vector, rows: &[u16]) -> Vector {
        for &row in rows {
            sum = sum.with(&self.rows[usize::from(row) % MOST_ROWS], i16::wrapping_add);
        }
        sum
    }
}

impl Layer {
    #[inline(always)]
    fn apply(&self, kernel: impl Kernel, suits: &mut [Vector; 4], only: Option<Suit>) {
        let (active, mut pooled, mut places) = (relu(suits), Vector::ZERO, [0; 4]);
        // Finding the places first makes each loop's length predictable.
        for (suit, places) in active.iter().zip(&mut places) {
            *places = kernel.positives(suit);
            pooled = pooled.with(suit, i16::saturating_add);
        }
        let any = places[0] | places[1] | places[2] | places[3];
        let common = kernel.add_product(self.half_bias, &pooled, any, &self.pooled);
        for suit in only.map_or(0..suits.len(), |suit| suit as usize..suit as usize + 1) {
            let half = kernel.add_product(common, &active[suit], places[suit], &self.own);
            let halfway = suits[suit].with(&half, i16::saturating_add);
            suits[suit] = halfway.with(&half, i16::saturating_add);
        }
    }
}

#[inline(always)]
fn relu(suits: &[Vector; 4]) -> [Vector; 4] {
    let mut active = *suits;
    for suit in &mut active {
        *suit = suit.with(&Vector::ZERO, i16::max);
    }
    active
}

impl Activations<'_> {
    /// One output of a suit.
    #[inline(always)]
    pub fn output(&self, suit: Suit, output: usize) -> f64 {
        let mut sum = 0i32;
        for (&number, &weight) in self.suits[suit as usize].0.iter().zip(&self.outputs[output].0) {
            sum = sum.wrapping_add(i32::from(number) * i32::from(weight));
        }
        f64::from(sum) / f64::from(1 << (NUMBER_BITS + WEIGHT_BITS))
    }
}

#[cfg(test)]
impl Network {
    /// A network of seeded weights, none larger than `largest`.
    pub(crate) fn random(seed: u64, rows: usize, outputs: usize, largest: u64) -> Self {
        let mut random = crate::random::Random::new(seed, 0);
        let mut draw = |vectors: usize, largest: u64| -> Vec<i16> {
            let number = |_| (random.below(2 * largest + 1) as i64 - largest as i64) as i16;
            (0..vectors * WIDTH).map(number).collect()
        };
        let largest_in_a_matrix = largest.min(MATRIX_LIMIT as u64);
        let weights = Weights {
            rows: &draw(rows, largest),
            own: &draw(2 * WIDTH, largest_in_a_matrix),
            pooled: &draw(2 * WIDTH, largest_in_a_matrix),
            biases: &draw(2, largest),
            outputs: &draw(outputs, largest),
        };
        Self::new(weights, rows, outputs).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;

    #[test]
    fn a_layer_is_the_formula_to_within_rounding() {
        let (network, inputs) = (Network::random(1, 4, 1, 600), [[0], [1], [2], [3]]);
        let layer = &network.layers[0];
        let mut before = inputs.map(|rows| network.sum_of_rows(Vector::ZERO, &rows));
        before[0].0[0] = 52 << NUMBER_BITS; // The shipped networks' numbers grow as large.
        let mut after = before;
        layer.apply(Portable, &mut after, None);

        let one = f64::from(MATRIX_FACTOR) * f64::from(1 << WEIGHT_BITS);
        let product = |suit: &Vector, matrix: &Matrix, column: usize| -> f64 {
            let config = suit.0.iter().zip(matrix);
            config.map(|(&h, row)| f64::from(h.max(0)) * f64::from(row.0[column]) / one).sum()
        };
        for (old, new) in before.iter().zip(&after) {
            for column in 0..WIDTH {
                let pooled: f64 = before.iter().map(|h| product(h, &layer.pooled, column)).sum();
                let step = product(old, &layer.own, column) + pooled;
                let exact = f64::from(old.0[column] + 2 * layer.half_bias.0[column]) + step;
                assert!((f64::from(new.0[column]) - exact).abs() < 24.0, "column {column}");
            }
        }
    }

    #[test]
    fn a_matrix_that_the_kernels_cannot_hold_is_refused() {
        let (vector, zeros) = (&[0; WIDTH], &[0; WIDTH * WIDTH]);
        let fits = |own, pooled| {
            let weights = Weights { rows: vector, own, pooled, biases: vector, outputs: vector };
            Network::new(weights, 1, 1).is_some()
        };
        let (largest, too_large) = (zeros.map(|_| MATRIX_LIMIT), zeros.map(|_| -MATRIX_LIMIT - 1));
        assert!(fits(&largest, &largest));
        assert!(!fits(&too_large, zeros) && !fits(zeros, &too_large));
    }

    #[test]
    fn every_kernel_gives_the_same_numbers_even_when_they_overflow() {
        let inputs = Inputs { suits: [[0, 1], [2, 3], [4, 5], [6, 1]], shared: [7, 8] };
        let output = |network: &Network, suit, only| {
            network.evaluate(|| inputs, only, |activations| activations.output(suit, 0))
        };
        for (seed, largest) in (0..40).zip([300, 32767].into_iter().cycle()) {
            let mut network = Network::random(seed, 9, 1, largest);
            network.cpu = AnyCpu::Portable(Portable);
            let plain = Suit::ALL.map(|suit| output(&network, suit, None));
            assert_ne!(plain[0], plain[1]);
            for cpu in AnyCpu::available() {
                network.cpu = cpu;
                assert_eq!(Suit::ALL.map(|suit| output(&network, suit, None)), plain);
                assert_eq!(Suit::ALL.map(|suit| output(&network, suit, Some(suit))), plain);
            }
        }
    }
}
