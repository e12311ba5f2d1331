//! C, C++, Python, Java, and languages of the workspace's own.

use crate::support::{Outcome, Project, SHELL};

/// Each program prints `ok`, crashes, asks for too much memory, or tries to read the spec.
pub fn behaves_as_rust_does(extension: &str, source: &str, broken: &str) -> Outcome {
    let project = Project::new();
    let path = format!("solutions/p.{extension}");
    project.write("problems/p.toml", "time_limit = 10").write(&path, broken);
    let spec = project.path("problems/p.toml").display().to_string();
    for (name, input) in [("1", "fine"), ("2", "crash"), ("3", "hoard"), ("4", &spec)] {
        project.case("p", name, input, "ok");
    }
    project.run().exits(1).says("CE  p").says(&path);
    project.write(&path, source).run_json().verdicts("AC RE MLE AC")
}

#[test]
fn c() {
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        int main(void) {
            char line[999];
            scanf("%998[^\n]", line);
            if (!strcmp(line, "crash")) abort();
            if (!strcmp(line, "hoard")) {
                volatile char *hoard = malloc(200 << 20);
                for (int i = 0; i < 200 << 20; i += 4096) hoard[i] = 1;
            }
            puts(fopen(line, "r") ? "read it" : "ok");
        }"#;
    behaves_as_rust_does("c", source, "int main( {").says("SIGABRT");
}

#[test]
fn cpp() {
    let source = r#"#include <cstdio>
        #include <cstring>
        int main() {
            char line[999];
            std::scanf("%998[^\n]", line);
            if (!std::strcmp(line, "crash")) throw 5;
            if (!std::strcmp(line, "hoard")) std::printf("%p", new char[1ull << 50]);
            std::puts(std::fopen(line, "r") ? "read it" : "ok");
        }"#;
    behaves_as_rust_does("cpp", source, "int main( {").says("terminate called");
}

#[test]
fn python() {
    let source = "line = input()
if line == 'crash': 1 // 0
if line == 'hoard': hoard = b'x' * (200 << 20)
try: print(open(line).read())
except OSError: print('ok')";
    behaves_as_rust_does("py", source, "def (").says("ZeroDivisionError");
}

#[test]
fn java() {
    let source = "\u{feff}import java.io.*;
        public class Solver {
            public static void main(String[] arguments) throws IOException {
                String line = new BufferedReader(new InputStreamReader(System.in)).readLine();
                if (line.equals(\"crash\")) throw new IllegalStateException();
                byte[] hoard = new byte[(line.equals(\"hoard\") ? 200 : 50) << 20];
                try { new FileReader(line); } catch (IOException refused) { System.out.println(\"ok\"); }
            }
        }";
    behaves_as_rust_does("java", source, "class {").says("IllegalStateException");
}

#[test]
fn a_changed_header_rebuilds() {
    let project = Project::new();
    project.write("problems/p.toml", "checker = 'check.c'").case("p", "1", "", "");
    project.write("solutions/p.c", "#include \"../lib/code.h\"\nint main(void) { return CODE; }");
    project.write("problems/p/check.c", "#include \"the code.h\"\nint main(void) { return CODE; }");
    project.write("lib/code.h", "#define CODE 0").write("problems/p/the code.h", "#define CODE 0");
    project.run_json().verdicts("AC");
    project.write("problems/p/the code.h", "#define CODE 1").run_json().verdicts("WA");
    project.write("lib/code.h", "#define CODE 1").run_json().verdicts("RE");
}

#[test]
fn a_header_among_the_flags_rebuilds_too_and_a_bad_flag_is_no_ce() {
    let project = Project::new();
    project.write("problems/p.toml", "").case("p", "1", "", "");
    project.write("judge.toml", "[languages.c]\nflags = ['-isystem', '{workspace}/lib']");
    project.write("solutions/p.c", "#include <code.h>\nint main(void) { return CODE; }");
    project.write("lib/code.h", "#define CODE 0").run_json().verdicts("AC");
    project.write("lib/code.h", "#define CODE 1").run_json().verdicts("RE");
    project.write("judge.toml", "[languages.c]\nflags = ['-std=c99x']");
    project.run().exits(2).says("refuses a flag");
}

#[test]
fn a_compiler_without_its_assembler_or_linker_is_no_ce() {
    let project = Project::new();
    project.write("problems/p.toml", "").case("p", "1", "", "");
    project.write("solutions/p.c", "int main(void) {}");
    let folder = project.path("bin");
    std::fs::create_dir(&folder).unwrap();
    let path = std::env::var_os("PATH").unwrap();
    for tool in ["gcc", "as"] {
        let mut places = std::env::split_paths(&path).map(|folder| folder.join(tool));
        let real = places.find(|place| place.is_file()).unwrap();
        std::os::unix::fs::symlink(real, folder.join(tool)).unwrap();
        let output = project.command(&["run", "p"]).env("PATH", &folder).output();
        Outcome::from(output.unwrap()).exits(3).never_says("CE");
    }
}

#[test]
fn python_keeps_the_encoding_that_it_declares() {
    let project = Project::new();
    project.write("problems/p.toml", "").case("p", "1", "", "2");
    for first_line in ["# coding: gbk", ""] {
        let source = format!("{first_line}\nprint(len('竞赛'))");
        project.write("solutions/p.py", encoding_rs::GBK.encode(&source).0).run().exits(0);
    }
}

#[test]
fn the_table_can_be_changed_and_extended() {
    let project = Project::new();
    project.write("problems/p.toml", "").case("p", "1", "", "7");
    project
        .write("seven.sh", "echo 7")
        .write("solutions/p.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", N); }");
    project.judge(&["run", "p", "--solution", "seven.sh"]).exits(2).says("no known language");
    let config = &format!("{SHELL}[languages.c]\nflags = ['-DN=7']");
    project.write("judge.toml", config).run().exits(0);
    project.judge(&["run", "p", "--solution", "seven.sh"]).exits(0);
    project.write("judge.toml", "[languages.c]\ncompile = ['no-such-cc', '{sources}']");
    project.run().exits(3).says("`no-such-cc` was not found").never_says("CE");
}
