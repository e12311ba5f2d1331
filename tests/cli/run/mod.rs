//! `judge run`.

mod cache;
mod checkers;
mod comparing;
mod containment;
mod interactors;
mod languages;
mod limits;
mod reports;
mod specs;

use crate::support::{Outcome, Project, rust};

impl Project {
    /// Problem `p`, whose solution prints its input.
    fn echoing(spec: &str) -> Self {
        let project = Self::new();
        project.write("problems/p.toml", spec);
        project.write("solutions/p.rs", rust(r#"print!("{input}");"#));
        project
    }

    /// Problem `p`, whose solution is one of `tests/fixtures/misbehaving`. Each answer is `ok`.
    fn misbehaving(program: &str, spec: &str, inputs: &[&str]) -> Self {
        let project = Self::new();
        project.write("problems/p.toml", spec);
        project.copy(&format!("misbehaving/{program}.rs"), "solutions/p.rs");
        for (index, input) in inputs.iter().enumerate() {
            project.case("p", &(index + 1).to_string(), input, "ok\n");
        }
        project
    }

    fn run(&self) -> Outcome {
        self.judge(&["run", "p"])
    }

    fn run_json(&self) -> Outcome {
        self.judge(&["run", "p", "--json"])
    }
}
