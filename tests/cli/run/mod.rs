//! `judge run`.

mod cache;
mod checked;
mod checkers;
mod comparing;
#[cfg(target_os = "linux")]
mod containment;
mod differences;
mod hints;
mod interactors;
mod languages;
mod limits;
mod no_interactor;
mod portable;
mod profiles;
mod quick;
mod reports;
mod short;
mod specs;
mod toolchains;

use crate::support::{JUDGE, Outcome, Project, fixture, rust};

/// Returns once a sleeping program has run out of wall time under this `time_limit`. By then, a
/// program that started earlier, with a lower limit, is past its own wall limit.
fn wait_for_wall_limit(time_limit: &str) {
    let project = Project::misbehaving("sleeps", &format!("time_limit = {time_limit}"), &[""]);
    project.write("judge.toml", "[languages.c]\noverflow_flags = []");
    project.run_json().verdicts("TLE").says("wall clock");
}

impl Project {
    /// Problem `p`, whose solution prints its input.
    fn echoing(spec: &str) -> Self {
        let project = Self::new();
        project.write("problems/p.toml", spec);
        let echo =
            "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) >= 0;) putchar(c); }";
        project.write("solutions/p.c", echo);
        // A wrong answer then costs no checked build.
        project.write("judge.toml", "[languages.c]\noverflow_flags = []");
        project
    }

    /// The same in Rust, which takes several times as long to build.
    fn echoing_in_rust() -> Self {
        let project = Self::new();
        project.write("problems/p.toml", "");
        project.write("solutions/p.rs", rust(r#"print!("{input}");"#));
        project
    }

    /// Problem `p`, whose solution is one of `tests/fixtures/misbehaving`. Each answer is `ok`.
    fn misbehaving(program: &str, spec: &str, inputs: &[&str]) -> Self {
        let project = Self::new();
        project.write("problems/p.toml", spec);
        let is_c = fixture(&format!("misbehaving/{program}.c")).exists();
        let extension = if is_c { "c" } else { "rs" };
        project.copy(
            &format!("misbehaving/{program}.{extension}"),
            &format!("solutions/p.{extension}"),
        );
        for (index, input) in inputs.iter().enumerate() {
            project.case("p", &(index + 1).to_string(), input, "ok\n");
        }
        project
    }

    /// Runs in a shell that has done `setup`.
    fn run_after(&self, setup: &str, flag: &str) -> Outcome {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$0\" run p {flag}"), JUDGE]);
        shell.current_dir(&self.root).output().unwrap().into()
    }

    fn run_json(&self) -> Outcome {
        self.judge(&["run", "p", "--json"])
    }
}
