use std::fs::File;
use std::io::Write;

use zip::write::{SimpleFileOptions, ZipWriter};

use super::{DOUBLE, files};
use crate::support::Project;

pub fn archive(project: &Project, name: &str, entries: &[(&str, &str)]) {
    let mut zip = ZipWriter::new(File::create(project.path(name)).unwrap());
    for (name, text) in entries {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn each_layout_of_cases_pairs_as_a_folder_and_as_a_zip() {
    let project = Project::new();
    project.write("double.c", DOUBLE);
    for (layout, input, answer) in [
        ("oj", "test/sample-1.in", "test/sample-1.out"),
        ("cses", "1.in", "1.out"),
        ("usaco", "I.1", "O.1"),
        ("luogu", "game001.in", "game001.ans"),
        ("hydro", "input1.txt", "output1.txt"),
        ("polygon", "tests/01", "tests/01.a"),
        ("capitals", "GAME1.IN", "game1.Out"),
    ] {
        project.write(&format!("from/{layout}/{input}"), "4\n");
        project.write(&format!("from/{layout}/{answer}"), "8\n");
        archive(&project, "data.zip", &[(input, "5\r\n"), (answer, "10")]);
        let zipped = format!("{layout}-zip");
        project.judge(&["import", &format!("from/{layout}"), "--id", layout]).exits(0);
        project.judge(&["import", "data.zip", "--id", &zipped]).exits(0);
        for id in [layout, &zipped] {
            (project.judge(&["run", id, "--solution", "double.c", "--json"])).verdicts("AC");
        }
    }
    assert_eq!(files(&project, "solutions"), "");
}

#[test]
fn the_judge_can_be_named() {
    let project = Project::new();
    project.write("a/1.in", "4\n").write("a/1.out", "8\n");
    project.judge(&["import", "a", "--judge", "atcodr"]).exits(2);
    project.judge(&["import", "a", "--judge", "atcoder"]).exits(0);
    assert!(project.read("problems/a.toml").contains("judge = \"atcoder\""));
}

#[test]
fn the_files_of_cph_and_cargo_compete_carry_their_limits() {
    let project = Project::new();
    let cph = r#"{"name": "Twice", "timeLimit": 3000, "memoryLimit": 128,
        "tests": [{"id": 1, "input": "4\n", "output": "8\n"}]}"#;
    let suite = "type: Batch\ntimelimit: 4s\nmatch: Lines\n\
        cases:\n  - name: one\n    in: |\n      3\n    out: |\n      6\n";
    project.write(".a.cpp_0f.prob", cph).write("b.yml", suite);
    project.write("double.c", DOUBLE);
    project.judge(&["import", ".a.cpp_0f.prob"]).exits(0).says("3 s");
    project.judge(&["import", "b.yml"]).exits(0).says("4 s");
    for id in ["twice", "b"] {
        (project.judge(&["run", id, "--solution", "double.c", "--json"])).verdicts("AC");
    }
}

#[test]
fn litter_is_skipped_and_what_is_left_out_is_named() {
    let project = Project::new();
    let entries = ["1.in", "1.out", "2.in", "__MACOSX/._1.in", ".DS_Store", "../../up.in"];
    archive(&project, "game.zip", &entries.map(|name| (name, "1\n")));
    (project.judge(&["import", "game.zip"]))
        .exits(0)
        .says("could not pair 1 file, left out: 2.in")
        .says("../../up.in")
        .never_says("MACOSX");
    project.judge(&["import", "game.zip"]).exits(0).says("game is here already");
    (project.judge(&["import", "game.zip", "--id", "game"])).exits(2).says("already exists");
    assert_eq!(
        files(&project, ""),
        "game.zip problems/game/cases/1.ans problems/game/cases/1.in problems/game.toml"
    );
}

/// Overwrites a field in the central directory's record of each entry from `first` on.
fn forge(project: &Project, first: usize, offset: usize, field: u32) {
    let mut bytes = std::fs::read(project.path("game.zip")).unwrap();
    let records: Vec<_> = memchr::memmem::find_iter(&bytes, b"PK\x01\x02").collect();
    for record in &records[first..] {
        bytes[record + offset..][..4].copy_from_slice(&field.to_le_bytes());
    }
    project.write("game.zip", bytes);
}

#[test]
fn an_archive_that_is_too_large_or_damaged_leaves_nothing() {
    const CHECKSUM: usize = 16;
    const UNPACKED_SIZE: usize = 24;
    let project = Project::new();
    let entries = ["1.in", "1.out", "2.in", "2.out"].map(|name| (name, "1\n"));
    for (first, offset, cause) in [(0, UNPACKED_SIZE, "4 GB"), (3, CHECKSUM, "cannot unpack")] {
        archive(&project, "game.zip", &entries);
        forge(&project, first, offset, 0x7000_0000);
        project.judge(&["import", "game.zip"]).exits(2).says(cause);
        assert_eq!(project.path("problems").read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_problem_of_library_checker_finds_the_common_headers() {
    let project = Project::new();
    let entries = [
        ("lc/common/testlib.h", "#define VERDICT 0"),
        ("lc/math/twice/info.toml", "title = 'Twice'\ntimelimit = 5.0 # s\n[[tests]]"),
        ("lc/math/twice/checker.cpp", "#include \"testlib.h\"\nint main() { return VERDICT; }"),
        ("lc/math/twice/gen/example_00.in", "4\n"),
        ("lc/math/twice/in/example_00.in", "4\n"),
        ("lc/math/twice/out/example_00.out", "not 8\n"),
    ];
    for (path, text) in entries {
        project.write(path, text);
    }
    archive(&project, "lc.zip", &entries);
    project.write("double.c", DOUBLE);
    for (path, id) in [("lc/math/twice", "a"), ("lc.zip", "b")] {
        (project.judge(&["import", path, "--id", id]).exits(0).says("Twice").says("5 s"))
            .never_says("cannot honour")
            .never_says("could not pair");
        (project.judge(&["run", id, "--solution", "double.c", "--json"])).verdicts("AC");
    }
    archive(&project, "fresh.zip", &entries[..4]);
    project.judge(&["import", "fresh.zip", "--id", "c"]).says("run generate.py");
}

#[test]
fn uojs_settings_are_read() {
    let project = Project::new();
    project.write("a/1.in", "").write("a/1.out", "").write("a/chk.cpp", "");
    project.write("a/problem.conf", "time_limit 4\nmemory_limit x");
    project.judge(&["import", "a"]).exits(0).says("4 s").says("cannot read `x`").says("chk.cpp");
    project.write("a/problem.conf", "use_builtin_checker rcmp6");
    project.judge(&["import", "a", "--id", "b"]).exits(0).says("1e-6").says("not used: chk.cpp");
}

#[test]
fn a_name_that_a_zip_holds_twice_is_reported() {
    let project = Project::new();
    archive(&project, "twice.zip", &[("1.in", "a"), ("1.out", "b"), ("X.in", "c")]);
    let mut zip = std::fs::read(project.path("twice.zip")).unwrap();
    // The `zip` crate refuses to write such an archive.
    while let Some(at) = zip.windows(4).position(|bytes| bytes == b"X.in") {
        zip[at] = b'1';
    }
    project.write("twice.zip", zip);
    (project.judge(&["import", "twice.zip"]))
        .exits(0)
        .says("a later entry has the same name): any file that the zip holds twice\n");
    assert_eq!(project.read("problems/twice/cases/1.in"), "c");
}
