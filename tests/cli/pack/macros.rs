//! Procedural macros of the user's own.

use std::process::Command;

use super::{counted, pack, seven};
use crate::support::{Outcome, Project};

const ALGO: &str = "extern crate self as algo;
pub use macros::*;
pub trait Fields { fn fields() -> u32; }
pub fn one() -> u32 { 1 }
macro_rules! getters { ($($name:ident)*) => { $(macros::getter!($name);)* } }
getters!(a b);
#[macro_export] macro_rules! after { ($n:expr) => { $crate::next!($n * $crate::one()) } }
";

/// It prints 13, 6, 1 and 1.
const SOLUTION: &str = r#"use algo::{Fields, next, plus};

#[derive(Debug, Fields)]
struct Point { x: u8, #[skip] y: u8, #[cfg(test)] z: u8 }

#[cfg_attr(not(debug_assertions), plus(10))]
fn add(n: u32) -> u32 {
    // Kept as it is.
    let doubled = n * 2;
    doubled.checked_add(1).unwrap()
}

fn main() {
    println!("{} {} {} {}", add(1), next!(2) * 2, Point::fields(), algo::get_a());
}
"#;

fn with_macros() -> Project {
    let project = seven("[libraries]\nalgo = 'algo.rs'\nmacros = 'macros'", "rs", SOLUTION);
    for file in ["Cargo.toml", "src/lib.rs", "src/text.rs"] {
        project.copy(&format!("libraries/macros/{file}"), &format!("macros/{file}"));
    }
    project.write("algo.rs", ALGO).case("p", "1", "", "13 6 1 1");
    project
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn each_kind_is_expanded_readably_and_its_errors_point_at_the_call() {
    let project = with_macros();
    counted(&project, &["pack", "p"]).0.exits(0).never_says("pruned");
    let text = project.read("submissions/p.rs");
    let body = "        // Kept as it is.\n        let doubled = n * 2;\n";
    assert!(text.contains(body) && text.contains("#[derive(Debug)]"), "{text}");
    for gone in ["macros", "skip", "get_b", "unused_a"] {
        assert!(!text.contains(gone), "{gone} in {text}");
    }

    // Neither cargo nor a macro runs again for an edit elsewhere.
    let edited = |from: &str, to: &str| project.write("solutions/p.rs", SOLUTION.replace(from, to));
    let (outcome, calls) = counted(edited("add(1), next", "add(nine), next"), &["run", "p"]);
    outcome.exits(1).says("solutions/p.rs:14:");
    assert_eq!((calls, project.read("log").lines().count()), ([1, 0], 1));

    let wrong = SOLUTION
        .replace("plus(10)", "plus(ten)")
        .replace("n * 2", "m * 2")
        .replace("next!(2)", "next!()");
    counted(project.write("solutions/p.rs", wrong), &["run", "p"])
        .0
        .exits(1)
        .says("`next` panicked: a number is missing\n  --> solutions/p.rs:14:37")
        .says("solutions/p.rs:6:35")
        .says("solutions/p.rs:9:19");

    // A `macro_rules!` macro in a function may hand its variables on.
    let solution = r#"macro_rules! twice { ($n:expr) => { algo::after!(algo::after!($n)) } }
        fn main() {
            macro_rules! bind { ($name:ident) => { let own = 2; let $name = macros::next!(own); } }
            macro_rules! show { ($e:expr) => { print!("{} ", macros::next!($e)) } }
            bind!(three);
            show!(three * 4);
            println!("{} 1 1", algo::after!(1 + 1) * twice!(0));
        }"#;
    counted(project.write("solutions/p.rs", solution), &["pack", "p"])
        .0
        .exits(0)
        .never_says("pruned");

    let library = project.read("macros/src/lib.rs").replace("+ 1", "+ 2");
    project.write("macros/src/lib.rs", library).write("solutions/p.rs", SOLUTION);
    counted(&project, &["run", "p"]).0.exits(1).says("13 8 1 1");
}

#[test]
fn a_call_that_cannot_be_expanded_is_refused_at_its_line() {
    let project = with_macros();
    let solution = "macro_rules! m { ($n:expr) => {{ let t = 2;\nmacros::next!($n * t) }} }
        fn main() { let t = 3; m!(t); }";
    pack(project.write("solutions/p.rs", solution), &[])
        .exits(2)
        .says("solutions/p.rs:2:1: the procedural macro `next` cannot be expanded inside")
        .says("rename `t`");
    project
        .write("solutions/p.rs", "fn main() { macros::next(1); }")
        .run()
        .exits(2)
        .says("`macros` is a procedural macro's crate");
}

#[test]
#[ignore = "needs a second Rust, whose bin folder JUDGE_TEST_OLD_RUST names"]
fn an_older_rust_gives_the_same_text() {
    let project = with_macros();
    let text = pack(&project, &["-o", "-"]).exits(0).stdout;
    let path = format!(
        "{}:{}",
        std::env::var("JUDGE_TEST_OLD_RUST").unwrap(),
        std::env::var("PATH").unwrap()
    );
    let version = |command: &mut Command| command.arg("-V").output().unwrap().stdout;
    assert_ne!(
        version(Command::new("rustc").env("PATH", &path)),
        version(&mut Command::new("rustc"))
    );
    let mut command = project.command(&["pack", "p", "-o", "-"]);
    let old = Outcome::from(command.env("PATH", &path).output().unwrap());
    assert_eq!(old.exits(0).stdout, text);
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn a_macro_that_counts_its_calls_expands_as_under_rustc() {
    let main = |calls: &str| format!("fn main() {{ println!(\"{{:?}}\", [{calls}]); }}");
    let two = "macros::count!(), macros::count!()";
    let project = seven("[libraries]\nmacros = 'macros'", "rs", main(two));
    project.copy("libraries/macros/Cargo.toml", "macros/Cargo.toml").write(
        "macros/src/lib.rs",
        "use std::sync::atomic::{AtomicU32, Ordering};
        static CALLS: AtomicU32 = AtomicU32::new(0);
        #[proc_macro]
        pub fn count(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
            CALLS.fetch_add(1, Ordering::Relaxed).to_string().parse().unwrap()
        }",
    );
    project.case("p", "1", "", "[0, 1]").run().exits(0);
    project.write("solutions/p.rs", main(&format!("{two}, macros::count!(x)")));
    project.case("p", "1", "", "[0, 1, 2]").run().exits(0);
}
