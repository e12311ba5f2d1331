//! Warm runs: running a program without its start-up, which is most of the time of a small run.
//!
//! A server starts once for each program, under a supervisor of its own and as contained as any
//! program. For each input it forks, or in a JVM it loads the program's classes anew.
//!
//! All runs share the server's stdin, which `judge` rewrites, and its stdout and stderr. The server
//! reads requests from descriptor 3, and writes reports to descriptor 4.
//!
//! - A request is its length in four bytes, big-endian, and then words that each end in NUL: a CPU
//!   limit in seconds, and the program's arguments.
//! - A report is a line of three numbers: a wait status, CPU microseconds and `ru_maxrss`. The
//!   first report has zeros, and says that the server is ready.
//! - A server that cannot go on just exits. The input then gets an ordinary run.
//!
//! `runtime` knows the kinds of server, and `pool` decides when to start one. `server` is `judge`'s
//! side of a run, and `watched` is the supervisor's.

mod pool;
mod runtime;
mod server;

#[cfg(test)]
mod tests;
mod watched;

pub use pool::Pool;
pub use runtime::NATIVE_SERVER;
pub use watched::{Watched, guard_until_request};
