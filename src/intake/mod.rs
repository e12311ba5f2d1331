//! Brings problems and cases into a workspace.
//!
//! Every source gives a [`Draft`]: a problem that is read, but not yet written. So a source knows
//! nothing of the workspace, and one piece of code decides what is new. Start reading at `draft`.
//!
//! | Part | Job |
//! |---|---|
//! | `page`, `statement` | A draft from a file, a download or a paste |
//! | `companion` | The listener: a page from `judge`'s own extension, or a draft from Competitive Companion |
//! | `import` | A draft from a folder, a zip archive or another tool's test suite |
//! | `leftovers` | Removes the HTML that another tool left in a sample |
//! | `site` | What a problem's address says: its judge, its ID and its submit page |
//! | `save`, `render` | Choose the ID, and write a new problem |
//! | `identity`, `difference` | Find a problem that is there already, and say how it differs |
//! | `merge`, `supplement` | Add to such a problem what it lacks |
//! | `take` | Saves a statement's draft, or fills its problem in |
//! | `note` | What the user is told about a draft |
//! | `add` | Adds one case |
//! | `compute_answer`, `timing` | Run programs, for a case's answer and a package's time limit |

mod add;
mod blob;
mod companion;
mod compute_answer;
mod difference;
mod draft;
mod identity;
mod import;
mod leftovers;
mod merge;
pub mod note;
pub mod page;
mod paths;
mod render;
mod save;
pub mod site;
pub mod statement;
mod supplement;
mod take;
#[cfg(test)]
pub mod testing;
mod timing;

pub use add::{AddRequest, AnswerKind, Destination};
pub use companion::{
    Contents, DEFAULT_PORT, Delivery, LARGEST_BODY, ListenEvent, Listener, Refusal, Reply,
    SentPage, extension, fill_from_site,
};
pub use compute_answer::{Computed, by_reference, by_solution};
pub use difference::Difference;
pub use draft::Draft;
use draft::{DraftCase, TimeRule};
pub use import::{LARGEST_UNPACKED, MOST_FILES, import};

pub use note::{Item, Note};
pub use save::{
    IdChoice, IdOutcome, SaveOptions, Saved, SolutionFile, choose_id, save, save_solution,
};
pub use site::submit_page;
pub use supplement::Supplement;
pub use take::{Choices, Taken, take};
pub use timing::{DerivedLimit, TimingEvent, derive_time_limit};
