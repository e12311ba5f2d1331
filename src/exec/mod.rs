//! Running programs under limits. This layer measures and knows no verdicts.
//!
//! All `unsafe` code is here. What differs between systems is in `sys`, and the rest is shared.

mod cancel;
mod connection;
mod dialogue;
mod exit_watch;
mod launch;
mod monitor;
mod pipes;
mod reap;
mod sandbox;
mod scratch;
mod signals;
mod supervisor;
mod support_build;
mod sys;
mod system;
mod tool;
mod transcript;
mod warm;
mod wire;

pub use cancel::{Cancel, catch_interrupts, catch_termination};
pub use connection::{Stdin, Streams};
pub use dialogue::{Partner, Party, Turn, converse, converse_with};
pub use launch::{Exit, Launch, Limits, MAX_PROCESSES, Measurements, Stop};
pub use pipes::{Head, Tail};
pub use sandbox::Sandbox;
pub use scratch::Scratch;
pub use supervisor::supervise_if_asked;
pub use support_build::SupportBuild;
pub use sys::{
    SYSTEM_STACK_CEILING, containment_gap, is_address_space_limited, is_contained, stack_ceiling,
    was_too_big_to_load,
};
pub use system::{Stamp, cpu_of_thread, is_executable, make_executable, signal_name};
pub use tool::{ToolLimits, cpu_of_tools, run_tool, run_tool_within};
pub use transcript::{Speaker, Transcript};
pub use warm::NATIVE_SERVER;
