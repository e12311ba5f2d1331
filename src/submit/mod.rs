//! Sends a packed solution to its judge, and waits for the verdict. It prints nothing.
//!
//! A [`Route`] knows one site's protocol. A second submission can cost penalty time, so every
//! failure says whether the text may have arrived, and `history` notes the text before it leaves.
//! Start reading at `send`.
//!
//! | Part | Job |
//! |---|---|
//! | `send` | Chooses the route, sends once, and waits |
//! | `kattis`, `domjudge`, `cph`, `clipboard` | The routes |
//! | `codeforces` | The verdict of what `cph` handed over |
//! | `http` | Requests that keep a secret for its own host |
//! | `history` | The texts that were sent |

pub mod clipboard;
mod codeforces;
mod cph;
mod domjudge;
mod history;
mod http;
mod kattis;
mod route;
mod send;

pub use history::Arrival;
pub use route::{Event, Plan, Receipt, Route};
pub use send::{Outcome, choose, send, wait};
