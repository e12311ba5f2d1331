//! What is written, where, and what is said of it.

use super::{PRINTS_SEVEN, counted, pack, seven};
use crate::support::{Project, SHELL};

/// For a test that needs no compiler.
fn shell(solution: &str) -> Project {
    let config = SHELL;
    seven(config, "sh", solution)
}

#[test]
fn a_solution_without_libraries_comes_out_unchanged() {
    let solution = "\u{feff}// mod 7\r\nfn main() { let algo = 7; println!(\"{algo}\"); }";
    let project = seven("[libraries]\nalgo = 'absent.rs'", "rs", solution);
    pack(&project, &[]).exits(0).says("1 case passed").says("PACK  submissions/p.rs: 60 B");
    assert_eq!(project.read("submissions/p.rs"), solution);
    let printed = pack(&project, &["-o", "-"]).exits(0).says("1 of 1 case passed");
    assert_eq!(printed.stdout, solution);
}

#[test]
fn only_a_generated_file_is_replaced_without_force() {
    let project = shell("echo 7");
    project.write("mine.sh", "mine");
    pack(&project, &["-o", "submissions/../mine.sh"]).exits(2).says("--force");
    pack(&project, &["-o", "absent/../solutions/p.sh", "--force"])
        .exits(2)
        .says("the solution itself");
    project.write("submissions/p.sh", "old").write("submissions/notes.txt", "mine");
    pack(&project, &["-o", "submissions/notes.txt"]).exits(2).says("--force");
    pack(&project, &[]).exits(2).says("submissions/p.sh already exists");
    project.write("solutions/p.sh", "echo  7");
    pack(&project, &["--force"]).exits(0);
    project.write("submissions/p.sh", "echo 7 # by hand");
    pack(&project, &[]).exits(2).says("was edited after it was packed");
    project.write("submissions/p.sh", "echo  7").write("solutions/p.sh", "echo 7");
    std::fs::remove_dir_all(project.path(".judge")).unwrap();
    pack(&project, &[]).exits(0);
    assert_eq!(project.read("submissions/p.sh"), "echo 7");
    pack(&project, &["-o", "submissions/p.sh"]).exits(0);
    pack(&project, &["-o", "mine.sh"]).exits(2).says("--force");
    assert_eq!(project.read("mine.sh"), "mine");
    pack(&project, &["-o", "mine.sh", "--force"]).exits(0);
    assert_eq!(project.read("mine.sh"), "echo 7");
    pack(&project, &["-o", "solutions/p.sh", "--force"]).exits(2).says("the solution itself");
    for (path, cause) in [
        ("problems", "is a folder"),
        ("absent/", "is a folder"),
        ("mine.sh/p.sh", "a file in place of a folder"),
    ] {
        pack(&project, &["-o", path]).exits(2).says(cause);
    }
    pack(&project, &["--solution", "problems"]).exits(2).says("takes one file");
    pack(&project, &["--judge", "atcodr"]).exits(2).says("did you mean `atcoder`?");
}

#[test]
fn a_solution_that_fails_is_not_written() {
    let project = seven("", "rs", PRINTS_SEVEN);
    project.case("p", "1", "", "8");
    pack(&project, &[]).exits(1).says("WA").says("nothing was written");
    assert!(!project.path("submissions").exists());
    assert_eq!(pack(&project, &["-o", "-"]).exits(1).says("WA").stdout, "");
    pack(&project, &["--no-test"]).exits(0).says("no case was run");
    project.write("broken.rs", "fn main() { seven }");
    pack(&project, &["--no-test", "--solution", "broken.rs"])
        .exits(1)
        .says("broken.rs:1:13")
        .says("submissions/p.rs is an older version");
    assert_eq!(project.read("submissions/p.rs"), PRINTS_SEVEN);
    std::fs::remove_dir_all(project.path("problems/p")).unwrap();
    pack(&project, &[]).exits(2).says("has no cases").says("--no-test");
}

#[test]
fn a_solution_that_departs_from_its_sample_dialogue_is_packed_with_a_warning() {
    let project = shell("echo 8");
    project.write("problems/p.toml", "interactive = true");
    pack(&project, &[]).exits(0).says("warning: packed unchecked").says("departs from the sample");
    assert!(project.path("submissions/p.sh").exists());
    // Printing nothing is no other question.
    project.write("solutions/p.sh", "true");
    pack(&project, &["--copy"])
        .exits(2)
        .says("judge pack p --no-test --copy")
        .says("the clipboard still holds what it held before");
}

#[test]
fn a_library_is_squeezed_only_to_fit() {
    let project = seven("", "rs", "fn main() { println!(\"{}\", algo::seven()); }\n");
    let steps = "                    n += 0;\n".repeat(100);
    project.write(
        "algo.rs",
        format!("\npub fn seven() -> u8 {{\n    let mut n = 7;\n{steps}    n\n}}\n"),
    );
    let limit = |limit: &str| {
        let config = format!(
            "judge = 'own'\n[libraries]\nalgo = 'algo.rs'\n[judges.own]\nsource_limit = {limit}"
        );
        project.write("judge.toml", config)
    };
    pack(limit("'4KB'"), &[])
        .exits(0)
        .says("/ 4 KB on own")
        .says("KB  algo")
        .never_says("squeezed");
    assert!(project.read("submissions/p.rs").contains(&steps));

    pack(limit("'1KB'"), &[]).exits(0).says("squeezed");
    let squeezed = project.read("submissions/p.rs");
    assert!(squeezed.len() <= 1024 && squeezed.starts_with(&project.read("solutions/p.rs")));

    pack(limit("'300B'"), &[]).exits(1).says("over the 300 B").says("algo::seven  algo.rs:2");
    project.run().exits(0);
    pack(limit("'300B'\nunverified = ['source_limit']"), &[])
        .exits(0)
        .says("that limit is unverified");
}

#[test]
fn items_newer_than_the_judges_rust_get_a_warning() {
    let config = "judge = 'cses'\n[libraries]\nalgo = 'algo.rs'";
    let project = seven(config, "rs", "fn main() {\n    algo::show(49_u32.isqrt());\n}\n");
    project.write("algo.rs", "fn gone() {}\n\npub fn show(n: u32) {\n    assert!(Some(n).is_none_or(|n| n > 0));\n    println!(\"{n}\");\n}");
    let (without_clippy, _) = counted(&project, &["pack", "p"]);
    without_clippy.exits(0).says("was skipped: clippy is not installed");
    pack(&project, &[])
        .exits(0)
        .says("solutions/p.rs:2:23: `isqrt` needs Rust 1.84.0, but CSES has 1.75.0")
        .says("algo.rs:4:21: `is_none_or` needs Rust 1.82.0");
    pack(&project, &["--judge", "codeforces"]).exits(0).never_says("warning").never_says("skipped");
}

#[test]
fn a_judge_without_rust_gets_one_line() {
    let project = Project::with_examples();
    project.write("judge.toml", "[languages.rust]\nflags = ['-Copt-level=0']");
    let outcome = project.judge(&["pack", "zoj2290"]).exits(0);
    assert_eq!(outcome.text().matches("ZOJ was last seen not to offer Rust").count(), 1);
    assert_eq!(project.read("submissions/zoj2290.rs"), project.read("solutions/zoj2290.rs"));
}
