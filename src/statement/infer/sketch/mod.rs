//! What the statement says of the input's lines, before any sample is looked at.

mod kinds;
mod phrases;
mod picture;
mod sentences;
mod step;

pub use kinds::in_prose as forms_in_prose;
pub use phrases::count_of;
pub use picture::from_pictures;
pub use sentences::from_sentences;
pub use step::{Count, Mention, Sketch, SketchStep};
