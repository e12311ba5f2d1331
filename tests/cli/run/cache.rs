//! When a solution is built again, and when it is not.

use std::fs::{self, File};
use std::path::PathBuf;

use crate::support::{Outcome, Project, rust};

fn programs(project: &Project) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(project.path(".judge/cache")).into_iter();
    files.map(|file| file.unwrap().into_path()).filter(|path| path.ends_with("program")).collect()
}

/// Rewrites a file, and sets its time back.
fn edit_in_secret(project: &Project, path: &str, contents: &str) {
    let modified = fs::metadata(project.path(path)).unwrap().modified().unwrap();
    project.write(path, contents);
    File::open(project.path(path)).unwrap().set_modified(modified).unwrap();
}

#[test]
fn edits_and_flags_rebuild_whatever_the_timestamps_say() {
    let project = Project::new();
    let solution =
        |base| format!("fn main() {{ println!(\"{{}}\", {base} + cfg!(extra) as u8); }}");
    project.write("problems/p.toml", "judge = 'own'").write("judge.toml", "[judges.own]");
    project.write("solutions/p.rs", solution(2)).case("p", "1", "", "2");
    project.run().exits(0);
    edit_in_secret(&project, "solutions/p.rs", &solution(1));
    project.run().exits(1);
    project.write("judge.toml", "[judges.own]\nflags = ['--cfg', 'extra']");
    project.run().exits(0);
}

#[test]
fn a_warm_run_starts_no_compiler_but_notices_a_new_one() {
    let project = Project::echoing_in_rust();
    project.case("p", "1", "1", "1").write("log", "");
    // After a slow build, the preparation of quick builds would call the compiler too.
    project.write("judge.toml", "[languages.rust]\nquick = false");
    let wrap = |comment: &str| {
        let script = format!(
            "#!/bin/sh\n# {comment}\necho \"$1\" >> \"$LOG\"\nPATH=$REAL_PATH exec rustc \"$@\"\n"
        );
        project.write("bin/rustc", script);
        project.make_executable("bin/rustc");
    };
    let calls_after_a_run = || {
        let mut command = project.command(&["run", "p"]);
        command.env("PATH", project.path("bin")).env("LOG", project.path("log"));
        command.env("REAL_PATH", std::env::var_os("PATH").unwrap());
        Outcome::from(command.output().unwrap()).exits(0);
        project.read("log")
    };
    wrap("first");
    let cold = calls_after_a_run();
    assert!(cold.contains("--crate-name"));
    assert_eq!(calls_after_a_run(), cold);
    wrap("other");
    assert_eq!(calls_after_a_run(), cold.repeat(2));
}

#[test]
fn the_cache_survives_damage_and_rivals() {
    let project = Project::echoing("");
    project.case("p", "1", "1", "1");
    let rivals: Vec<_> = (0..3).map(|_| project.command(&["run", "p"]).spawn().unwrap()).collect();
    for rival in rivals {
        Outcome::from(rival.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(project.read(".judge/.gitignore"), "*\n");
    let [program] = &programs(&project)[..] else {
        panic!("there is not exactly one build");
    };
    let damages: [&dyn Fn() -> std::io::Result<()>; 4] = [
        &|| fs::write(program, vec![0; fs::metadata(program)?.len() as usize]),
        &|| fs::write(program.with_file_name("manifest.json"), "{"),
        &|| fs::remove_file(program),
        &|| {
            fs::remove_dir_all(project.path(".judge/cache"))
                .and(fs::write(project.path(".judge/cache"), ""))
        },
    ];
    for damage in damages {
        damage().unwrap();
        project.run().exits(0);
    }
}

#[test]
fn old_builds_are_dropped() {
    let project = Project::new();
    project.write("problems/p.toml", "").case("p", "1", "", "");
    for edit in 0..8 {
        project.write("solutions/p.c", format!("int main(void) {{ return 0; }} // {edit}"));
        project.run().exits(0);
    }
    assert_eq!(programs(&project).len(), 6);
}

#[test]
fn a_compile_error_points_at_the_users_file() {
    let project = Project::echoing_in_rust();
    project.case("p", "1", "1", "1").write("solutions/p.rs", rust("let n: u32 = input;"));
    project.run().exits(1).says("error[E0308]").says("--> solutions/p.rs:3:18").says("CE  p");
    assert_eq!(project.run_json().exits(1).json()["verdict"], "CE");
}

#[test]
fn debug_checks_overflow_and_prints_a_backtrace() {
    let project = Project::echoing_in_rust();
    project.write(
        "solutions/p.rs",
        // The backtrace is longer than the end of stderr that is usually kept.
        rust(
            r#"fn f(n: u8, depth: u32) -> u8 { if depth == 0 { n + 200 } else { (0..1).map(|_| f(n, depth - 1)).sum() } }
            println!("{}", f(input.trim().parse().unwrap(), 500));"#,
        ),
    );
    project.case("p", "1", "100", "44").run().exits(0);
    let outcome = project.judge(&["run", "p", "--debug"]).exits(1);
    outcome
        .says("RE")
        .says("attempt to add with overflow")
        .says("at solutions/p.rs:3")
        .says("stack backtrace:\n                     main::main::f at solutions/p.rs:3")
        .never_says("/rustc/");
}

#[test]
fn a_missing_compiler_is_no_compile_error() {
    let project = Project::echoing_in_rust();
    project.case("p", "1", "1", "1");
    let output = project.command(&["run", "p", "--json"]).env("PATH", "/nonexistent").output();
    let outcome =
        Outcome::from(output.unwrap()).exits(3).says("`rustc` was not found").says("rustup.rs");
    assert_eq!(outcome.json()["verdict"], "FAIL");
}
