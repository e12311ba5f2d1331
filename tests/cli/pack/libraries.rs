//! Building with libraries: the cache, the places in messages, the fallback, and refusals.

use std::fs;

use super::{counted, library, pack, seven};
use crate::support::Project;

const CALLS_SEVEN: &str = "fn main() {\n    println!(\"{}\", algo::seven());\n}\n";
const BOXED: &str = "[libraries]\nalgo = 'algo'";

fn with_algo(body: &str) -> Project {
    let project = seven("[libraries]\nalgo = 'lib/algo.rs'", "rs", CALLS_SEVEN);
    project.write("lib/algo.rs", "mod inner;\npub use inner::*;\n");
    write_seven(&project, body);
    project
}

/// `body` is on line 5.
fn write_seven(project: &Project, body: &str) {
    project.write(
        "lib/inner.rs",
        format!("pub fn unused() {{}}\n\n/// Seven.\npub fn seven() -> u8 {{\n    {body}\n}}\n"),
    );
}

fn drafts(project: &Project) -> Vec<std::path::PathBuf> {
    let files = walkdir::WalkDir::new(project.path(".judge/bundles")).into_iter();
    let paths = files.map(|file| file.unwrap().into_path());
    paths.filter(|path| path.ends_with("bundle.json")).collect()
}

#[test]
fn run_and_pack_share_one_build_until_the_library_changes() {
    let project = with_algo("7");
    assert_eq!(counted(&project, &["run", "p"]).1, [1, 0]);
    let written = || fs::metadata(&drafts(&project)[0]).unwrap().modified().unwrap();
    let first = written();
    let (outcome, calls) = counted(&project, &["pack", "p"]);
    outcome.exits(0);
    assert_eq!((calls, written()), ([0, 0], first));
    assert!(!project.read("submissions/p.rs").contains("unused()"));

    fs::write(&drafts(&project)[0], "{").unwrap();
    counted(&project, &["run", "p"]).0.exits(0);
    write_seven(&project, "8");
    project.run().exits(1).says("WA");
    for edit in 0..8 {
        project.write("solutions/p.rs", format!("use algo; {edit}")).run().exits(1);
    }
    assert_eq!(drafts(&project).len(), 6);
}

#[test]
fn errors_and_panics_point_at_the_library() {
    let project = with_algo("\"seven\"");
    project.run().exits(1).says("--> lib/inner.rs:5:5").says("5 |     \"seven\"");
    write_seven(&project, "None::<u8>.unwrap()");
    project.run().exits(1).says("lib/inner.rs:5:16");
    let backtrace = project.judge(&["run", "p", "--debug"]).exits(1);
    backtrace.says("at solutions/p.rs:2:").never_says("scratch");
    let mut from_below = project.command(&["run", "p"]);
    let output = from_below.current_dir(project.path("problems")).output().unwrap();
    crate::support::Outcome::from(output).exits(1).says("../lib/inner.rs:5:16");
    project.write("lib/inner.rs", "\nstruct Open");
    project.run().exits(2).says("lib/inner.rs:2:12: syntax error");
}

#[test]
fn a_typo_costs_at_most_two_compiles_and_no_warning() {
    let project = with_algo("7");
    let tight =
        "judge = 'tiny'\n[libraries]\nalgo = 'lib/algo.rs'\n[judges.tiny]\nsource_limit = '9B'";
    let oops = format!("{CALLS_SEVEN}fn oops() -> u8 {{ \"x\" }}");
    let squeezed = with_algo("7");
    let (outcome, calls) =
        counted(squeezed.write("judge.toml", tight).write("solutions/p.rs", oops), &["run", "p"]);
    outcome.exits(1).says("solutions/p.rs:4:19");
    assert_eq!(calls, [1, 0]);
    for (call, compiles, hint) in
        [("algo::seven() + nine", 1, "`nine`"), ("algo::seven() + algo::unsed()", 2, "`unused`")]
    {
        project.write("solutions/p.rs", CALLS_SEVEN.replace("algo::seven()", call));
        let (outcome, calls) = counted(&project, &["run", "p"]);
        outcome.exits(1).says("solutions/p.rs:2:").says(hint).never_says("pruned");
        assert_eq!(calls, [compiles, 0]);
    }
}

#[test]
fn weaker_pruning_warns_and_is_remembered() {
    let config = format!("[libraries]\ninferred = {:?}", library("inferred.rs"));
    let project =
        seven(&config, "rs", "use inferred::Near;\nfn main() { println!(\"{}\", None.near()); }");
    counted(&project, &["run", "p"]).0.exits(0).says("keeps whole modules");
    let (outcome, calls) = counted(&project, &["pack", "p"]);
    outcome.exits(0).says("keeps whole modules");
    assert_eq!(calls, [0, 0]);
    assert!(!project.read("submissions/p.rs").contains("FarTag"));
}

#[test]
fn a_solutions_modules_and_a_helpers_libraries_are_bundled() {
    let project = with_algo("7");
    project
        .write("solutions/p.rs", "mod own;\nfn main() { print!(\"{}\", own::TEXT); }")
        .write("solutions/own.rs", "pub const TEXT: &str = include_str!(\"seven.txt\");")
        .write("solutions/seven.txt", "7\n")
        .write("problems/p/brute.rs", CALLS_SEVEN)
        .write("problems/p.toml", "reference = 'brute.rs'\ntime_limit = 60");
    project.judge(&["verify", "p"]).exits(0);
    assert!(pack(&project, &["-o", "-"]).exits(0).stdout.contains(r#"&str = "7\n";"#));
}

#[test]
fn another_edition_is_noted_and_blamed_only_when_it_is_the_cause() {
    let project = seven(BOXED, "rs", CALLS_SEVEN);
    project.write("algo/Cargo.toml", "[package]\nname = 'algo'\nedition = '2018'");
    project.write("algo/src/lib.rs", "pub fn seven() -> u8 { let gen = 7; gen }");
    pack(&project, &[]).exits(0).never_says("edition");
    pack(&project, &["--no-test"])
        .exits(0)
        .says("`algo` is written for edition 2018, but is compiled as 2021");
    pack(&project, &["--judge", "luogu"])
        .exits(2)
        .says("`algo` is written for edition 2018, and does not compile as 2024")
        .says("algo/src/lib.rs:1:28");
    project.write("algo/src/lib.rs", "pub fn seven() -> u8 { sveen }");
    let (outcome, calls) = counted(&project, &["pack", "p", "--judge", "luogu"]);
    outcome.exits(1).says("`sveen`").never_says("edition");
    assert_eq!(calls, [2, 0]);
}

fn with_crate(config: &str, manifest: &str, root: &str) -> Project {
    let project = seven(&format!("{BOXED}\n{config}"), "rs", CALLS_SEVEN);
    project
        .write("algo/Cargo.toml", format!("[package]\n{manifest}"))
        .write("algo/src/lib.rs", root);
    project
}

#[test]
fn an_edition_is_named_beside_the_error_that_it_causes_in_the_solution() {
    let root = "pub fn indices(v: &[u8]) -> impl Iterator<Item = usize> { 0..v.len() }";
    let project = with_crate("", "edition = '2021'", root);
    let pushing = |source| {
        let main =
            format!("fn main() {{ let mut v = vec![1]; for _ in {source} {{ v.push(2) }} }}");
        pack(project.write("solutions/p.rs", main), &["--judge", "luogu"]).exits(1).says("E0502")
    };
    pushing("algo::indices(&v)").says("edition 2021, that of `algo`, does not give this error");
    pushing("algo::indices(&[]).zip(&v)").never_says("edition");
}

#[test]
fn a_lint_is_allowed_only_where_cargo_may_let_it_pass() {
    let root = "static mut N: u8 = 263;\npub fn seven() -> u8 { unsafe { N.clone() } }";
    let lints = "[lints.rust]\noverflowing_literals = 'allow'";
    let project = with_crate("", &format!("edition = '2021'\n{lints}"), root);
    let text = counted(&project, &["pack", "p", "--judge", "luogu", "-o", "-"]).0;
    let allowed = "unknown_lints, overflowing_literals, static_mut_refs)]";
    text.exits(0).says(allowed).never_says("pruned");
    assert_eq!(counted(&project, &["pack", "p", "--judge", "luogu", "-o", "-"]).1[0], 0);
    project.run().exits(0);
    project
        .write("algo/Cargo.toml", "[package]\nedition = '2021'")
        .run()
        .exits(1)
        .says("literal out of range");
}

#[test]
fn an_error_in_a_squeezed_library_quotes_its_own_line() {
    let root = "pub fn seven() -> u8 {\n    let n: u8 = true;\n    n\n}";
    let project = with_crate("[judges.tiny]\nsource_limit = '9B'", "edition = '2021'", root);
    pack(&project, &["--judge", "tiny"])
        .exits(1)
        .says("algo/src/lib.rs:2:17")
        .says("2 |     let n: u8 = true;\n");
}

#[test]
fn what_cannot_be_bundled_is_refused_by_name() {
    let project = seven(BOXED, "rs", CALLS_SEVEN);
    pack(&project, &[]).exits(2).says("library `algo` is not at algo");
    pack(project.write("algo/src/lib.rs", ""), &[])
        .exits(2)
        .says("has no Cargo.toml")
        .says("its root file, algo/src/lib.rs");
    pack(project.write("algo/Cargo.toml", "[workspace]"), &[])
        .exits(2)
        .says("a cargo workspace and no crate");
    project.write("algo/Cargo.toml", "[lib]\nproc-macro = true");
    pack(&project, &[]).exits(2).says("`algo` is a procedural macro");
    for start in ["use stranger::Thing;", "extern crate stranger;", "const N: u8 = stranger::N;"] {
        project.write("solutions/p.rs", format!("\n{start}\nfn main() {{}}"));
        pack(&project, &["--judge", "kattis"])
            .exits(2)
            .says("solutions/p.rs:2:")
            .says("`stranger` is neither a library nor a crate that Kattis provides");
    }
    pack(project.write("solutions/p.rs", "use alog::f;"), &[])
        .exits(2)
        .says("did you mean `algo`?");
    for slip in ["use sdt::io; fn main() {}", "fn main() { io::stdin(); }"] {
        pack(project.write("solutions/p.rs", slip), &[]).exits(1).says("CE");
    }
    assert!(!project.path("submissions").exists());
}

#[test]
fn why_prints_the_chain_that_keeps_an_item() {
    let project = with_algo(
        "Box.size() } struct Box; impl Box { fn size(&self) -> u8 { helper() } } fn helper() -> u8 { 7",
    );
    let chain = pack(&project, &["--why", "helper"]).exits(0).stdout;
    let steps: Vec<_> = chain
        .lines()
        .skip(1)
        .map(|line| Vec::from_iter(line.split_whitespace()).join(" "))
        .collect();
    assert_eq!(
        steps[..2],
        ["algo::seven solutions/p.rs:2", "keeps algo::inner::seven lib/inner.rs:4"]
    );
    assert_eq!(
        steps[steps.len() - 2..],
        ["keeps algo::inner::Box::size lib/inner.rs:5", "keeps algo::inner::helper lib/inner.rs:5"]
    );
    pack(&project, &["--why", "algo::unused"])
        .exits(0)
        .says("algo::inner::unused is not in the submission");
    pack(&project, &["--why", "absent"]).exits(2).says("nothing named `absent`");
    assert!(!project.path("submissions").exists());
}
