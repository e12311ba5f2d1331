//! Judging a solution on a problem's cases. It emits [`Event`]s, and prints nothing.
//!
//! `run` turns cases into verdicts. `explain` runs a failed case again, to say more about it.

mod batch;
mod budget;
mod by_hand;
mod caveat;
mod checked_ahead;
pub mod coverage;
mod events;
mod explain;
mod inputs;
mod judge;
mod one_input;
mod records;
mod reference_check;
mod run;
mod saves;
mod score;
mod validity;

pub use batch::default_jobs;
pub use budget::CpuBudget;
pub use by_hand::{PlayEvent, play_by_hand};
pub use caveat::newer_answer;
pub use events::{CaseReport, Event, ProblemReport};
pub use explain::{
    Defect, Dialogue, FailingRecord, FailureDetails, FileUse, OnPypy, RecordSearch, RecordView,
    SideBySide, numbering, stopped_line,
};
pub use judge::{Judge, Options};
pub use one_input::{InputRun, run_on_input};
pub use records::Records;
pub use reference_check::{ReferenceCheck, check_reference, reference_fails_own_case};
pub use run::{
    CaseRun, Caveat, Crash, CrashKind, ExactBuild, Execution, GeneratorProgram, Judgement, Jury,
    ReferenceResult, SourceLine, Task, Usage, Validator, Worker, has_questions, reference_limits,
    solution_limits,
};
pub use saves::note_save;
pub use score::{Change, GroupScore, History, Score, Standing, sum};
pub use validity::Violation;
