//! What `new`, `add`, `listen`, `import` and `run --watch` print.

pub mod add;
pub mod listen;
pub mod problem;
pub mod prompt;

use super::terminal::warning;
use crate::error::Result;
use crate::workspace::scaffold::Manifest;

/// The work itself is done by now, so an editor that lags behind is worth only a warning.
pub fn editor(refreshed: Result<Manifest>) {
    match refreshed {
        Ok(Manifest::Edited) => warning(
            "Cargo.toml was edited, so it is not kept up to date for editors; \
             delete it and run `judge init` for a fresh one",
        ),
        Ok(_) => {}
        Err(error) => warning(format!("editors may not see every solution: {error}")),
    }
}
