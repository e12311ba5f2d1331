//! Reports of intake.
