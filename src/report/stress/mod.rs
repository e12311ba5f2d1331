//! What `judge stress` and `judge growth` print.

pub mod answers;
mod chart;
pub mod coverage;
pub mod findings;
pub mod growth;
mod json;
mod numbers;
mod view;

pub(super) use findings::text_section;
pub use json::json;
pub(super) use numbers::many;
pub use view::StressReport;
