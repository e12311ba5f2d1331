use super::{PUPPET, import, run, scores};
use crate::support::{Outcome, Project};

/// Each test has its attributes and its input, if the package holds it. Every answer is 1.
fn package(
    (judging, checker): (&str, &str),
    tests: &[(&str, Option<&str>)],
    groups: &str,
) -> (Project, Outcome) {
    let elements: String = tests.iter().map(|test| format!("<test {}/>", test.0)).collect();
    let xml = format!(
        "<problem><judging {judging}><testset name='tests'><test-count>{}</test-count>\
         <tests>{elements}</tests><groups>{groups}</groups></testset></judging>\
         <assets><checker><source path='files/check.c'/></checker></assets></problem>",
        tests.len()
    );
    let mut files = vec![("problem.xml".to_owned(), &*xml), ("files/check.c".into(), checker)];
    for (number, input) in (1..).zip(tests).filter_map(|(at, test)| Some((at, test.1?))) {
        files
            .extend([(format!("tests/{number:02}"), input), (format!("tests/{number:02}.a"), "1")]);
    }
    import(&files)
}

const RIGHT: Option<&str> = Some("1\n");
const WRONG: Option<&str> = Some("0\n");

#[test]
fn groups_keep_their_policies_and_dependencies() {
    let tests = [
        ("group='samples' points='0.0'", RIGHT),
        ("group='1' points='30.0'", RIGHT),
        ("group='1' points='0.0'", RIGHT),
        ("group='2' points='10.0'", WRONG),
        ("group='2' points='10.0'", RIGHT),
        ("group='3' points='5.0'", RIGHT),
        ("group='3' points='15.0'", WRONG),
        ("group='0' points='25.0'", RIGHT),
        ("points='5.0'", RIGHT),
    ];
    let groups = "<group name='samples' points-policy='each-test'/>
        <group name='0' points='25.0' points-policy='complete-group'>
          <dependencies><dependency group='2'/></dependencies></group>
        <group name='1' points-policy='complete-group'>
          <dependencies><dependency group='samples'/></dependencies></group>
        <group name='2' points-policy='each-test'/><group name='3' points-policy='each-test'/>";
    let (project, told) = package(("", PUPPET), &tests, groups);
    told.says("100 points").never_says("cannot honour");
    assert_eq!(
        scores(&run(&project)),
        "samples 0/0 AC, subtask-2 10/20 WA, subtask-0 0/25 AC, subtask-1 30/30 AC, \
         subtask-3-06 5/5 AC, subtask-3-07 0/15 WA, ungrouped 5/5 AC, 50/100"
    );
}

#[test]
fn a_checker_gives_points_or_a_percentage() {
    let score = |judging| {
        let tests = [("group='a'", Some("points 10\n")), ("group='a'", Some("points 40\n"))];
        let groups = "<group name='a' points='40' points-policy='complete-group'/>";
        run(&package((judging, PUPPET), &tests, groups).0)
    };
    assert_eq!(scores(&score("").verdicts("PC AC")), "a 10/40 PC, 10/40");
    let percent = score("treat-points-from-checker-as-percent='true'");
    assert_eq!(scores(&percent.verdicts("PC PC")), "a 4/40 PC, 4/40");

    let tests = [("points='5'", Some("points 0\n")), ("points='5'", Some("points 6\n"))];
    run(&package(("", PUPPET), &tests, "").0).verdicts("WA FAIL").says("score is 6");
}

#[test]
fn points_without_a_bound_are_an_objective() {
    let checker = format!("{PUPPET} void quitp(int n) {{}} void f() {{ quitp(1); }}");
    let (project, _) = package(("", &checker), &[("points='0.0'", Some("points 731\n"))], "");
    assert_eq!(scores(&run(&project)), "731/null");
    package(("", &checker), &[("", RIGHT)], "").1.says("honour the checker's partial scores");

    let checker = format!("{PUPPET} // no quitp(1) here");
    let (project, _) = package(("", &checker), &[("points='0.0'", RIGHT)], "");
    run(&project).verdicts("AC");
}

#[test]
fn no_points_are_the_full_score_of_a_test_that_is_worth_none() {
    let tests = [("group='s' points='0'", Some("points 0\n")), ("group='b' points='9'", RIGHT)];
    let groups = "<group name='s'/><group name='b'><dependency group='s'/></group>";
    assert!(
        scores(&run(&package(("", PUPPET), &tests, groups).0).verdicts("AC AC")).ends_with(" 9/9")
    );
}

#[test]
fn groups_without_points_select_cases_and_reach_the_checker() {
    let checker = "/* checker.group() */ int main(int n, char **v) { return *v[7] != 'a'; }";
    let (project, _) = package(("", checker), &[("group='a'", RIGHT), ("group='b'", RIGHT)], "");
    assert!(run(&project).verdicts("AC WA").json()["problems"][0]["score"].is_null());
    project.judge(&["run", "p", "--case", "b", "--json"]).verdicts("WA");
}

#[test]
fn what_no_group_can_state_is_named() {
    let tests =
        [("group='a' points='9'", RIGHT), ("group='b' points='x'", RIGHT), ("group='c'", None)];
    let groups = "<group name='a'><dependency group='b'/></group>
        <group name='b'><dependency group='a'/></group>";
    let (project, told) = package(("", PUPPET), &tests, groups);
    (told.says("that a needs b").says("points=\"x\"").says("all 3 tests"))
        .says("honour c: a subtask without cases");
    assert!(scores(&run(&project)).ends_with(" 9/9"));
}
