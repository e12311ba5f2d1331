//! The parts of "overflow at a.c:3: reason". They are not painted.

use crate::judging::Crash;
use crate::text;

const LONGEST_REASON: usize = 200;

pub fn place(crash: &Crash) -> String {
    match &crash.own_place {
        Some(place) => format!("at {}:{}", place.file, place.line),
        None => "inside the standard library".into(),
    }
}

pub fn kind_and_place(crash: &Crash) -> String {
    format!("{} {}", crash.kind.name(), place(crash))
}

/// `start`, and then the reason if the crash has one.
pub fn with_reason(start: &str, crash: &Crash) -> String {
    match crash.reason.as_str() {
        "" => start.to_owned(),
        reason => format!("{start}: {}", text::clip(reason, LONGEST_REASON)),
    }
}
