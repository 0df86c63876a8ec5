//! A network's weights and its forward pass, in fixed point.

use super::inputs::Inputs;
use super::kernel::{AnyKernel, Kernel, Matrix, Sums, Vector, Work};
use crate::game::card::Suit;

pub use super::kernel::WIDTH;

/// The bits after the binary point in the input rows, the biases and a suit's numbers.
pub const NUMBER_BITS: u32 = 9;
/// The same in the matrices and the outputs' weights.
pub const WEIGHT_BITS: u32 = 12;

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
    bias: Sums,
}

/// One of the four networks.
#[derive(Clone)]
pub struct Network {
    rows: Vec<Vector>,
    layers: Vec<Layer>,
    outputs: Vec<Vector>,
    kernel: AnyKernel,
}

/// A finished forward pass, from which outputs are read as they are needed.
pub struct Answer<'a> {
    suits: [Vector; 4],
    outputs: &'a [Vector],
}

struct Question<'a, I, R> {
    network: &'a Network,
    inputs: I,
    only: Option<Suit>,
    read: R,
}

impl<const S: usize, const G: usize, I, R, T> Work for Question<'_, I, R>
where
    I: FnOnce() -> Inputs<S, G>,
    R: FnOnce(&Answer) -> T,
{
    type Result = T;

    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> T {
        let suits = self.network.forward(kernel, &(self.inputs)(), self.only);
        (self.read)(&Answer { suits, outputs: &self.network.outputs })
    }
}

impl Network {
    /// The network with these weights; `None` unless they fit this many input rows and outputs.
    pub fn new(weights: Weights, rows: usize, outputs: usize) -> Option<Self> {
        let vectors = |flat: &[i16]| flat.as_chunks().0.iter().copied().map(Vector).collect();
        let Weights { own, pooled, biases, .. } = weights;
        let sizes = [weights.rows.len(), own.len(), pooled.len(), weights.outputs.len()];
        if sizes != [rows, biases.len(), biases.len(), outputs].map(|size| size * WIDTH) {
            return None;
        }
        let layers = (own.chunks(WIDTH * WIDTH).zip(pooled.chunks(WIDTH * WIDTH)))
            .zip(biases.as_chunks::<WIDTH>().0)
            .map(|((own, pooled), bias)| Layer {
                own: Matrix::new(own),
                pooled: Matrix::new(pooled),
                // With a half added, the shift that follows rounds to the nearest.
                bias: Sums(bias.map(|bias| (2 * i32::from(bias) + 1) << (WEIGHT_BITS - 1))),
            });
        Some(Self {
            rows: vectors(weights.rows),
            layers: layers.collect(),
            outputs: vectors(weights.outputs),
            kernel: AnyKernel::best(),
        })
    }

    /// What `read` makes of the forward pass. With `only`, no other suit's outputs may be read.
    ///
    /// The inputs and the reading are closures, so that they too get the kernel's instructions.
    pub fn ask<const S: usize, const G: usize, R>(
        &self,
        inputs: impl FnOnce() -> Inputs<S, G>,
        only: Option<Suit>,
        read: impl FnOnce(&Answer) -> R,
    ) -> R {
        self.kernel.enter(Question { network: self, inputs, only, read })
    }

    #[inline(always)]
    fn forward<const S: usize, const G: usize>(
        &self,
        kernel: impl Kernel,
        inputs: &Inputs<S, G>,
        only: Option<Suit>,
    ) -> [Vector; 4] {
        let mut suits = [self.sum_of_rows(Vector([0; WIDTH]), &inputs.shared); 4];
        for (suit, rows) in suits.iter_mut().zip(&inputs.suits) {
            *suit = self.sum_of_rows(*suit, rows);
        }
        for (depth, layer) in self.layers.iter().enumerate() {
            let active = relu(&suits);
            let mut pooled = active[0];
            for suit in &active[1..] {
                for (sum, number) in pooled.0.iter_mut().zip(&suit.0) {
                    *sum = sum.saturating_add(*number);
                }
            }
            let [common] = kernel.multiply(&[pooled], &layer.pooled, &layer.bias);
            if let Some(suit) = only.filter(|_| depth + 1 == self.layers.len()) {
                let [sums] = kernel.multiply(&[active[suit as usize]], &layer.own, &common);
                add_scaled(&mut suits[suit as usize], &sums);
            } else {
                let all = kernel.multiply(&active, &layer.own, &common);
                for (suit, sums) in suits.iter_mut().zip(&all) {
                    add_scaled(suit, sums);
                }
            }
        }
        relu(&suits)
    }

    #[inline(always)]
    fn sum_of_rows(&self, mut sum: Vector, rows: &[u16]) -> Vector {
        for &row in rows {
            for (sum, number) in sum.0.iter_mut().zip(&self.rows[usize::from(row)].0) {
                *sum = sum.wrapping_add(*number);
            }
        }
        sum
    }
}

#[inline(always)]
fn relu(suits: &[Vector; 4]) -> [Vector; 4] {
    let mut active = *suits;
    for suit in &mut active {
        for number in &mut suit.0 {
            *number = (*number).max(0);
        }
    }
    active
}

#[inline(always)]
fn add_scaled(suit: &mut Vector, sums: &Sums) {
    for (number, sum) in suit.0.iter_mut().zip(&sums.0) {
        let step = (sum >> WEIGHT_BITS).clamp(i16::MIN.into(), i16::MAX.into());
        *number = number.saturating_add(step as i16);
    }
}

impl Answer<'_> {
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
        let mut draw = |vectors: usize| -> Vec<i16> {
            let number = |_| (random.below(2 * largest + 1) as i64 - largest as i64) as i16;
            (0..vectors * WIDTH).map(number).collect()
        };
        let weights = Weights {
            rows: &draw(rows),
            own: &draw(2 * WIDTH),
            pooled: &draw(2 * WIDTH),
            biases: &draw(2),
            outputs: &draw(outputs),
        };
        Self::new(weights, rows, outputs).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_gives_the_same_numbers_even_when_they_overflow() {
        let inputs = Inputs { suits: [[0, 1], [2, 3], [4, 5], [6, 1]], shared: [7, 8] };
        let output = |network: &Network, suit, only| {
            network.ask(|| inputs, only, |answer| answer.output(suit, 0))
        };
        for (seed, largest) in (0..40).zip([300, 32767].into_iter().cycle()) {
            let mut network = Network::random(seed, 9, 1, largest);
            network.kernel = AnyKernel::Portable;
            let plain = Suit::ALL.map(|suit| output(&network, suit, None));
            assert_ne!(plain[0], plain[1]);
            for kernel in AnyKernel::available() {
                network.kernel = kernel;
                assert_eq!(Suit::ALL.map(|suit| output(&network, suit, None)), plain);
                assert_eq!(Suit::ALL.map(|suit| output(&network, suit, Some(suit))), plain);
            }
        }
    }
}
