//! The strategies. In its turn, one proposes inputs and observes their outcomes.
//!
//! A turn depends only on the seed, its own number and the [`Knowledge`] from earlier turns. The
//! exception is `slowest`, which steers by measured time.

mod caps;
mod corpus;
mod extension;
mod generated;
mod knowledge;
mod largest;
mod mutation;
mod past_caps;
mod slowest;
mod strategy;
mod turn;

pub use corpus::{Corpus, OutputKind};
pub use knowledge::Knowledge;
pub use strategy::Strategy;
pub use turn::{Context, Turn};
