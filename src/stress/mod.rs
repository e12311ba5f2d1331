//! Searching for an input on which a solution fails.
