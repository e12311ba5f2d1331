//! Generator programs.

use super::{ONE_DIGIT, echo, for_each_number, problem, stress};
use crate::support::{Project, rust};

/// The generator prints `expression`, of `seed` and `size`. The solution is wrong from 20 on.
fn generated(expression: &str, table: &str) -> Project {
    let solution = for_each_number(r#"println!("{}", n.min(19));"#);
    let spec = format!("generator = 'gen.rs'\n{table}");
    let project = problem(&spec, &solution, Some(&echo()));
    let arguments = "[1, 2].map(|at| std::env::args().nth(at).unwrap().parse::<u64>().unwrap())";
    let body = format!("let [seed, size] = {arguments}; println!(\"{{}}\", {expression});");
    project.write("problems/p/gen.rs", rust(&body));
    project
}

#[test]
fn a_failure_shrinks_by_size_and_seed() {
    let project = generated("size + seed % 5", "");
    let outcome = stress(&project, &["--seed", "3"]).exits(1);
    outcome
        .says("problems/p/gen.rs, with seed")
        .never_says("warning");
    assert_eq!(project.read("problems/p/cases/stress-1.in"), "20\n");
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    stress(&generated("size", ""), &[])
        .exits(1)
        .says("the inputs repeat");
}

#[test]
fn a_generator_that_breaks_the_constraints_or_crashes_is_blamed() {
    let project = generated("size * 100 + seed % 2", ONE_DIGIT);
    stress(&project, &[])
        .exits(2)
        .says("the generator problems/p/gen.rs")
        .says("`1 <= n <= 9` does not hold");
    project.write("problems/p/gen.rs", rust("std::process::exit(4)"));
    stress(&project, &[])
        .exits(3)
        .says("failed: exited with code 4");
    assert!(!project.path("problems/p/cases").exists());
}
