//! Generated solutions and helpers, compiled and run.

use super::{DOUBLE, files};
use crate::support::Project;

/// A starting solution prints each test's first number, which is right for the second test only
/// if all of the first was read.
const WORDS: &str = r#"
judge = "poj"
[input]
repeat = "until 0 0 0"
lines = ["N m", "a[N]", "p[2..N]", "m times: u v w", "g[N][m]", "k[m]", "m times: b[k_i]", "N times: c[i]",
    "class x big 'and'", "m times: 1 l r | 2 | 'go' s[2]", "m times: len; (y z)[len]", "d[count(a = 0)]", "? times until -1: e"]
constraints = ["1 <= N, m, k, len <= 9", "0 <= a, p, b, c, l, r, y, z, d, e <= 9", "1 <= u, v <= N", "1 <= w <= 10^18",
    "g in '.#'", "s in [a-z]", "class in {'hi', 'ho'}", "0 <= x <= 1", "x has at most 2 decimals", "1 <= big <= 10^40"]
[[case]]
input = """
2 2\n0 5\n1\n1 2 1000000000000000000\n2 1 7\n.#\n#.\n1 2\n4\n5 6\n7\n8 9\nhi 0.25 100000000000000000000000 and
1 3 4\ngo ab\n1\n1 2\n2\n1 2 3 4\n6\n7\n8\n-1
1 1\n3\n\n1 1 1\n.\n1\n4\n7\nho 1 5 and\n2\n1\n1 2\n\n-1
0 0 0
"""
output = "2\n1\n"
"#;

const LINES: &str = r#"
input_file = "a.in"
output_file = "a.out"
[input]
repeat = "until eof"
lines = ["n", "n times: s", "k name", "a[?m]", "b[m]", "n times: x | y z"]
constraints = ["1 <= n, m, k <= 9", "0 <= a, b, x, y, z <= 9", "s matches /[ a-z]*/", "name matches /[a-z]+( [a-z]+)*/"]
[[case]]
input = "2\n a b\n\n3 old mill\n1 2 3\n4 5 6\n1\n2 3\n1\nc\n1 d\n7\n8\n9\n"
output = "2\n1\n"
"#;

fn reads_every_shape(language: &str) {
    let project = Project::new();
    // Warnings are errors here, and the old dialect is held to C++98.
    let strict = "[languages.cpp]\nflags = ['-std=c++98', '-Wall', '-Wextra', '-Werror']\n\
        [judges.poj]\nflags = ['-Dwarnings']\n";
    for (id, spec) in [("words", WORDS), ("lines", LINES)] {
        project.write(
            "judge.toml",
            strict.replace("++98", if id == "words" { "++98" } else { "++17" }),
        );
        project.write(&format!("problems/{id}.toml"), spec);
        (project.judge(&["new", id, "--solution-only", "--language", language])).exits(0);
        project.judge(&["run", id]).exits(0).says("1 case passed");
    }
}

#[test]
fn rust_reads_every_shape() {
    reads_every_shape("rust");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn cpp_reads_every_shape() {
    reads_every_shape("cpp");
}

#[test]
fn python_reads_every_shape() {
    reads_every_shape("python");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn java_reads_every_shape() {
    reads_every_shape("java");
}

const GRAPH: &str = r#"
[input]
repeat = "t times"
lines = ["N M", "A[N]", "M times: u v", "S"]
constraints = ["1 <= t, N, M <= 9", "0 <= A <= 10^9", "u v form a graph on N vertices", "S in [a-z]", "|S| <= 9"]
[[case]]
input = "1\n2 1\n5 6\n1 2\nab\n"
output = "2\n"
"#;

fn started(project: &Project, id: &str, spec: &str, extension: &str) -> String {
    project.write(&format!("problems/{id}.toml"), spec);
    (project.judge(&["new", id, "--solution-only", "--language", extension])).exits(0);
    project.read(&format!("solutions/{id}.{extension}"))
}

#[test]
fn variables_get_the_statements_names_and_fitting_types() {
    let project = Project::new();
    for (id, judge, extension, lines) in [
        (
            "a",
            "",
            "rs",
            &["let n: usize", "let a: Vec<i64> = input.vec(n);", "let edges: Vec<(usize, usize)>"]
                [..],
        ),
        (
            "b",
            "judge = 'atcoder'",
            "rs",
            &["use proconio::", "a: [i64; n],", "edges: [(usize, usize); m],", "s: Bytes,"],
        ),
        ("c", "", "cpp", &["int n, m;", "vector<long long> a(n);", "vector<int> u(m), v(m);"]),
        ("d", "", "py", &["n, m = ints(2)", "a = ints(n)", "for _ in range(t):"]),
    ] {
        let text = started(&project, id, &format!("{judge}{GRAPH}"), extension);
        assert!(lines.iter().all(|line| text.contains(line)), "{text}");
    }
}

#[test]
#[ignore = "needs the crate registry"]
fn proconio_reads_on_atcoder() {
    let project = Project::new();
    let spec =
        format!("judge = 'atcoder'{GRAPH}").replace("\"S\"]", "\"S\", \"M times: 1 x | 2\"]");
    started(&project, "a", &spec.replace("ab\\n", "ab\\n1 7\\n"), "rs");
    project.judge(&["new", "a", "--helper", "reference"]).exits(0);
    // A reference that is still the template is refused, and a comment is no edit.
    let reference = "problems/a/reference.rs";
    project.write(reference, project.read(reference) + "const _WRITTEN: () = ();\n");
    project.judge(&["verify", "a"]).exits(0);
    project.judge(&["run", "a"]).exits(0);
}

#[test]
fn a_users_template_gets_the_reading_code_and_a_title_that_stays_text() {
    let project = Project::new();
    project.write("template.py", "# {{title}}\r\n'''{{url}}'''\r\ndef main():\r\n    {{input}}\r\n        print(a[1] - 4, end='{{other}}'[:0])\r\nmain()\r\n");
    let head = "title = \"coding: x\\nexit(1) {{input}}\"\nurl = \"http://a/'''\\nexit(1)\"";
    let text = started(&project, "a", &format!("{head}{GRAPH}"), "py");
    assert!(
        text.starts_with("# coding : x exit(1) input\r\n") && text.contains("{{other}}"),
        "{text}"
    );
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    project.judge(&["run", "a"]).exits(0);
}

#[test]
fn a_users_template_gets_the_id_the_date_and_the_limits() {
    let project = Project::new();
    project.write("template.py", "# {{id}}, {{time_limit}}, {{memory_limit}}, {{date}}");
    let text = started(&project, "cf1a", "time_limit = 1.5\nmemory_limit = 256", "py");
    let pattern = regex_lite::Regex::new(r"^# cf1a, 1\.5 s, 256 MB, \d{4}-\d\d-\d\d$").unwrap();
    assert!(pattern.is_match(&text), "{text}");
}

#[test]
fn a_small_count_is_a_usize() {
    let project = Project::new();
    for (id, size, most, output, kind) in [
        ("a", "c", "10^5", "[output]\nlines = ['p[c]']", "usize"),
        ("b", "c", "10^9", "[output]\nlines = ['p[c]']", "i64"),
        ("c", "c", "10^5", "", "i64"),
        ("d", "n", "10^5", "", "usize"),
        ("e", "n", "10^9", "", "i64"),
    ] {
        let bounds = format!("['1 <= k <= {size} <= {most}', '1 <= x <= 9']");
        let spec = format!("[input]\nlines = ['{size} k x']\nconstraints = {bounds}\n{output}");
        let text = started(&project, id, &spec, "rs");
        let lines = [format!("let {size}: {kind}"), format!("let k: {kind}"), "let x: i64".into()];
        assert!(lines.iter().all(|line| text.contains(line)), "{text}");
    }
}

fn starts_without_reading_code(extension: &str) {
    let project = Project::new();
    project.write("judge.toml", "reading_code = false\n");
    let with_table = started(&project, "a", &GRAPH.replace("\"2\\n\"", "'0'"), extension);
    assert_eq!(with_table, started(&project, "b", "", extension));
    project.judge(&["run", "a"]).exits(0);
    project.judge(&["new", "a", "--helper", "checker", "--language", "py"]).exits(0);
    assert!(!project.read("problems/a/checker.py").contains("n, m"));
    project.judge(&["run", "a"]).exits(0);
}

#[test]
fn the_reading_code_can_be_turned_off() {
    starts_without_reading_code("py");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn the_compiled_languages_start_without_reading_code() {
    ["rs", "cpp", "java"].into_iter().for_each(starts_without_reading_code);
}

#[test]
fn the_language_follows_the_workspace_and_the_judge() {
    let project = Project::new();
    project.write("template.rs", "// mine\n");
    project.judge(&["new", "a", "--judge", "poj"]).exits(0);
    project.judge(&["new", "b", "--judge", "poj", "--language", "rust"]).exits(0);
    project.write("judge.toml", "language = 'java'\n");
    project.judge(&["new", "c", "--judge", "poj"]).exits(0);
    assert_eq!(files(&project, "solutions"), "a.cpp b.rs c.java");
    project.write("judge.toml", "language = 'cobol'\n");
    project.judge(&["new", "d"]).exits(2).says("judge.toml:1").says("unknown language");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn helpers_start_in_working_order_and_overwrite_nothing() {
    for (language, protocol) in [("python", "icpc"), ("rust", "testlib")] {
        let project = Project::new();
        let helper =
            |id, role| project.judge(&["new", id, "--helper", role, "--language", language]);
        let case = "[[case]]\ninput = '3'\noutput = '6'\n[[case]]\ninput = '4'\noutput = '9'\n";
        let spec = format!("protocol = '{protocol}' # mine\n[input]\nlines = ['n']\n{case}");
        project.write("problems/a.toml", &spec).write("solutions/a.c", DOUBLE);
        helper("a", "checker").exits(0);
        helper("a", "validator").exits(0);
        project.judge_with_stdin(&["add", "a", "--limits-only"], "x\n").says("validator");

        project.judge(&["run", "a", "--json"]).verdicts("AC WA");
        helper("a", "checker").exits(2).says("names a checker already");
        assert!(project.read("problems/a.toml").contains("# mine"));

        project.write(
            "problems/b.toml",
            format!("protocol = '{protocol}'\ninteractive = true\n[[case]]\ninput = '7'\n"),
        );
        helper("b", "interactor").exits(0);
        (project.judge(&["new", "b", "--solution-only", "--language", "python"])).exits(0);
        project.judge(&["run", "b"]).exits(0);

        project.write("problems/c.toml", "").write("solutions/c.c", DOUBLE);
        helper("c", "generator").exits(0);
        let input = project.judge(&["gen", "c"]).exits(0).stdout;
        let numbers = Vec::from_iter(input.split_whitespace());
        assert_eq!(numbers[0].parse(), Ok(numbers.len() - 1));
        helper("a", "reference").exits(0);
        let reference = files(&project, "problems/a");
        let reference = reference.split(' ').find(|name| name.starts_with("reference")).unwrap();
        assert!(project.read("problems/a.toml").contains(&format!("reference = \"{reference}\"")));
        assert!(project.read(&format!("problems/a/{reference}")).contains("solve"));
    }
}

fn reads_empty_strings_and_awkward_names(language: &str) {
    let project = Project::new();
    let spec = r#"[input]
        lines = ["n m", "s[n]", "m times: g[n]", "sum mod bitor noexcept strictfp"]
        constraints = ["0 <= n, m <= 2", "s, g in [a-z]", "1 <= sum, mod, bitor, noexcept, strictfp <= 2",
            "sum + 1 >= mod", "|sum| <= 2", "sum |s| <= 9", "sum is odd"]"#;
    project.write("problems/p.toml", spec).case("p", "empty", "0 2\n\n\n\n1 2 1 2 1\n", "0\n");
    project.case("p", "full", "2 1\nab\ncd\n1 2 1 2 1\n", "2\n");
    project.judge(&["new", "p", "--solution-only", "--language", language]).exits(0);
    project.judge(&["verify", "p"]).exits(0);
    project.judge(&["run", "p"]).exits(0);
}

#[test]
fn python_reads_empty_strings_and_awkward_names() {
    reads_empty_strings_and_awkward_names("python");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn the_compiled_languages_read_empty_strings_and_awkward_names() {
    ["rust", "cpp", "java"].into_iter().for_each(reads_empty_strings_and_awkward_names);
}

#[test]
fn no_solution_is_started_from_a_table_that_does_not_parse() {
    let project = Project::new();
    project.write("problems/p.toml", "[input]\nlines = ['n', 'a[n']");
    project.judge(&["new", "p", "--solution-only"]).exits(2).says("problems/p.toml:2");
    assert!(!project.path("solutions").exists());
}
