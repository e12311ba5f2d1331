//! Problems from the browser: pages from `judge`'s own extension, and Competitive Companion's JSON.

pub mod extension;
mod fetch;
mod http;
mod listener;
mod payload;
mod sent_page;

pub use fetch::fill_from_site;
pub use http::{LARGEST_BODY, Refusal};
pub use listener::{DEFAULT_PORT, ListenEvent, Listener};
pub use payload::Delivery;
pub(super) use payload::read_saved;
pub use sent_page::{Contents, Reply, SentPage};
