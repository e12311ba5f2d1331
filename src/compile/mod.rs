//! From source to a program that can be run.
//!
//! `submission` decides which text is compiled. The other files compile a given text and cache the
//! result; `submission` reaches them through `Builder::build`.

mod builder;
mod cache;
mod cargo_binary;
mod compiler;
mod depfile;
mod diagnostics;
mod incremental;
mod instrument;
mod java;
mod job;
mod judge_rules;
mod mode;
mod placeholders;
mod preamble;
mod precompiled;
mod preparation;
mod program;
mod script;
mod shared_libraries;
mod sources;
mod stdcxx;
mod submission;
mod toolchain;
mod warnings;

pub use builder::{BuildEvent, Builder};
pub use mode::Mode;
pub use preparation::prepare_if_asked;
pub use program::Program;
pub use submission::{Build, Submission};
pub use warnings::is_of_undefined_behaviour;
