//! `judge corners`.

use serde_json::Value;

use super::{ECHO, c_problem, table};
use crate::support::Project;
use crate::terminal::Terminal;

#[track_caller]
fn corners(project: &Project, flags: &[&str]) -> Vec<Value> {
    let outcome = project.judge(&[&["corners", "p", "--json"], flags].concat()).exits(0);
    outcome.json()["corners"].as_array().unwrap().clone()
}

fn up_to(most: u32, solution: &str) -> Project {
    c_problem(&table("once", &["n"], &[&format!("1 <= n <= {most}")]), solution, None)
}

#[test]
fn a_line_that_no_case_runs_is_shown_in_each_language_that_has_coverage() {
    let read =
        "let n: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();";
    for (file, text) in [
        ("p.py", "n = int(input())\nif n == 3:\n    n += 40\nprint(n)\n".to_owned()),
        ("p.rs", format!("fn main() {{ {read} let mut n = n;\nif n == 3 {{\nn += 40;\n}}\nprintln!(\"{{n}}\"); }}")),
        ("p.c", "int scanf(const char *, ...), printf(const char *, ...), n; int main(void) { scanf(\"%d\", &n);\nif (n == 3)\nn += 40;\nprintf(\"%d\\n\", n); }".into()),
    ] {
        let project = Project::new();
        project.write("problems/p.toml", table("once", &["n"], &["1 <= n <= 6"]));
        project.write(&format!("solutions/{file}"), text).case("p", "sample", "5\n", "5\n");
        let first = corners(&project, &["--count", "1"]);
        let [first] = &first[..] else { panic!("{first:?}") };
        assert_eq!((&first["input"], &first["output"]), (&"3\n".into(), &"43\n".into()), "{file}");
        if cfg!(target_os = "linux") {
            assert_eq!(first["why"], "it runs line 3, which no case runs", "{file}");
        }
    }
}

#[test]
fn they_are_eight_valid_short_and_distinct_inputs_that_are_no_cases() {
    let constraints = ["1 <= t <= 100", "2 <= n <= 10^5", "p is a permutation"];
    let project = c_problem(&table("t times", &["n", "p[n]"], &constraints), ECHO, None);
    project.case("p", "sample", "1\n2\n1 2\n", "1\n");
    let mut inputs =
        Vec::from_iter(corners(&project, &[]).iter().map(|it| it["input"].to_string()));
    inputs.sort();
    inputs.dedup();
    assert_eq!(inputs.len(), 8);
    for (number, input) in inputs.iter().enumerate() {
        let input: String = serde_json::from_str(input).unwrap();
        assert!(input.starts_with("1\n") && input.split_whitespace().count() <= 16, "{input}");
        assert_ne!(input, "1\n2\n1 2\n");
        project.case("p", &number.to_string(), input, "1\n");
    }
    project.judge(&["verify", "p"]).exits(0);
}

#[test]
fn an_output_that_nobody_can_work_out_is_left_for_last() {
    let project = up_to(100, r#"long n = read(); printf("%ld\n", n * n * n * n * n + 2);"#);
    for corner in corners(&project, &[]) {
        assert!(corner["input"].as_str().unwrap().trim().parse::<u8>().unwrap() < 10, "{corner}");
    }
}

#[test]
fn a_solution_that_is_slow_on_every_input_still_gets_its_corners() {
    let project = up_to(9, &format!("unsigned sleep(unsigned); sleep(1); {ECHO}"));
    for n in 1..=4 {
        project.case("p", &n.to_string(), format!("{n}\n"), format!("{n}\n"));
    }
    assert_eq!(corners(&project, &["--count", "2"]).len(), 2);
}

#[test]
fn a_failure_comes_first() {
    let project = up_to(9, &format!("if (read() == 6) abort(); {ECHO}"));
    let first = &corners(&project, &[])[0];
    assert_eq!((&first["input"], &first["verdict"]), (&"6\n".into(), &"RE".into()));
    project.judge(&["corners", "p"]).exits(0).says("RE").says("judge add p");
}

#[test]
fn one_key_answers_each_and_the_next_call_shows_new_ones() {
    let project = up_to(4, ECHO);
    let shown = corners(&project, &[]);
    let mut terminal = Terminal::start(project.command(&["corners", "p"]));
    for (prompt, keys) in [
        ("[q]uit", "y"),
        ("[q]uit", "n"),
        ("Ctrl-D", "77\n\x04"),
        ("[q]uit", "i"),
        ("[q]uit", "\n"),
    ] {
        terminal.expect(prompt);
        terminal.type_keys(keys);
    }
    assert_eq!(terminal.finish(), Some(0));
    assert_eq!(project.read("problems/p/cases/corner-1.ans"), shown[0]["output"]);
    assert_eq!(project.read("problems/p/cases/corner-2.in"), shown[1]["input"]);
    project.judge(&["run", "p", "--json"]).verdicts("AC WA");
    let left = corners(&project, &[]);
    assert_eq!(Vec::from_iter(left.iter().map(|it| &it["input"])), [&shown[3]["input"]]);
}

#[test]
fn a_key_in_the_watch_shows_them() {
    let project = up_to(3, ECHO);
    project.case("p", "sample", "2\n", "2\n");
    let mut terminal =
        Terminal::start(project.command(&["run", "p", "--watch", "--port=0", "--no-search"]));
    // The first case that is saved must not end the questions.
    let right = ("is that output right?", "y");
    for (prompt, keys) in [("[c]orners", "c"), right, right, ("3 cases passed", "q")] {
        terminal.expect(prompt);
        terminal.type_keys(keys);
    }
    assert_eq!(terminal.finish(), Some(0));
    assert_eq!(
        project.read("problems/p/cases/corner-2.in"),
        project.read("problems/p/cases/corner-2.ans")
    );
}

#[test]
fn it_says_what_is_missing() {
    up_to(4, "oops").judge(&["corners", "p"]).exits(1).says("CE");
    c_problem("", ECHO, None).judge(&["corners", "p"]).exits(2).says("[input]");
    c_problem("interactive = true", ECHO, None)
        .judge(&["corners", "p"])
        .exits(2)
        .says("interactive");
}

#[test]
fn a_large_stack_frame_is_no_crash_after_an_edit() {
    let project = Project::new();
    let solution = "fn main() { let mut a = [1u64; 200_000]; println!(\"{}\", std::hint::black_box(&mut a)[7]); }";
    project.write("problems/p.toml", table("once", &["n"], &["1 <= n <= 3"]));
    project.write("solutions/p.rs", solution).case("p", "sample", "1\n", "1\n");
    project.judge(&["run", "p"]).exits(0);
    project.write("solutions/p.rs", format!("{solution}\n// edited\n"));
    assert_eq!(Vec::from_iter(corners(&project, &[]).iter().map(|it| &it["output"])), ["1\n"; 2]);
}

#[test]
fn a_slow_start_is_no_hang_where_there_is_no_case() {
    let project = up_to(2, r#"long clock(void); while (clock() < 700000); printf("1\n");"#);
    assert_eq!(corners(&project, &["--count", "1"])[0]["output"], "1\n");
}
