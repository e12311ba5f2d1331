//! Packing C, C++, Python and Java.

use std::fs;

use super::{pack, seven};
use crate::support::Outcome;

#[test]
fn local_headers_are_inlined_and_compiled() {
    let solution = "#include <cstdio>\n#include \"../lib/seven.h\"\n#include \"four.h\"\n#include \"../lib/三.h\"\n\
                    int main() { std::printf(\"%d\\n\", seven()); }\n";
    let config = "judge = 'poj'\n[languages.cpp]\nflags = ['-I{workspace}/include']";
    let project = seven(config, "cpp", solution);
    let header = |body: &str| {
        format!(
            "\u{feff}#pragma once\r\n#include \"三.h\"\r\n#include \"four.h\"\r\nint seven() {{ {body}; }}"
        )
    };
    project
        .write("lib/三.h", "#ifndef THREE\n#define THREE\nconst int three = 3;\n#endif\n")
        .write("include/four.h", "#pragma once\nconst int four = 4;\n")
        .write("lib/seven.h", header("return three + four"));
    pack(&project, &[]).exits(0).says("B  ../lib/seven.h").never_says("Rust");
    let text = project.read("submissions/p.cpp");
    assert!(text.starts_with("#include <cstdio>") && !text.contains("#include \""), "{text}");
    project.write("lib/seven.h", header("return five")).run().exits(1).says("\nlib/seven.h:4:22:");
}

#[test]
fn the_text_is_compiled_without_the_users_header_folders() {
    let solution = "#include <stdio.h>\n#include <ds/four>\n#include <two.h>\n\
                    #if __has_include(\"one.h\")\n#include \"one.h\"\n#else\n#define ONE 0\n#endif\n\
                    int main(void) { printf(\"%d\", FOUR + TWO + ONE); }\n";
    let project = seven("[languages.c]\nflags = ['-I{workspace}/lib']", "c", solution);
    project
        .write("lib/ds/four", "#define FOUR 4")
        .write("listed/two.h", "#define TWO 2")
        .write("solutions/one.h", "#define ONE 1");
    let mut command = project.command(&["pack", "p", "-o", "-"]);
    let output = command.env("CPATH", project.path("listed")).output();
    let text = Outcome::from(output.unwrap()).exits(0).stdout;
    assert_eq!(text.matches("include").count(), 1, "{text}");

    let computed = "#define QUOTE(name) #name\n#include QUOTE(ds/four)\nint main(void) {}";
    pack(project.write("solutions/p.c", computed), &[])
        .exits(2)
        .says("solutions/p.c:2:")
        .says("the header ds/four cannot be inlined");
    pack(project.write("solutions/p.c", "#include <ds/five>"), &[]).exits(1).says("ds/five");
}

#[test]
fn a_checker_keeps_the_header_folders() {
    let config = "[languages.c]\nflags = ['-I{workspace}/lib']";
    let project = seven(config, "c", "int main(void) { return 0; }");
    project
        .write("problems/p.toml", "checker = 'check.c'\ntime_limit = 60")
        .write("lib/jury.h", "#define ACCEPTED 0")
        .write("problems/p/check.c", "#include <jury.h>\nint main(void) { return ACCEPTED; }");
    pack(&project, &[]).exits(0);
}

#[test]
fn c_that_is_not_utf8_keeps_its_bytes() {
    let solution = b"#include <stdio.h>\n#include \"word.h\"\nint main(void) { printf(\"%zu\", sizeof(WORD \"\xb0\xa1\")); }\n";
    let project = seven("", "c", solution);
    project.write("solutions/word.h", b"#define WORD \"\xc4\xe3\xba\xc3\"\n");
    pack(&project, &[]).exits(0);
    let text = fs::read(project.path("submissions/p.c")).unwrap();
    assert!(text.windows(4).any(|bytes| bytes == b"\xc4\xe3\xba\xc3"));
}

#[test]
fn python_meets_the_same_checks() {
    let project = seven("[judges.tiny]\nsource_limit = '5B'", "py", "print(7)\n");
    pack(&project, &[]).exits(0);
    assert_eq!(project.read("submissions/p.py"), "print(7)\n");
    pack(&project, &["--judge", "tiny"]).exits(1).says("4 B over the 5 B");
    pack(project.write("solutions/p.py", "print(8)"), &[]).exits(1).says("WA");
}

#[test]
fn a_java_class_other_than_main_gets_a_warning() {
    let solution =
        "public class Solver { public static void main(String[] a) { System.out.println(7); } }";
    let project = seven("", "java", solution);
    pack(&project, &[]).exits(0).says("starts in class `Solver`");
    assert_eq!(project.read("submissions/p.java"), solution);
    project
        .write("judge.toml", "[languages.java]\ncompile = ['true']")
        .write("solutions/p.java", solution.replace("Solver", "Main"));
    pack(&project, &["--no-test"]).exits(0).never_says("warning");
}

#[test]
fn headers_shrink_only_over_the_limit_or_on_request() {
    let solution = "#include <stdio.h>\n#include \"all.h\" /* a\ncomment */\n\
                    int main(void) { printf(\"%d\", SEVEN); }\n";
    let project = seven("[judges.tiny]\nsource_limit = '260B'", "c", solution);
    let unused = format!("// {}\nint unused(void) {{ return 1; }}\n", "chatter ".repeat(20));
    let seven = "// Copyright A\nint get_seven(void) { return 7; }\n";
    project
        .write(
            "solutions/all.h",
            "#include \"unused.h\"\n#include \"seven.h\"\n#include \"name.h\"\n// ends in \\\n",
        )
        .write("solutions/unused.h", unused)
        .write("solutions/seven.h", seven)
        .write("solutions/name.h", "#define SEVEN get_seven()\n");
    let text = |flags: &[&str]| pack(&project, &[flags, &["-o", "-"]].concat()).exits(0).stdout;
    assert!(text(&[]).contains("chatter"));
    let small = text(&["--minify"]);
    assert!(
        small.contains("// Copyright A\nint get_seven(void){return 7;}")
            && !small.contains("unused"),
        "{small}"
    );
    assert_eq!(text(&["--judge", "tiny"]), small);
    pack(&project, &["--minify", "--why", "seven.h"])
        .exits(0)
        .says("name.h, for `SEVEN`\n  keeps solutions/seven.h, for `get_seven`");

    // No token names the function, so the smallest text does not compile.
    project.write("solutions/name.h", "#define SEVEN get_ ## seven()\n");
    pack(&project, &["--minify"]).exits(0).says("so it keeps them");
    project.write("solutions/seven.h", seven.replace('7', "sevn"));
    pack(&project, &["--minify"]).exits(1).says("solutions/seven.h:2:30").says("{ return sevn; }");
}
