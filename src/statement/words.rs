//! Plain searches in prose, for the rules that need no tokens.

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '。']).flat_map(|line| line.split_inclusive(". "))
}

/// Whether `text` has one of `parts`, even within a word.
pub fn has_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

/// `text`, split before each word that starts with a capital letter.
pub fn at_capitals(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let splits = text.match_indices(char::is_uppercase).map(|(at, _)| text.split_at(at));
    splits.filter(|(before, _)| !before.ends_with(|c: char| c.is_ascii_alphanumeric()))
}
