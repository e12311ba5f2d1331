//! What one input shows: whether it is valid, and whether the solution fails on it.

mod cause;
mod checked;
mod checker_alone;
mod doubts;
mod earlier_save;
mod examine;
mod isolation;
mod outcome;
mod references;
mod slow_record;
mod stability;
mod tester;
mod verdict;

pub use cause::{Cause, CrashSite, SMALL_INPUT, SuspectKind};
pub use checked::CheckedBuilds;
pub use checker_alone::checker_works_alone;
pub use doubts::Doubts;
pub use earlier_save::EarlierSave;
pub use examine::{Check, examine};
pub use isolation::are_records_independent;
pub use outcome::{Culprit, Finding, Outcome, Skip, Wanted};
pub use references::fastest_reference;
pub use slow_record::slowest_record;
pub use stability::may_be_unstable;
pub use tester::{LONGEST_REFERENCE_TIME, Reference, Startup, Tester};
pub use verdict::run_solution;
