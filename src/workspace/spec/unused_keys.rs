//! Keys of a spec that have no effect because of other keys. Ignoring one without a warning could
//! hide a wrong verdict.

use super::model::Spec;
use crate::check::CompareMode;
use crate::check::protocol::Protocol;
use crate::workspace::toml_file::Table;

const TOKEN_KEYS: [&str; 3] = ["tolerance", "ignore_case", "exact_integers"];

/// Takes such keys out of `spec`, and gives a warning for each.
pub fn drop_unused_keys(table: Table, spec: &mut Spec, mode: &mut CompareMode) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut warn = |keys: &[&str], cause: &str| {
        for field in keys.iter().filter_map(|key| table.get(key)) {
            let unused = field.key_error(format!("`{}` has no effect {cause}", field.key));
            warnings.push(unused.to_string());
        }
    };
    if spec.is_interactive {
        warn(&["input_file", "output_file", "output"], "in an interactive problem");
        (spec.input_file, spec.output_file, spec.output) = (None, None, None);
    }
    if spec.checker.is_none() {
        warn(&["checker_needs_answer"], "without a `checker`");
    }
    if spec.protocol != Protocol::Testlib || spec.objective.is_some() {
        warn(&["checker_points"], "beside an `objective`, or with a `protocol` other than testlib");
    }
    if spec.validators.is_empty() {
        warn(&["validator_args"], "without a `validator`");
    }
    if spec.interactor.is_some() && spec.protocol == Protocol::Icpc {
        warn(&["checker"], "beside an ICPC interactor");
        spec.checker = None;
    }
    if spec.checker.is_some() || spec.is_interactive {
        let cause = match spec.checker {
            Some(_) => "where a checker decides",
            None => "where an interactor decides",
        };
        warn(&["compare"], cause);
        warn(&TOKEN_KEYS, cause);
    } else if *mode == CompareMode::Icpc {
        let cause = "with compare = \"icpc\", which takes `checker_args`";
        warn(&TOKEN_KEYS, cause);
    } else {
        let cause = "without a checker or compare = \"icpc\"";
        warn(&["checker_args"], cause);
        if spec.groups.values().any(|group| group.checker_args.is_some()) {
            warn(&["groups"], cause);
        }
        if spec.tolerance.is_none() {
            warn(&["exact_integers"], "without a `tolerance`");
        } else if !matches!(mode, CompareMode::Tokens | CompareMode::TokenLines) {
            warn(&["compare"], "beside a `tolerance`, which compares tokens");
            *mode = CompareMode::Tokens;
        }
    }
    warnings
}
