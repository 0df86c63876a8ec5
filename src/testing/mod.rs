//! What the tests, the benchmarks and the `verify` example check the solver with.
//! The Python extension is built without it.

pub mod checks;
pub mod deals;
pub mod oracle;
#[cfg(test)]
pub mod players;
pub mod positions;
