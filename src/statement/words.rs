//! Plain searches in prose, for the rules that need no tokens.

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '。']).flat_map(|line| line.split_inclusive(". "))
}

/// Whether `text` has one of `parts`, even within a word.
pub fn has_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}
