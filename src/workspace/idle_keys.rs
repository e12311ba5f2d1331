//! Keys of a spec that other keys leave with nothing to do. Passing over one in silence could
//! hide a wrong verdict.

use super::problem::{CompareMode, Problem, Protocol};
use super::toml_file::Table;

const TOKEN_KEYS: [&str; 3] = ["tolerance", "ignore_case", "exact_integers"];

/// Takes such keys out of `problem`, and gives a warning for each.
pub fn set_aside(spec: Table, problem: &mut Problem) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut warn = |keys: &[&str], cause: &str| {
        for field in keys.iter().filter_map(|key| spec.get(key)) {
            let idle = field.key_error(format!("`{}` has no effect {cause}", field.key));
            warnings.push(idle.to_string());
        }
    };
    if problem.is_interactive {
        warn(&["input_file", "output_file"], "in an interactive problem");
        (problem.input_file, problem.output_file) = (None, None);
    }
    if problem.interactor.is_some() && problem.protocol == Protocol::Icpc {
        warn(&["checker"], "beside an ICPC interactor");
        problem.checker = None;
    }
    let comparison = problem.comparison;
    if problem.checker.is_some() || problem.is_interactive {
        let cause = match problem.checker {
            Some(_) => "where a checker decides",
            None => "where an interactor decides",
        };
        warn(&["compare"], cause);
        warn(&TOKEN_KEYS, cause);
    } else if comparison.mode == CompareMode::Icpc {
        let cause = "with compare = \"icpc\", which takes `checker_args`";
        warn(&TOKEN_KEYS, cause);
    } else {
        let cause = "without a checker or compare = \"icpc\"";
        warn(&["checker_args", "groups"], cause);
        if comparison.tolerance.is_none() {
            warn(&["exact_integers"], "without a `tolerance`");
        } else if comparison.mode != CompareMode::Tokens {
            warn(&["compare"], "beside a `tolerance`, which compares tokens");
            problem.comparison.mode = CompareMode::Tokens;
        }
    }
    warnings
}
