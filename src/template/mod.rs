//! The text that a new solution or helper starts from, with code that reads the problem's input.
//!
//! The `[input]` table first becomes a [`Plan`](steps::Plan): steps that are the same in every
//! language. Each language then only has to spell those steps. Start reading at `steps`.
//!
//! | File | Job |
//! |---|---|
//! | `solution`, `helper` | The entry points: a solution's [`Template`], and a checker or the like |
//! | `jury` | The code of a checker, which reads the output too, and of an interactor |
//! | `language` | Chooses the language, and finds its [`Writer`](code::Writer) |
//! | `steps` | The plan, its steps, and the lengths that they use |
//! | `plan` | Walks the table's layout, and makes the steps that hold other steps |
//! | `planner` | The state of that walk, and the steps for arrays and rows |
//! | `scope` | The variables that are read so far; turns a formula into a length |
//! | `lengths`, `kinds`, `names` | Which names lengths use; each variable's type; its name in code |
//! | `code` | Indentation, placeholders, and what the languages write alike |
//! | `rust`, `cpp`, `python`, `java` | One writer each, with its fixed text under `text/` |

mod code;
mod cpp;
mod helper;
mod java;
mod jury;
mod kinds;
mod language;
mod lengths;
mod names;
mod plan;
mod planner;
mod python;
mod rust;
mod scope;
mod solution;
mod steps;

pub use helper::{HELPER_ROLES, set_dialogues_aside, start_helper};
pub use language::template_extension;
pub use solution::Template;
