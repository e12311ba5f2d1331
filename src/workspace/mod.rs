//! A workspace on disk: its specs, cases, profiles and solutions.
//!
//! Specs change only through a [`SpecEditor`], cases only through a [`CaseStore`], and both
//! write in a [`Transaction`].

mod case;
mod cases;

mod config;

pub mod dismissed;
mod language;
mod language_rules;
mod library;
mod names;
mod problem;
mod profile;
mod root;
pub mod saves;
pub mod scaffold;
mod solutions;
mod spec;
mod submit_settings;
mod toml_file;
mod transaction;

pub use case::{Answer, Case};
pub use cases::{CaseNotes, CaseStore, Cases, Provenance, SEARCH_STEM, is_named_by_search};

pub use config::Config;

pub use language::{Family, Language};

pub use names::{case_name, check_case_name, check_id};
pub use problem::{DEFAULT_MEMORY, DEFAULT_TIME, Problem};
pub use profile::Profile;
pub use root::{Target, Targets, Workspace};
pub use spec::{
    Expectation, ExpectedScore, Group, Helper, Objective, Scoring, Spec, SpecEditor, Subtask,
    ValidatorArgs, case_entry, inferred,
};
pub use transaction::Transaction;

// Parts of a spec, a case and a profile that the modules below need too.
pub use crate::bundle::{Library, Origin};
pub use crate::check::protocol::Protocol;
pub use crate::check::score::PointsScale;
pub use crate::check::{CompareMode, Tolerance};
pub use crate::content::{Content, Spool};
