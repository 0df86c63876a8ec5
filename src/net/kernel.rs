//! Vectors times a matrix, which is nearly all of a forward pass, for each instruction set.

/// How many numbers stand for one suit.
pub const WIDTH: usize = 64;

/// One suit's numbers, or one row of weights.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Vector(pub [i16; WIDTH]);

/// The products of a vector with each column of a matrix.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Sums(pub [i32; WIDTH]);

/// A square matrix with each two rows interleaved, as the multiply-and-add instructions want it.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Matrix([[[i16; 2]; WIDTH]; WIDTH / 2]);

impl Matrix {
    /// From `WIDTH` rows of `WIDTH` numbers.
    pub fn new(rows: &[i16]) -> Self {
        use std::array::from_fn;
        Self(from_fn(|pair| {
            from_fn(|column| from_fn(|row| rows[(2 * pair + row) * WIDTH + column]))
        }))
    }
}

/// An instruction set. A value of the type is the proof that this processor has it.
pub trait Kernel: Copy {
    /// `start` plus each of `vectors` times `matrix`. Sums wrap, so their order cannot matter.
    fn multiply<const N: usize>(
        self,
        vectors: &[Vector; N],
        matrix: &Matrix,
        start: &Sums,
    ) -> [Sums; N];
}

/// Work that is compiled once for each kernel, so all that it calls should be inlined.
pub trait Work {
    type Result;

    fn run(self, kernel: impl Kernel) -> Self::Result;
}

/// Plain code, for any processor.
#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn multiply<const N: usize>(
        self,
        vectors: &[Vector; N],
        matrix: &Matrix,
        start: &Sums,
    ) -> [Sums; N] {
        let mut all = [*start; N];
        for (sums, vector) in all.iter_mut().zip(vectors) {
            for (&[even, odd], columns) in vector.0.as_chunks().0.iter().zip(&matrix.0) {
                for (sum, weights) in sums.0.iter_mut().zip(columns) {
                    let product = |number, weight| i32::from(number) * i32::from(weight);
                    let both = product(even, weights[0]).wrapping_add(product(odd, weights[1]));
                    *sum = sum.wrapping_add(both);
                }
            }
        }
        all
    }
}

/// Defines a kernel whose registers hold `$lanes` sums, and which keeps `$block` of them for each
/// vector while it runs down the matrix.
#[cfg(target_arch = "x86_64")]
macro_rules! x86_kernel {
    ($name:ident, $feature:tt, $register:ident, $lanes:literal, $block:literal, $splat:ident, $madd:ident, $add:ident) => {
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            /// Does `work` in a function of its own, compiled for this instruction set.
            #[target_feature(enable = $feature, enable = "popcnt")]
            fn enter<W: Work>(self, work: W) -> W::Result {
                work.run(self)
            }

            fn detect() -> Option<Self> {
                let counts_bits = is_x86_feature_detected!("popcnt");
                (counts_bits && is_x86_feature_detected!($feature)).then_some(Self(()))
            }
        }

        impl Kernel for $name {
            #[inline(always)]
            fn multiply<const N: usize>(
                self,
                vectors: &[Vector; N],
                matrix: &Matrix,
                start: &Sums,
            ) -> [Sums; N] {
                use std::arch::x86_64::{$add, $madd, $register, $splat};
                type Block = [$register; $block];
                let mut all = [*start; N];
                // SAFETY: `self` proves the instructions. Sums and each pair of rows are aligned to
                // 64 bytes and hold `WIDTH` 32-bit lanes, so every block lies within them.
                unsafe {
                    for block in 0..WIDTH / ($lanes * $block) {
                        let mut sums = [*start.0.as_ptr().cast::<Block>().add(block); N];
                        for (pair, columns) in matrix.0.iter().enumerate() {
                            let weights = *columns.as_ptr().cast::<Block>().add(block);
                            for (sums, vector) in sums.iter_mut().zip(vectors) {
                                let numbers = $splat(*vector.0.as_ptr().cast::<i32>().add(pair));
                                for (sum, weights) in sums.iter_mut().zip(weights) {
                                    *sum = $add(*sum, $madd(numbers, weights));
                                }
                            }
                        }
                        for (all, sums) in all.iter_mut().zip(sums) {
                            *all.0.as_mut_ptr().cast::<Block>().add(block) = sums;
                        }
                    }
                }
                all
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
x86_kernel!(Avx2, "avx2", __m256i, 8, 2, _mm256_set1_epi32, _mm256_madd_epi16, _mm256_add_epi32);
#[cfg(target_arch = "x86_64")]
x86_kernel!(
    Avx512,
    "avx512bw",
    __m512i,
    16,
    4,
    _mm512_set1_epi32,
    _mm512_madd_epi16,
    _mm512_add_epi32
);

/// One of the kernels, chosen at run time.
#[derive(Clone, Copy)]
pub enum AnyKernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl AnyKernel {
    /// Every kernel that this processor can run, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
        ]
        .into_iter()
        .flatten()
    }

    /// Does `work` with this kernel.
    pub fn enter<W: Work>(self, work: W) -> W::Result {
        match self {
            Self::Portable => work.run(Portable),
            // SAFETY: the kernel is the proof that the processor has its instructions.
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(kernel) => unsafe { kernel.enter(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(kernel) => unsafe { kernel.enter(work) },
        }
    }

    /// The fastest, unless `BELOT_PORTABLE=1` asks for the plain one.
    pub fn best() -> Self {
        Self::available().last().filter(|_| !crate::is_portable_forced()).unwrap_or(Self::Portable)
    }
}
