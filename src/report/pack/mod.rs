//! Reports of pack.
