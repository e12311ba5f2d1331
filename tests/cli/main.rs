//! Tests through the real binary, with real compilers and real processes.

mod pty;
mod scores;
mod support;
mod terminal;

mod examples;
mod generate;
mod intake;
mod layers;
mod manual;
mod naming;
mod pack;
mod releases;
mod run;
mod stress;
mod submit;
mod validator;
mod verify;
