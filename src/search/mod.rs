//! Searching for an input that a solution fails on, and shrinking it. It emits [`Event`]s, and
//! prints nothing.
//!
//! [`search`] is the whole search, from the builds to the report. Its central type is the `Engine`,
//! which gives numbered steps to strategies. A strategy proposes inputs, and the oracle says what
//! each one shows, as an `Outcome`.
//!
//! One decision shapes the module: **a seed replays a search on any number of cores.** A step
//! depends only on the seed, its own number and the `Knowledge` from earlier steps. Workers run
//! ahead. When a step teaches something, the later ones are taken again, and a failure counts only
//! once every step before it has passed. Only what depends on measured time can differ.
//!
//! | Folder or file | Job |
//! |---|---|
//! | `inputs` | The `Source` of inputs: a table with its attacks, or a generator program |
//! | `strategies` | Which inputs to try; one file each |
//! | `oracle` | Runs one input: the validator, the reference, the solution and the checks |
//! | `engine` | Which strategy has which step, and the workers' loop |
//! | `session`, `side_checks`, `triage` | Share the time among the checks; tell a finding from a suspect |
//! | `shrink`, `explain`, `save` | Make a failing input small, say why it fails, and keep it |
//! | `generate`, `growth`, `corners` | `judge gen`, `judge growth` and `judge corners`, from the same source |
//!
//! Start reading at `run.rs`, then `strategies/turn.rs` and `oracle/examine.rs`.

mod audit;
pub mod corners;
mod counterexample;
mod engine;
mod events;
mod explain;
mod faults;
pub mod generate;
mod growth;
mod inputs;
mod options;
mod oracle;
mod report;
mod run;
mod save;
mod session;
mod setup;
mod shrink;
mod side_checks;
mod strategies;
mod suspect;
mod tally;
mod triage;

pub use counterexample::{Counterexample, Shrinking};
pub use events::{Event, Notice};
pub use growth::{Growth, Point};
pub use inputs::Origin;
pub use options::{Options, Scope};
pub use oracle::{Culprit, SuspectKind};
pub use report::{Conclusion, Report};
pub use run::{measure_growth, search};
pub use save::{Saved, save, save_confirmed, save_suspect};
pub use suspect::Suspect;
pub use tally::{Reached, Skipped, Tally};
