//! The code of the `judge` command, which judges, stress-tests and packs solutions to
//! online-judge problems. The command line is the interface; this library only runs it.

#![deny(unsafe_code)]

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("judge runs on Linux and macOS; on Windows, use WSL");

mod bisect;
mod bundle;
mod check;
mod cli;
mod clipboard;
mod commands;
mod compile;
mod content;
mod error;
#[allow(unsafe_code)]
mod exec;
mod files;
mod format;
mod intake;
mod judging;
mod notation;
mod pack;
mod report;
mod search;
mod statement;
mod submit;
mod template;
#[cfg(test)]
mod testing;
mod text;
mod units;
mod url;
mod verdict;
mod verify;
mod watch;
mod workspace;

pub use cli::main;
