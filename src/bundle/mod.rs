//! Makes one file of a solution and the parts of its libraries that it can reach.

mod bundled;
mod c;
mod cargo;
mod comments;
mod inputs;
mod library;
mod mapped_text;
mod rust;
mod source_map;
#[cfg(test)]
mod tests;

pub use bundled::{Bundle, ItemSize, LibrarySize, Reason};
pub use c::folders::{HeaderFolders, is_in_system_folder};
pub use c::preprocessing_tokens as c_tokens;
pub use c::{CBundler, Shrinking};
pub use cargo::project::Cargo;
pub use cargo::provided::link_flags;
pub use library::{Library, Origin};
pub use rust::casts::with_checked_casts;
pub use rust::options::{BundleOptions, Pruning};
pub use rust::prescan::{may_need_bundling, possible_crates};
pub use rust::{bundle, explain};
