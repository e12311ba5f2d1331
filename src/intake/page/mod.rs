//! Where a statement comes from: a stream or a download.

mod download;
mod text;

pub use download::{CurlOption, curl, curl_failure, download, from_response, not_downloaded};
pub use text::{LARGEST_PAGE, Page, USE_THE_BROWSER};
