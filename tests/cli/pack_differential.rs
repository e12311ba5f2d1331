//! A packed program prints what the same program prints when it is linked to the real crates.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use judge::build::bundle::{self, Cargo, Library, Options, Pruning, Source};
use judge::error::IoContext;
use tempfile::TempDir;

const SEED: u64 = 2290;

/// Few, so that what one call needs seldom hides that another's needs were pruned.
const CALLS_PER_PROGRAM: usize = 3;

/// Each library's name, and its place among the fixtures.
const LIBRARIES: [(&str, &str); 3] = [
    ("hazards", "hazards"),
    ("toolbox", "toolbox.rs"),
    ("layered", "layered"),
];

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/libraries")
        .join(path)
}

fn pack(folder: &Path, solution: &str, pruning: Pruning, squeeze: bool) -> String {
    let libraries = LIBRARIES.map(|(name, path)| Library {
        name: name.to_owned(),
        source: Source::Path(fixture(path)),
        features: Vec::new(),
    });
    let options = Options {
        libraries: &libraries,
        provided: &[],
        edition: "2021",
        pruning,
        squeeze,
        cargo: Cargo {
            cache: &folder.join("cargo"),
            run: &|command| command.output().or_system("run cargo"),
        },
    };
    let packed = bundle::bundle(&folder.join("solution.rs"), solution, &options);
    packed
        .unwrap_or_else(|error| panic!("{error}\n{solution}"))
        .text
}

fn succeed(command: &mut Command, source: &str) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{source}\n{errors}");
    String::from_utf8(output.stdout).unwrap()
}

fn rustc(folder: &Path, flags: &str) -> Command {
    let mut command = Command::new("rustc");
    command.current_dir(folder).args(flags.split_whitespace());
    command
}

fn output_of(folder: &Path, source: &str, flags: &str) -> String {
    fs::write(folder.join("program.rs"), source).unwrap();
    succeed(rustc(folder, flags).arg("program.rs"), source);
    succeed(&mut Command::new(folder.join("program")), source)
}

/// Builds the fixtures as ordinary crates, and gives the flags that link to them.
fn build_crates(folder: &Path) -> &'static str {
    for (root, flags) in [
        (
            "hazards/src/lib.rs",
            r#"hazards --edition=2021 --cfg=feature="fast" --cfg=feature="implied""#,
        ),
        ("toolbox.rs", "toolbox --edition=2021 --extern=hazards"),
        ("old-base/src/lib.rs", r#"old_base --cfg=feature="wide""#),
        (
            "layered/src/lib.rs",
            "layered --edition=2021 --extern=ground=libold_base.rlib",
        ),
    ] {
        let flags = format!("--crate-type=rlib -L. --crate-name {flags}");
        succeed(rustc(folder, &flags).arg(fixture(root)), root);
    }
    "--edition=2021 -L. --extern=hazards --extern=toolbox --extern=layered"
}

/// A program that makes each call in a module of its own, and ends each one's output with a NUL.
fn program(calls: &[&str]) -> String {
    let mut modules = String::new();
    let mut main = String::new();
    for (index, call) in calls.iter().enumerate() {
        let (items, value) = call.split_once("==>").unwrap();
        modules += &format!(
            "mod case{index} {{\n{items}\npub fn run() {{ println!(\"{{:?}}\", {value}); }}\n}}\n"
        );
        main += &format!("case{index}::run(); print!(\"\\0\");\n");
    }
    format!("{modules}fn main() {{\n{main}}}\n")
}

#[test]
fn random_calls_print_the_same_packed_as_linked() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    let text = fs::read_to_string(fixture("calls.txt")).unwrap();
    let mut calls: Vec<&str> = text.lines().filter(|line| !line.starts_with('#')).collect();
    let mut random = fastrand::Rng::with_seed(SEED);
    random.shuffle(&mut calls);
    let linked = output_of(folder, &program(&calls), build_crates(folder));
    let expected: Vec<&str> = linked.split_inclusive('\0').collect();
    assert_eq!(expected.len(), calls.len());

    let check = |calls: &[&str], expected: &[&str], pruning, squeeze, edition: &str| {
        let packed = pack(folder, &program(calls), pruning, squeeze);
        let printed = output_of(folder, &packed, &format!("--edition={edition}"));
        assert_eq!(printed, expected.concat(), "seed {SEED}:\n{packed}");
        assert!(!packed.contains("TEST_ONLY"), "{packed}");
        assert!(
            pruning != Pruning::Items || !packed.contains("NEVER_CALLED"),
            "{packed}"
        );
    };
    for (calls, expected) in calls
        .chunks(CALLS_PER_PROGRAM)
        .zip(expected.chunks(CALLS_PER_PROGRAM))
    {
        let edition = random.choice(["2021", "2024"]).unwrap();
        check(calls, expected, Pruning::Items, random.bool(), edition);
    }
    check(&calls, &expected, Pruning::Items, true, "2021");
    check(&calls, &expected, Pruning::Modules, false, "2021");
    check(&calls, &expected, Pruning::Nothing, false, "2021");
}

#[test]
fn names_at_the_root_mean_what_they_do_when_linked() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    let flags = build_crates(folder);
    for solution in [
        "#[macro_use] extern crate hazards;
         mod inner { pub fn sum() -> u32 { square_total!(2) } }
         fn main() { println!(\"{} {} {}\", total!(1), inner::sum(), matches!()); }",
        "use hazards; use ::toolbox::{self, total}; extern crate layered as stack;
         mod inner { pub fn one() -> u32 { stack::ground::ONE } }
         fn main() { println!(\"{:?}\", (hazards::top(), toolbox::toolbox(), total!(), inner::one())); }",
        "macro_rules! println { ($($any:tt)*) => { print!(\"the solution's\") }; }
         fn main() { toolbox::announce(); println!(); }",
        "#![deny(warnings, unused)]
         mod toolbox { pub fn own() -> u32 { toolbox::inner::deeper() } }
         use hazards::*;
         fn main() { println!(\"{} {}\", toolbox::own(), total!(top())); }",
    ] {
        let packed = pack(folder, solution, Pruning::Items, false);
        let printed = output_of(folder, &packed, "--edition=2018");
        assert_eq!(printed, output_of(folder, solution, flags), "{packed}");
    }
}
