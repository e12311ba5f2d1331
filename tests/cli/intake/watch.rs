use std::fs;

use super::{DOUBLE, doubling, printing};
use crate::pty;
use crate::support::Project;
use crate::terminal::Terminal;

const IDLE: &str = "waiting for a save";
const CLEAR: &str = "\x1b[2J";

fn watch(project: &Project, arguments: &[&str]) -> Terminal {
    Terminal::start(project.command(&[&["run", "--watch", "--port=0"], arguments].concat()))
}

/// Saves as Vim and JetBrains' editors do, so that no half of the file is ever seen.
fn save(project: &Project, path: &str, text: &str) {
    let draft = format!("{path}~");
    project.write(&draft, text);
    fs::rename(project.path(&draft), project.path(path)).unwrap();
}

/// Saves a file, and gives the report of the one run that this starts.
#[track_caller]
fn rerun(terminal: &mut Terminal, project: &Project, path: &str, text: &str) -> String {
    save(project, path, text);
    let between = terminal.expect(&format!("── {path} changed"));
    assert!(!between.contains("changed"), "a run of its own:\n{between}");
    terminal.expect(IDLE)
}

#[test]
fn whatever_a_verdict_depends_on_is_watched_and_nothing_else() {
    let project = doubling("");
    project.write("problems/other.toml", "");
    let mut terminal = watch(&project, &["double"]);
    assert!(terminal.expect(IDLE).contains("has no cases"));
    for (path, text, phrase) in [
        ("problems/double/cases/deep/1.in", "1\n", "NOANS  deep/1"),
        ("problems/double/cases/deep/1.ans", "3\n", "WA  deep/1"),
        ("solutions/double.c", &printing("3 * n"), "1 case passed"),
        ("problems/double.toml", "time_limit =", "double.toml:1"),
        ("problems/double.toml", "checker = \"no.c\"", "does not exist"),
        ("problems/double/no.c", "int main(void) { return 1; }", "WA  deep/1"),
        ("judge.toml", "[libraries", "judge.toml:1"),
        ("judge.toml", "libraries = { a = \"lib/a/root.rs\", b = \"lib/b\" }", "deep/1"),
        ("lib/a/root.rs", "mod inner;", "deep/1"),
        ("lib/a/inner.rs", "", "deep/1"),
        ("lib/b/src/lib.rs", "", "deep/1"),
    ] {
        let report = rerun(&mut terminal, &project, path, text);
        assert!(report.contains(phrase), "no `{phrase}` after {path}:\n{report}");
        for ignored in ["problems/other.toml", "solutions/.double.c.swp", "lib/b/target/x.rs"] {
            project.write(ignored, "");
        }
    }
    terminal.type_keys("\x03");
    assert_eq!(terminal.finish(), Some(130));
}

#[test]
fn the_case_that_failed_runs_first() {
    let project = doubling("");
    project.case("double", "a", "1", "2").case("double", "b", "2", "5");
    let mut terminal = watch(&project, &["double"]);
    let is_b_first = |terminal: &mut Terminal| {
        terminal.type_keys("v");
        let details = terminal.expect(IDLE);
        details.find("WA  b").unwrap() < details.find("AC  a").unwrap()
    };
    terminal.expect(IDLE);
    assert!(!is_b_first(&mut terminal));
    rerun(&mut terminal, &project, "solutions/double.c", "oops");
    rerun(&mut terminal, &project, "solutions/double.c", DOUBLE);
    assert!(is_b_first(&mut terminal));
}

#[test]
fn a_save_cancels_the_run_under_way() {
    let project = doubling("time_limit = \"1h\"\n");
    project.case("double", "a", "0", "0").case("double", "b", "1", "2");
    let sleeper = format!("unsigned sleep(unsigned);\n{}", printing("n ? sleep(150) : 0"));
    project.write("solutions/double.c", sleeper);
    let mut terminal = watch(&project, &["double"]);
    terminal.expect("1/2 cases");
    save(&project, "solutions/double.c", DOUBLE);
    terminal.expect("cancelled");
    terminal.expect("2 cases passed");
}

#[test]
fn with_no_id_it_follows_the_solution_that_was_saved() {
    let project = Project::new();
    for id in ["one", "two"] {
        project.write(&format!("problems/{id}.toml"), "").case(id, "1", "1", "2");
    }
    let mut terminal = watch(&project, &[]);
    terminal.expect(IDLE);
    for (path, text, verdict) in [
        ("solutions/one.c", DOUBLE, "one  solutions/one.c"),
        ("solutions/two.c", DOUBLE, "two  solutions/two.c"),
        ("judge.toml", "", "two  solutions/two.c"),
        ("problems/one/cases/1.ans", "3", "expected 3, got 2"),
    ] {
        let report = rerun(&mut terminal, &project, path, text);
        assert!(report.contains(verdict), "{report}");
        assert_eq!(report.matches("  solutions/").count(), 1, "{report}");
    }
}

#[test]
fn a_solution_elsewhere_is_watched_with_its_headers() {
    let project = doubling("");
    project.case("double", "1", "1", "2").write("mine/k.h", "#define K 3\n");
    project.write("mine/a.c", format!("#include \"k.h\"\n{}", printing("K * n")));
    let mut terminal = watch(&project, &["double", "--solution", "mine/a.c"]);
    assert!(terminal.expect(IDLE).contains("WA  submit? no"));
    assert!(rerun(&mut terminal, &project, "mine/k.h", "#define K 2\n").contains("1 case passed"));
}

#[test]
fn what_a_solution_takes_from_any_folder_is_watched() {
    let project = doubling("");
    project.case("double", "1", "1", "2");
    project.write("far/k.h", "#define K 3\n");
    let source = format!("#include \"../far/k.h\"\n{}", printing("K * n"));
    project.write("solutions/double.c", source);
    let mut terminal = watch(&project, &["double"]);
    assert!(terminal.expect(IDLE).contains("WA  submit? no"));
    assert!(rerun(&mut terminal, &project, "far/k.h", "#define K 2\n").contains("1 case passed"));

    project.write("far/k.rs", "pub const K: &str = \"2;");
    let source = "#[path = \"../far/k.rs\"]\nmod k;\nfn main() { print!(\"{}\", k::K) }";
    assert!(rerun(&mut terminal, &project, "solutions/double.rs", source).contains("k.rs:1"));
    save(&project, "far/k.rs", "pub const K: u8 = 2;");
    terminal.expect("k.rs changed");
    assert!(terminal.expect(IDLE).contains("1 case passed"));
}

#[test]
fn a_broken_spec_is_waited_for_but_a_wrong_id_is_not() {
    let project = doubling("oops");
    project.judge(&["run", "--watch", "duble"]).exits(2).says("did you mean");
    project.write("elsewhere/in.txt", "4");
    let mut terminal = watch(&project, &["double", "--input", "elsewhere/in.txt"]);
    assert!(terminal.expect(IDLE).contains("double.toml:1"));
    rerun(&mut terminal, &project, "problems/double.toml", "");
    assert!(rerun(&mut terminal, &project, "elsewhere/in.txt", "4321").contains("8642"));
}

/// Its one case passes, and it is wrong from 50 on.
fn wrong_from_50() -> Project {
    let project = doubling("");
    let spec = "reference = 'right.c'\n[input]\nlines = ['n']\nconstraints = ['1 <= n <= 99']";
    project.write("problems/double.toml", spec);
    project.write("problems/double/right.c", DOUBLE);
    project.write("solutions/double.c", printing("2 * (n % 50)"));
    project.case("double", "1", "1\n", "2\n");
    project
}

#[test]
fn a_pass_starts_a_search_whose_finding_is_kept_only_on_a_key() {
    let project = wrong_from_50();
    let mut terminal = watch(&project, &[]);
    terminal.expect("expected 100, got 0");
    terminal.expect("press k");
    terminal.expect(IDLE);
    assert!(!project.path("problems/double/cases/stress-1.in").exists());
    terminal.type_keys("k");
    terminal.expect("WA  stress-1");
    assert_eq!(project.read("problems/double/cases/stress-1.in"), "50\n");
    terminal.type_keys("q");
    assert_eq!(terminal.finish(), Some(0));
}

#[test]
fn a_problem_without_cases_is_searched() {
    let project = doubling("[input]\nlines = ['n']\nconstraints = ['1 <= n <= 3']");
    project.write("solutions/double.c", printing("6 / (n - 3)"));
    let mut terminal = watch(&project, &[]);
    terminal.expect("RE  a generated input");
}

#[test]
fn an_overflow_can_be_kept() {
    let project = doubling("[input]\nlines = ['n']\nconstraints = ['1 <= n <= 3']");
    project.write("solutions/double.c", printing("n * 1000000000 / 500000000"));
    project.case("double", "1", "1\n", "2\n");
    let mut terminal = watch(&project, &[]);
    let first = terminal.expect(IDLE);
    assert!(first.contains("[k]eep") && first.contains("submit? look first"), "{first}");
    terminal.type_keys("k");
    terminal.expect("2 cases and");
    terminal.expect(IDLE);
    assert_eq!(project.read("problems/double/cases/stress-1.in"), "3\n");
    terminal.type_keys("d");
    terminal.expect("RE  stress-1");
}

#[test]
fn a_save_redraws_the_screen_and_one_line_answers_whether_to_submit() {
    let project = wrong_from_50();
    let mut terminal = watch(&project, &[]);
    assert!(terminal.expect(IDLE).contains("submit? no: it fails on this input"));
    assert!(!terminal.raw().contains(CLEAR));

    let passing = rerun(&mut terminal, &project, "solutions/double.c", DOUBLE);
    assert_eq!(terminal.raw().matches(CLEAR).count(), 1);
    assert!(passing.contains("AC  submit? yes: 1 case and 99 inputs passed"), "{passing}");
    assert!(!passing.contains("slowest") && !passing.contains("AC  1 "), "{passing}");
    terminal.type_keys("v");
    let details = terminal.expect(IDLE);
    assert!(details.contains("slowest") && details.contains("AC  1 "), "{details}");

    let spec = project.read("problems/double.toml").replace("reference = 'right.c'", "");
    let alone = rerun(&mut terminal, &project, "problems/double.toml", &spec);
    assert!(alone.contains("?  submit? probably: 1 case and 99 inputs"), "{alone}");
    assert!(alone.contains("the inputs have no answers") && !alone.contains("warning"));
}

#[test]
fn a_wrong_answer_is_said_once_with_its_cause_first_and_a_small_input_whole() {
    let project = doubling("");
    let input = format!("3\n{}77\n", "0\n".repeat(10));
    project.case("double", "1", &input, "6\n").case("double", "2", "4\n", "8\n");
    project.write("solutions/double.c", printing("n * 1000000000 / 7"));
    let mut terminal = watch(&project, &[]);
    terminal.expect(IDLE);
    let raw = terminal.raw();
    let screen = anstream::adapter::strip_str(raw.rsplit(CLEAR).next().unwrap()).to_string();
    assert_eq!(screen.matches("expected 6").count(), 1, "{screen}");
    assert!(screen.lines().nth(1).unwrap().contains("overflow at solutions/double.c"), "{screen}");
    assert!(screen.contains(" 77") && !screen.contains("expected 8"), "{screen}");
}

#[test]
fn the_first_of_many_compile_errors_stays_on_the_screen() {
    let project = doubling("");
    let calls: String = (0..30).map(|it| format!("unknown{it}();\n")).collect();
    project.case("double", "1", "1", "2").write("p.rs", format!("fn main() {{\n{calls}}}"));
    let screen = watch(&project, &["double", "--solution", "p.rs"]).expect(IDLE);
    let from_first = &screen[screen.find("unknown0").unwrap()..];
    assert!(from_first.lines().count() < usize::from(pty::ROWS), "{screen}");
}

#[test]
fn a_checker_that_a_key_started_gives_no_verdict_before_it_is_written() {
    let project = doubling("");
    let mut terminal = watch(project.case("double", "1", "1\n", "2\n"), &["--no-search"]);
    for (prompt, keys) in
        [(IDLE, "h"), ("[c]hecker", "c"), ("checker.rs is ready for your code", "")]
    {
        terminal.expect(prompt);
        terminal.type_keys(keys);
    }
    terminal.expect(IDLE);
    let report = rerun(
        &mut terminal,
        &project,
        "problems/double/checker.rs",
        "fn main() { std::process::exit(1) }",
    );
    assert!(report.contains("1 WA"), "{report}");
}

#[test]
fn keys_add_a_case_and_start_a_brute_force_without_a_redraw() {
    let project = doubling("[input]\nlines = ['n']\nconstraints = ['1 <= n <= 3']");
    let mut terminal = watch(project.case("double", "1", "1\n", "2\n"), &["--no-search"]);
    for (prompt, keys) in [
        (IDLE, "?"),
        ("add a case", ""),
        (IDLE, "a"),
        ("Input", "3\n\x04"),
        ("Answer", "6\n\x04"),
        ("2 cases passed", ""),
        (IDLE, "h"),
        ("[b]rute force", "b"),
        ("problems/double/reference.", ""),
        (IDLE, "q"),
    ] {
        terminal.expect(prompt);
        terminal.type_keys(keys);
    }
    assert_eq!(terminal.finish(), Some(0));
    assert_eq!(project.read("problems/double/cases/added-1.ans"), "6\n");
    assert!(project.read("problems/double.toml").contains("reference = "));
    assert!(!terminal.raw().contains(CLEAR));
}

#[test]
fn an_interactor_and_a_table_are_enough_for_a_search() {
    let project =
        doubling("interactor = 'no.c'\n[input]\nlines = ['n']\nconstraints = ['1 <= n <= 3']");
    project.write("problems/double/no.c", "int main(void) { return 1; }");
    watch(&project, &[]).expect("WA  a generated input");
}

#[test]
fn keys_stress_debug_and_pack() {
    let project = wrong_from_50();
    project.write("judge.toml", "auto_search = false");
    let debugging = "\n#ifdef LOCAL\n#error built with LOCAL\n#endif\n";
    project.write("solutions/double.c", project.read("solutions/double.c") + debugging);
    let mut terminal = watch(&project, &[]);
    assert!(!terminal.expect(IDLE).contains("searching"));
    for (key, phrase) in [
        ("k", "no search has shown an input"),
        ("s", "expected 100, got 0"),
        ("d", "built with LOCAL"),
        ("r", "1 case passed"),
        ("p", "OSC 52"),
    ] {
        terminal.type_keys(key);
        assert!(terminal.expect(IDLE).contains(phrase), "{}", terminal.text());
    }
    assert!(project.path("submissions/double.c").exists());
}

#[test]
fn pack_on_a_terminal_warns_of_what_the_largest_inputs_do() {
    let project = wrong_from_50();
    project.write("solutions/double.c", printing("n > 1 ? *(volatile int *)0 : 2"));
    let warns = |arguments: &[&str]| {
        let mut terminal = Terminal::start(project.command(arguments));
        assert_eq!(terminal.finish(), Some(0));
        terminal.text().contains("it gets RE on a generated input")
    };
    assert!(warns(&["pack"]));
    assert!(!warns(&["pack", "--no-search"]));
    project.judge(&["pack"]).exits(0).never_says("generated");
}

#[test]
fn sigterm_gives_the_terminal_its_settings_back() {
    let project = doubling("");
    let mut terminal = watch(project.case("double", "1", "1\n", "2\n"), &[]);
    terminal.expect(IDLE);
    assert!(!terminal.takes_lines());
    terminal.terminate();
    assert_eq!(terminal.finish(), Some(130));
    assert!(terminal.takes_lines());
}

#[test]
fn only_the_output_on_the_screen_is_remembered_as_right() {
    let project = doubling("several_answers = true");
    for (name, answer) in [("1", "7\n"), ("2", "-1\n"), ("3", "9\n")] {
        project.case("double", name, format!("{name}\n"), answer);
    }
    let mut terminal = watch(&project, &[]);
    assert!(terminal.expect(IDLE).contains("right too, for case 1 of double"));
    terminal.type_keys("m");
    terminal.expect("right too, for case 2 of double");
    project.judge(&["run", "--json"]).verdicts("AC WA NOANS");

    let crash = printing("n == 2 ? *(volatile int *)0 : 2 * n");
    let screen = rerun(&mut terminal, &project, "solutions/double.c", &crash);
    assert!(screen.contains("RE  2") && !screen.contains("press m"), "{screen}");
}

#[test]
fn some_of_the_cases_are_not_enough_for_a_yes() {
    let project = wrong_from_50();
    project.write("solutions/double.c", DOUBLE).case("double", "2", "2\n", "5\n");
    let screen = watch(&project, &["--case", "1"]).expect(IDLE);
    assert!(screen.contains("submit? unsure: 1 case and 99 inputs"), "{screen}");
    assert!(screen.contains("but only the cases of --case ran"), "{screen}");
}

#[test]
fn the_repeats_of_a_suspect_are_not_called_dismissed() {
    let input = "[input]\nlines = ['n']\nconstraints = ['1 <= n <= 99']\n";
    let output = "[output]\nlines = ['a']\nconstraints = ['1 <= a <= 5']\ndoubts = ['a guess']";
    let project = doubling(&format!("{input}{output}"));
    let screen = watch(project.case("double", "1", "1\n", "2\n"), &[]).expect(IDLE);
    assert!(screen.contains("an output breaks [output]"), "{screen}");
    assert!(!screen.contains("dismissed"), "{screen}");
}

#[test]
fn a_new_interactor_asks_for_a_hidden_input_and_gives_no_error() {
    let sample = "[[case]]\nname = 'sample'\ninput = '1'\noutput = '2'\n";
    let project = doubling(&format!("interactive = true\n{sample}"));
    let mut terminal = watch(&project, &["--no-search"]);
    for (prompt, keys) in [(IDLE, "h"), ("[i]nteractor", "i"), ("interactor.rs", ""), (IDLE, "")] {
        terminal.expect(prompt);
        terminal.type_keys(keys);
    }
    save(&project, "solutions/double.c", &printing("n + n"));
    terminal.expect("next, add a hidden input for the interactor to read: press a");
    terminal.expect(IDLE);
    assert!(!terminal.text().contains("has no cases"), "{}", terminal.text());
    save(&project, "solutions/double.c", "oops");
    terminal.expect("does not compile");
}
