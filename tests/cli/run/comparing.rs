//! Comparison modes, and cases as editors save them. The solution prints its input.

use crate::support::{Project, rust};

/// Each row is an output, an answer and the verdict.
fn assert_verdicts(project: &Project, spec: &str, rows: &[(&str, &str, &str)]) {
    let case = |(output, answer, _): &(&str, &str, &str)| {
        let (output, answer) = (serde_json::json!(output), serde_json::json!(answer));
        format!("\n[[case]]\ninput = {output}\noutput = {answer}\n")
    };
    project.write("problems/p.toml", spec.to_owned() + &rows.iter().map(case).collect::<String>());
    project.run_json().verdicts(&rows.iter().map(|row| row.2).collect::<Vec<_>>().join(" "));
}

#[test]
fn each_mode_forgives_what_it_should() {
    let project = Project::echoing("");
    let pairs = [
        ("1 \n", "1\n"),
        ("1\n\n", "1"),
        ("\n1\n", "1\n"),
        ("1  2\n", "1 2\n"),
        ("1\n", "\u{feff}1\r\n"),
        ("yes\n", "YES\n"),
    ];
    for (spec, verdicts) in [
        ("", "AC AC PE PE AC WA"),
        ("compare = 'exact'", "PE PE PE PE AC WA"),
        ("judge = 'zoj'", "PE PE PE PE AC WA"),
        ("judge = 'zoj'\ncompare = 'tokens'", "AC AC AC AC AC WA"),
        ("ignore_case = true", "AC AC PE PE AC AC"),
        ("compare = 'icpc'", "AC AC AC AC AC AC"),
        ("compare = 'icpc'\nchecker_args = ['case_sensitive']", "AC AC AC AC AC WA"),
    ] {
        let rows =
            pairs.iter().zip(verdicts.split(' ')).map(|(pair, verdict)| (pair.0, pair.1, verdict));
        assert_verdicts(&project, spec, &rows.collect::<Vec<_>>());
    }
}

#[test]
fn only_a_tolerance_compares_numbers_by_value() {
    let project = Project::echoing("");
    assert_verdicts(&project, "compare = 'tokens'", &[("8", "8.0", "WA")]);
    let rows = [
        ("nan", "0.5", "WA"),
        ("0", "inf", "WA"),
        ("-0.000", "0.0", "AC"),
        ("8", "8.0", "AC"),
        ("0.31", "0.3", "AC"),
    ];
    assert_verdicts(&project, "tolerance = 0.01", &rows);
    let rows = |big, small| [("1000.5", "1000.0", big), ("0.0005", "0.0", small)];
    assert_verdicts(&project, "tolerance = { absolute = 1e-3 }", &rows("WA", "AC"));
    assert_verdicts(&project, "tolerance = { relative = 1e-3 }", &rows("AC", "WA"));
    assert_verdicts(
        &project,
        "tolerance = 1e-3\nexact_integers = false",
        &[("1000001", "1000000", "AC")],
    );
    assert_verdicts(&project, "tolerance = 1e-3", &[("1000001", "1000000", "WA")]);
    project.run().says("exact_integers");
}

#[test]
fn another_judge_can_be_asked() {
    let project = Project::echoing("");
    project.case("p", "1", "1 ", "1").run().exits(0);
    let outcome = project.judge(&["run", "p", "--judge", "zoj"]).exits(1);
    outcome.says("PE").says("judge run p --case 1 --judge zoj");
}

#[test]
fn a_group_of_cases_has_its_own_flags() {
    let spec = "compare = 'icpc'\n[groups.loose]\nchecker_args = ['float_tolerance', '0.5']";
    let project = Project::echoing(spec);
    project.case("p", "loose/1", "1.2", "1").case("p", "looser", "1.2", "1");
    project.run_json().verdicts("AC WA");
}

#[test]
fn a_case_is_the_same_however_it_was_saved() {
    let project = Project::new();
    project.write("problems/p.toml", "compare = 'exact'");
    let body = r#"assert!(input.ends_with('\n') && !input.contains(['\r', '\u{feff}', '\0'])); print!("{input}");"#;
    project.write("solutions/p.rs", rust(body));
    for (size, text) in [("small", "1 2\n3\n".to_owned()), ("large", "1 2\n3\n".repeat(50_000))] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        project.case("p", &format!("{size}-windows"), &windows, &windows);
        project.case("p", &format!("{size}-wide"), &wide, &wide);
        project.case("p", &format!("{size}-unended"), text.trim_end(), text.trim_end());
    }
    project.run().exits(0).says("6 cases passed");
}

#[test]
fn a_diff_keeps_line_k_beside_line_k() {
    let project = Project::echoing("");
    let answer = |line: usize| {
        if line.is_multiple_of(2) { "lose\n".to_owned() } else { format!("{}\n", line % 7) }
    };
    let output = |line: usize| {
        if (500..510).contains(&line) { answer(line + 1) } else { answer(line) }
    };
    project.case(
        "p",
        "long",
        (1..=1000).map(output).collect::<String>(),
        (1..=1000).map(answer).collect::<String>(),
    );
    let report = project
        .run()
        .exits(1)
        .says("line 500: expected lose, got 4")
        .says("10 lines differ")
        .text();
    let squeezed = report.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    let squeezed = squeezed.collect::<Vec<_>>().join("\n");
    assert!(
        squeezed.contains("498 lose lose\n499 2 2\n> 500 lose 4\n> 501 4 lose\n> 502 lose 6\n"),
        "{report}"
    );
}

#[test]
fn the_differing_part_is_marked_and_blanks_are_visible() {
    let project = Project::echoing("compare = 'exact'");
    project.case("p", "1", "10 20 31 40\n", "10 20 30 40\n").case("p", "2", "1 \n", "1\n");
    let outcome = project.run().says("10 20 30 40   10 20 31 40\n");
    outcome.says("      ^^            ^^\n").says("got 1␠");
}

#[test]
fn nothing_is_accepted_by_default() {
    let project = Project::echoing("");
    project.run().exits(2).says("has no cases").says("judge add p");
    project.write("problems/p/cases/1.in", "what it printed\n");
    project.run_json().exits(2).verdicts("NOANS");
    project.run().says("output    what it printed");
    project.write(
        "problems/p.toml",
        "[[case]]\nname = '1'\nlimits_only = true\n[[case]]\ninput = ''\nlimits_only = true",
    );
    project.run_json().exits(0).verdicts("AC AC");
}

#[test]
fn lines_may_come_in_any_order() {
    let project = Project::new();
    project.write("problems/p.toml", "compare = \"unordered\"");
    project.write("solutions/p.py", "print(open(0).read())");
    for (name, output) in [("a", "3  4\n\n1 2\n1 2"), ("b", "3 4\n1 2\n2 1"), ("c", "1 2\n3 4")] {
        project.case("p", name, output, "1 2\n1 2\n3 4\n");
    }
    (project.judge(&["run", "p", "--json"]).verdicts("AC WA WA"))
        .says("line 3: 2 1 is one too many; 1 2 is missing (line 1 of the answer)")
        .says("\"1 2 is missing (line 1 of the answer)");
}

#[test]
fn differing_lines_are_counted_only_up_to_a_thousand() {
    for mode in ["tokens", "lines"] {
        for (count, remark) in [(999, "999 lines differ"), (1500, "1000 or more lines differ")] {
            let project = Project::echoing(&format!("compare = '{mode}'"));
            project.case("p", "long", "1\n".repeat(count), "2\n".repeat(count));
            project.run().exits(1).says("line 1: expected 2, got 1").says(remark);
        }
    }
}
