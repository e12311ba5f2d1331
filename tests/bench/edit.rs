//! From a one-line edit to a verdict, against the judge's own compile command and `oj test`.

use std::cell::Cell;
use std::fs;
use std::process::Command;

use crate::measure::{Job, Rounds, Sample, alternate, job, measure};
use crate::workspace::{CASES, ID, SOURCE, Workspace};
use crate::{Result, peers, table};

struct Language {
    name: &'static str,
    extension: &'static str,
    solution: &'static str,
    /// The judge's own command, on the packed file.
    compiler: &'static str,
    /// The line that an edit adds, with `N` for a number that is new each time.
    new_line: &'static str,
}

const RUST: Language = Language {
    name: "Rust",
    extension: "rs",
    solution: include_str!("programs/paths.rs"),
    compiler: "rustc --edition=2021 -O packed.rs -o solution",
    new_line: "assert_ne!(n, N);",
};
const LIBRARY: Language =
    Language { name: "Rust with a library", solution: include_str!("library/paths.rs"), ..RUST };
const CPP: Language = Language {
    name: "C++ with `bits/stdc++.h`",
    extension: "cpp",
    solution: include_str!("programs/paths.cpp"),
    compiler: "g++ -O2 -std=gnu++20 packed.cpp -o solution",
    new_line: "assert(n != N);",
};

/// With nothing to compile, the measure is one start of the interpreter.
const PYTHON: Language = Language {
    name: "Python",
    extension: "py",
    solution: "n = 0\n// EDIT\nprint('0 1 0\\n5 2 1')\n",
    compiler: "python3 packed.py",
    new_line: "assert n != N",
};

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Edit,
    /// It ends with the checked build.
    EditToWrongAnswer,
    FirstBuild,
}

pub fn section(rounds: Rounds) -> Result<()> {
    println!("Times are ratios to the compiler alone.\n");
    let columns = ["compiler", "compiler, `oj test`", "`judge`", "`judge`, CPU time"];
    table::heading(&[&["work"][..], &columns, &["target"]].concat());
    for language in [RUST, LIBRARY, CPP, PYTHON] {
        for (work, name, target) in [
            (Work::Edit, "edit", "0.3×"),
            (Work::EditToWrongAnswer, "edit, WA, checked build", "0.6×"),
            (Work::FirstBuild, "first build", "1×"),
        ] {
            let target = match (language.extension, work) {
                ("py", Work::EditToWrongAnswer) => continue,
                ("py", _) => "3×",
                _ => target,
            };
            let [compiler, oj, judge] = compare(&language, work, rounds.or(7))?;
            let pairs = judge.iter().zip(&compiler);
            let cpu = pairs.map(|(own, base)| own.cpu_seconds / base.cpu_seconds);
            let cells = [
                table::milliseconds(&compiler),
                table::ratio(&oj, &compiler),
                table::ratio(&judge, &compiler),
                table::summary(cpu, "×"),
                target.to_owned(),
            ];
            table::row(&format!("{}: {name}", language.name), &cells);
        }
    }
    Ok(())
}

fn compare(language: &Language, work: Work, rounds: usize) -> Result<[Vec<Sample>; 3]> {
    let workspace = prepare(language, work)?;
    let edits = Cell::new(0);
    let judge: Job = Box::new(|| {
        edits.set(edits.get() + 1);
        // Every edit moves the lines after it, and so those of the library.
        let new_line = language.new_line.replace('N', &(1000 + edits.get()).to_string());
        let lines = new_line + &"\n".repeat(edits.get());
        let path = format!("solutions/{ID}.{}", language.extension);
        workspace.write(&path, &language.solution.replace("// EDIT", &lines))?;
        if work == Work::FirstBuild && edits.get() > 1 {
            fs::remove_dir_all(workspace.path(".judge"))?;
        }
        let exit_code = i32::from(work == Work::EditToWrongAnswer);
        let sample = measure(&mut workspace.judge(&["run", ID]), exit_code)?;
        workspace.wait_for_preparations()?;
        Ok(sample)
    });
    let words: Vec<_> = language.compiler.split(' ').collect();
    let compiler: Command = workspace.command(words[0], &words[1..]);
    let oj = peers::oj(&workspace, 1, Some(language.compiler))?;
    let oj = oj.filter(|_| work == Work::Edit && language.extension != "py");
    alternate(rounds, [Some(job(compiler)), oj.map(job), Some(judge)])
}

fn prepare(language: &Language, work: Work) -> Result<Workspace> {
    let workspace = Workspace::new("", "")?;
    fs::remove_file(workspace.path(SOURCE))?;
    let extension = language.extension;
    workspace
        .write(&format!("solutions/{ID}.{extension}"), &language.solution.replace("// EDIT", ""))?;
    workspace.write("lib/graphs.rs", include_str!("library/graphs.rs"))?;
    workspace.write("judge.toml", "[libraries]\ngraphs = \"lib/graphs.rs\"\n")?;
    workspace.write(&format!("{CASES}/1.in"), "3 2\n0 1 5\n0 2 5\n")?;
    let answer = match work {
        Work::EditToWrongAnswer => "other\n",
        _ => "0 1 0\n5 2 1\n",
    };
    workspace.write(&format!("{CASES}/1.out"), answer)?;
    let packed = format!("packed.{extension}");
    measure(&mut workspace.judge(&["pack", ID, "--no-test", "-o", &packed]), 0)?;
    fs::remove_dir_all(workspace.path(".judge"))?;
    Ok(workspace)
}
