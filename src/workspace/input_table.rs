//! A spec's `[input]` table as written. `format` gives it meaning.

use crate::error::Place;

#[derive(Debug, Clone)]
pub struct InputTable {
    /// The table's heading.
    pub place: Place,
    pub repeat: Option<Phrase>,
    pub lines: Vec<Phrase>,
    pub constraints: Vec<Phrase>,
}

/// One string of the table.
#[derive(Debug, Clone)]
pub struct Phrase {
    pub text: String,
    /// Its first character, after the opening quote.
    pub place: Place,
}
