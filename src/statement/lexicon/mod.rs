//! The phrases that several rules look for, and the long lists. A few words that only one rule
//! needs stand in that rule.
//!
//! A list of phrases is one string in lower case, parted by `|`. A phrase that ends in `*` may be
//! the start of a word. The headings of sections are a table of their own, in `heading`.

pub mod alphabets;
pub mod answers;
pub mod bounds;
pub mod counts;
pub mod graphs;
pub mod layout;
pub mod output;
pub mod page;
pub mod promises;
pub mod qualities;

/// The phrases of a list.
pub fn each(phrases: &str) -> impl Iterator<Item = &str> {
    phrases.split('|')
}
