//! The learned player: its networks' inputs, and their forward pass.
//!
//! All four networks have one shape, in which **the suits share their weights**:
//!
//! ```text
//!  a suit's input rows + the shared input rows     summed: 64 numbers `h` for each suit
//!  h += relu(h) · own + Σ relu(h) · pooled + bias   each layer; Σ is over the four suits
//!  relu(h) · outputs                                a few numbers for each suit
//! ```
//!
//! | Network | Inputs | Outputs of a suit |
//! | --- | --- | --- |
//! | `cards` | [`card_inputs`] | The value of each of its cards, in written points |
//! | `calls` | [`call_inputs`] | The value of bidding it, and its share of the other calls' value |
//! | `holders` | [`card_inputs`] | The log odds of each of its cards for each other seat |
//! | `callers` | [`call_inputs`] | As `calls`, but the log odds of the call, for each style |
//!
//! The arithmetic is in integers, so every processor gives the same numbers. `h` and its sum over
//! the suits saturate at ±64. `training/` makes the weights.

pub mod call_inputs;
pub mod card_inputs;
pub mod conventions;
pub mod inputs;
mod kernel;
pub mod network;
pub mod player;
#[cfg(target_arch = "x86_64")]
mod x86;
