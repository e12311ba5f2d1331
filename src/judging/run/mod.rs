//! From a case to its verdict.

mod backtrace;
mod case;
mod classify;
mod crash;
mod exact;
mod generator;
mod jury;
mod limits;
mod no_interactor;
mod output_table;
mod reference;
mod sample_dialogue;
mod sanitizer;
mod validator;
mod worker;

pub use case::CaseRun;
pub use classify::{Caveat, Judgement};
pub use crash::{Crash, CrashKind, SourceLine};
pub use exact::{ExactBuild, needs_exact_build};
pub use generator::GeneratorProgram;
pub use jury::Jury;
pub use limits::{Usage, reference_limits, solution_limits};
pub use reference::ReferenceResult;
pub use sample_dialogue::has_questions;
pub use validator::{Rejection, Validator};
pub use worker::{Execution, Task, Worker};
