//! Reports of stress.
