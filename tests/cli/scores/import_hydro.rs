use super::imports::{FLAT, score_of};
use super::{PUPPET, files, import, run, scores};

#[test]
fn hydros_scores_are_kept() {
    let config = "subtasks:
      - {score: 20, cases: [{input: a1.in, output: a1.out}]}
      - {type: sum, cases: [{input: a2.in}, {input: a3.in}]}
      - {score: 30, if: [1, 2], cases: [{input: a1.in}, {input: a4.in}]}";
    assert_eq!(
        score_of(&FLAT, "out", &[("config.yaml", config)]),
        "subtask-1 20/20 AC, subtask-2 25/50 WA, subtask-3 0/30 AC, 45/100"
    );
    let by_name = [("a1-1", 1), ("a2-1", 0), ("a2-2", 1)];
    let config = "subtasks: [{id: 1, score: 40}, {id: 2, score: 60}]";
    assert!(score_of(&by_name, "out", &[("config.yaml", config)]).ends_with(" 40/100"));
}

#[test]
fn subtasks_may_come_in_any_order() {
    let config = "subtasks:
      - {id: 3, if: [2], cases: [{input: a1.in}]}
      - {id: 1, if: [3], cases: [{input: a2.in}, {input: a4.in}]}
      - {id: 2, cases: [{input: a3.in}]}";
    assert_eq!(
        score_of(&FLAT, "out", &[("config.yaml", config)]),
        "subtask-2 0/33 WA, subtask-3 0/34 AC, subtask-1 0/33 AC, 0/100"
    );
}

#[test]
fn the_names_of_files_make_subtasks() {
    let cases = [("testdata/1-1", 1), ("testdata/2-1", 0), ("testdata/2-2", 1)];
    let attachment = ("additional_file/9.in", "");
    for settings in [("testdata/config.yaml", "time: 2s"), ("problem.yaml", "title: P")] {
        let scores = score_of(&cases, "out", &[settings, attachment]);
        assert_eq!(scores, "subtask-1 50/50 AC, subtask-2 0/50 WA, 50/100");
    }
    let config = ("testdata/config.yaml", "subtasks: [{id: 2, score: 70, type: sum}]");
    assert!(score_of(&cases, "out", &[config]).ends_with(" 65/100"));
}

#[test]
fn listed_cases_are_the_only_ones_whatever_their_names() {
    let config = "cases:
      - {input: a1.in, output: a1.out, score: 20}
      - {input: a2.in, output: zero}
      - {input: q.txt, output: a1.out}";
    let others = [("config.yaml", config), ("zero", "0\n"), ("q.txt", "5\n")];
    let (project, told) = import(&files(&[("a1", "1\n"), ("a2", "0\n"), ("a3", "")], &others));
    told.says("the case a3").never_says("not used: q.txt");
    assert!(scores(&run(&project).verdicts("AC AC WA")).ends_with(" 60/100"));
}

#[test]
fn no_listed_case_or_point_is_lost() {
    let config = "multi_pass: 0
subtasks:
  - {score: 12.5, type: sum, cases: [{input: a/q, output: a/r}, {input: b/q, output: b/r}]}
  - type: sum
    cases: [{input: 1.IN, score: 10}, {output: none, score: 67.5}, {input: 1.in, score: 10}]";
    let others = [("a/q", "1\n"), ("a/r", "1\n"), ("b/q", "2\n"), ("b/r", "3\n"), ("none", "")];
    let others = [&others[..], &[("config.yaml", config)]].concat();
    let (project, told) = import(&files(&[("1", "1\n")], &others));
    told.never_says("cannot honour");
    assert!(scores(&run(&project).verdicts("AC WA AC AC")).ends_with(" 93.5/100"));
}

#[test]
fn another_programs_settings_are_not_hydros() {
    let others = [("config.yaml", "editor: vim"), ("checker.cpp", "int main() {}")];
    let (project, told) = import(&files(&[("2024-1", "")], &others));
    told.says("no setting of Hydro or Luogu");
    let spec = project.read("problems/p.toml");
    assert!(spec.contains("checker.cpp") && !spec.contains("groups"), "{spec}");
}

#[test]
fn uojs_keys_that_are_not_read_are_named() {
    let conf = "with_implementer on\nsubmit_answer off\ntest_time_limit_1 9";
    let (_, told) = import(&files(&[("1", "")], &[("problem.conf", conf)]));
    told.says("`with_implementer`").says("limits of single tests").never_says("submit_answer");
}

#[test]
fn a_checkers_points_are_a_percentage_above_one() {
    let inputs = ["points 50\n", "points 0.2\n", "partially correct (40) x\n", "points 100\n"];
    let cases = Vec::from_iter(["1", "2", "3", "4"].into_iter().zip(inputs));
    let config = "checker_type: testlib\nchecker: {file: chk.c, lang: auto}";
    let (project, _) = import(&files(&cases, &[("config.yaml", config), ("chk.c", PUPPET)]));
    assert!(scores(&run(&project).verdicts("PC PC PC AC")).ends_with(" 52.5/100"));
}

#[test]
fn a_checker_of_testlib_becomes_a_comparison() {
    for (name, output, answer, verdict) in [
        ("wcmp", "1\n2", "1 2", "AC"),
        ("lcmp", "1\n2", "1 2", "WA"),
        ("yesno", "yes", "YES", "AC"),
        ("rcmp4", "1.00001", "1", "AC"),
        ("rcmp6", "1.00001", "1", "WA"),
    ] {
        let config = format!("checker_type: testlib\nchecker: {name}");
        let (project, told) =
            import(&[("config.yaml", &*config), ("1.in", output), ("1.out", answer)]);
        told.never_says("cannot honour");
        run(&project).verdicts(verdict);
    }
}

#[test]
fn a_score_in_the_checkers_message_is_named() {
    let config = ("config.yaml", "checker_type: testlib\nchecker: chk.cpp");
    let told = |source| import(&files(&[("1", "")], &[config, ("chk.cpp", source)])).1;
    told(r#"int main() { quitf(_ok, "score(%d) close", 7); }"#).says("honour `score(N)`");
    told(r#"int main() { quitf(_ok, "%d", score(7)); }"#).never_says("cannot honour");
}

#[test]
fn every_other_setting_is_honoured_or_named() {
    for (config, phrase) in [
        ("time: 1500\nmemory: 256m", "1.5 s"),
        ("filename: a", "a.out"),
        ("checker_type: testlib\nchecker: chk.cpp", "put testlib.h"),
        ("checker_type: kattis\nchecker: chk.cpp", "checker       chk.cpp"),
        ("multi_pass: 2", "`multi_pass`: only the first pass"),
        ("time_limit_rate: {py: 3}", "`time_limit_rate`: every language"),
        ("user_extra_files: [a.h]", "honour `user_extra_files`"),
        ("time: 1s\nshade: 1", "honour `shade`"),
        ("checker: wcmp", "`checker: wcmp`: without a `checker_type`"),
        ("checker_type: testlib\nchecker: uncmp", "the checker `uncmp`"),
        ("cases: [{input: 1.in, time: 3s}, {input: 2.in}]", "an assumed 1 s for 2; 3 s for 1"),
        ("cases: [{input: 1.in}, {input: 2.in, output: gone}]", "honour the case 2.in"),
        ("subtasks: [{id: 1, if: [1, 7]}]", "subtask-1 needs subtask-1, subtask-7"),
        ("subtasks: [{id: 1}, {id: 1}, {id: 5}]", "subtask-1, subtask-5: a subtask without"),
        ("subtasks: [{id: 2, cases: {input: 1.in}}, {cases: {input: 2.in}}]", "a second subtask-2"),
    ] {
        let others = [("Config.yaml", config), ("chk.cpp", "testlib.h")];
        let (project, told) = import(&files(&[("1", ""), ("2", "")], &others));
        told.says(phrase);
        project.judge(&["list"]).exits(0).never_says("error");
    }
}
