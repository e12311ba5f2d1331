use super::imports::{FLAT, score_of};
use super::{PUPPET, files, import, run, scores};

#[test]
fn luogus_scores_are_kept() {
    let score = |scores: [u32; 4]| {
        let case = |(number, score)| {
            format!("a{number}.in: {{score: {score}, subtaskId: {}}}\n", (number + 1) / 2)
        };
        let config: String = (1..).zip(scores).map(case).collect();
        score_of(&FLAT, "out", &[("config.yml", &config)])
    };
    assert_eq!(score([10, 10, 40, 40]), "subtask-1 20/20 AC, subtask-2 40/80 WA, 60/100");
    assert_eq!(score([30, 30, 70, 70]), "subtask-1 30/30 AC, subtask-2 0/70 WA, 30/100");
    assert!(score([10, 10, 30, 50]).ends_with(" 70/100"));
}

#[test]
fn a_checkers_share_counts_without_any_settings() {
    let cases = [("1", "1\n"), ("2", "points 0.5\n")];
    let (project, _) = import(&files(&cases, &[("checker.cpp", PUPPET)]));
    assert_eq!(scores(&run(&project).verdicts("AC PC")), "subtask-0 75/100 PC, 75/100");

    let (project, _) = import(&files(&cases, &[("checker.cpp", "int main() {} // n points")]));
    assert!(!project.read("problems/p.toml").contains("groups"));
}

#[test]
fn a_limit_for_one_case_is_named() {
    let config = "a1.in: {timeLimit: 500}\na1.out: {memoryLimit: 262144}\na9.in: {score: 5}";
    let (project, told) = import(&files(&[("a1", ""), ("a2", "")], &[("config.yml", config)]));
    told.says("time limits that differ by case (an assumed 1 s for a2; 500 ms for a1)")
        .says("256 MB for a1")
        .says("the settings of a9.in");
    let spec = project.read("problems/p.toml");
    assert!(spec.contains("time_limit = \"1s\"\nmemory_limit = \"256MB\""), "{spec}");

    let (_, told) = import(&files(&[("a1", "")], &[("config.yml", "A1.IN: {timeLimit: 500}")]));
    told.says("500 ms").never_says("cannot honour");
}

#[test]
fn an_interactor_is_taken_and_a_grader_is_named() {
    let told = |grader| {
        let programs =
            [("checker.cpp", "registerInteraction(n, v);"), ("interactive_lib.cpp", grader)];
        import(&files(&[("1", "")], &programs)).1
    };
    told("").says("interactor    checker.cpp").never_says("interactive_lib");
    told("int ask(int x) {}").says("cannot honour the grader interactive_lib.cpp");

    let pasted = "void registerInteraction(int n) {} // registerInteraction()\nint main() {}";
    import(&files(&[("1", "")], &[("checker.cpp", pasted)])).1.never_says("interactor");
}

#[test]
fn each_of_many_cases_is_worth_something() {
    let names = Vec::from_iter((1..=125).map(|it| it.to_string()));
    let cases =
        Vec::from_iter(names.iter().map(|it| (&**it, if it == "1" { "0\n" } else { "1\n" })));
    let (project, _) = import(&files(&cases, &[("checker.cpp", PUPPET)]));
    assert!(scores(&run(&project)).ends_with(" 99.2/100"));
}
