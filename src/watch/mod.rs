//! Noticing that a file was saved.
