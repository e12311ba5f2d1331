//! The checkers and interactors that `judge new --helper` starts.

use crate::support::Project;

const INPUT: &str =
    "[input]\nrepeat = 't times'\nlines = ['n right']\nconstraints = ['1 <= t, n, right <= 9']\n";

fn start(project: &Project, role: &str, language: &str) -> crate::support::Outcome {
    project.judge(&["new", "p", "--helper", role, "--language", language]).exits(0)
}

/// Replaces each line that has the first text by the second.
fn edit(project: &Project, path: &str, changes: &[(&str, &str)]) {
    let mut text = project.read(path);
    for (sign, new) in changes {
        let old = text.lines().find(|line| line.contains(sign)).expect(sign).trim().to_owned();
        text = text.replace(&old, new);
    }
    project.write(path, text);
}

#[test]
fn a_checker_judges_test_by_test_without_an_output_table() {
    let python = [("words = []", "a, b = ints(2)"), ("return words", "return a + b == n")];
    let rust = [
        ("let words: Vec<&str> =", "let (a, b): (usize, usize) = (input.read(), input.read());"),
        ("Ok::<_, &str>(words)", "a + b == n"),
    ];
    for (extension, changes) in [("py", python), ("rs", rust)] {
        let project = Project::new();
        project.write("problems/p.toml", INPUT).case("p", "a", "2\n3 1\n4 1\n", "1 2\n\n2 2\n");
        let run = |output: &str| {
            project.write("solutions/p.py", format!("print({output:?})"));
            project.judge(&["run", "p"])
        };
        start(&project, "checker", extension);
        run("1  2\n2 2").exits(0);
        run("2 1\n2 2").exits(1).says("the output differs");

        edit(&project, &format!("problems/p/checker.{extension}"), &changes);
        run("2 1\n3\n1").exits(0);
        run("2 1\n3 3").exits(1).says("the output differs");
        run("2 1\n3 x").exits(1).says("too short or malformed");
        run("2 1").exits(1).says("too short or malformed");
        run("2 1\n3 1 0").exits(1).says("the end of the output");
    }
}

/// Asks for each number until the reply is 1.
const GUESSER: &str = "for _ in range(int(input())):
    n, guess = int(input()), FIRST
    while print('?', guess, flush=True) or input() != '1':
        guess += 1
    print('!', guess, flush=True)
";

#[test]
fn an_interactor_reads_the_hidden_input_and_the_sample_is_set_aside() {
    let python = [
        ("say(0)", "say(int(number_at(query, 1, 1, n) == right))"),
        ("if query[1:]", "if query[1:] != [str(right)]:"),
    ];
    let rust = [
        (
            "\"?\" =>",
            r#""?" => writeln!(out, "{}", u8::from(number_at(&query, 1, 1, n) as i64 == right))?,"#,
        ),
        ("\"!\" if", r#""!" if query[1..] == [right.to_string()] => return Ok(()),"#),
    ];
    for (extension, changes) in [("py", python), ("rs", rust)] {
        let project = Project::new();
        let sample = "[[case]]\nname = 'sample'\ninput = '1\\n3\\n1'\noutput = '! 1'\n";
        project.write("problems/p.toml", format!("interactive = true\n{INPUT}{sample}"));
        project.case("p", "talk", "1\n2\n1\n", "? 1\n! 1\n");
        project.write("problems/p/cases/hidden.in", "2\n5 3\n9 9\n");
        project.write("solutions/p.py", GUESSER.replace("FIRST", "1"));
        start(&project, "interactor", extension).says("problems/p/dialogues");
        assert_eq!(project.read("problems/p/dialogues/sample.ans").trim(), "! 1");
        assert_eq!(project.read("problems/p/dialogues/talk.in"), "1\n2\n1\n");
        project.judge(&["run", "p", "--json"]).verdicts("WA").says("more than 100 queries");

        edit(&project, &format!("problems/p/interactor.{extension}"), &changes);
        project.judge(&["run", "p", "--json"]).verdicts("AC");
        project.write("solutions/p.py", GUESSER.replace("FIRST", "0"));
        project.judge(&["run", "p"]).exits(1).says("expected a number from 1 to 5 in: ? 0");
    }
}

#[test]
fn an_interactive_solution_starts_with_the_loop_over_the_tests() {
    for language in ["rust", "cpp", "java", "python"] {
        let project = Project::new();
        project.write("problems/p.toml", format!("interactive = true\n{INPUT}"));
        project.case("p", "sample", "2\n5\n7\n", "! 5\n! 7\n");
        project.judge(&["new", "p", "--solution-only", "--language", language]).exits(0);
        project.judge(&["run", "p", "--json"]).verdicts("AC");
    }
}

#[test]
fn a_problem_whose_only_cases_were_dialogues_can_still_be_packed() {
    let project = Project::new();
    project.write("problems/p.toml", format!("interactive = true\n{INPUT}"));
    project.case("p", "sample", "1\n2\n1\n", "? 1\n! 1\n");
    project.write("solutions/p.py", GUESSER.replace("FIRST", "1"));
    start(&project, "interactor", "py");
    project.judge(&["pack", "p", "--no-search"]).exits(0).says("no case was run");
}

#[test]
fn a_statement_that_comes_again_does_not_bring_its_dialogue_back() {
    let project = Project::new();
    let statement = "P\nThis is an interactive problem.\nSample Input\n3\nSample Output\n! 3\n";
    project.write("page.txt", format!("https://codeforces.com/contest/1/problem/A\n{statement}"));
    project.judge(&["new", "p", "--from", "page.txt"]).exits(0);
    start(&project, "interactor", "py");
    for again in [&["new", "p", "--from", "page.txt"][..], &["new", "--from", "page.txt"]] {
        project.judge(again).exits(0).says("nothing was changed").never_says("differ");
        let list = project.judge(&["list", "--json"]).exits(0).json();
        assert_eq!(list["problems"].as_array().unwrap().len(), 1);
        assert_eq!(list["problems"][0]["cases"], 0);
    }
}
