//! Adds to a saved problem what it lacks and a draft has. Every key and comment of the user's stays.

use std::path::PathBuf;

use toml_edit::Item;

use super::blob::Blob;
use super::draft::Draft;
use super::{identity, render};
use crate::error::Result;
use crate::workspace::{Problem, Spec, SpecEditor, case_entry, inferred};

/// These keys decide together how answers are compared, so one added would override another.
const COMPARING: [&str; 5] = ["compare", "tolerance", "checker", "checker_args", "interactor"];
/// A way of comparing that the user chose settles these keys too.
const IMPLIED: [&str; 2] = ["ignore_case", "several_answers"];

/// What a problem gains.
#[derive(Default, PartialEq)]
pub struct Gains {
    /// Each key that is added or corrected, with its value as the spec has it.
    pub settings: Vec<(&'static str, String)>,
    pub cases: usize,
    pub has_new_input: bool,
}

impl Gains {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// The changes, of which none is written yet.
pub struct Merged<'a> {
    pub gains: Gains,
    pub spec: SpecEditor,
    /// The new cases that do not go into the spec.
    pub files: Vec<(PathBuf, &'a Blob)>,
}

/// A limit that is still as in `delivered` gives way to a lower one, since the extension takes
/// Java's limits from some pages.
pub fn merge<'a>(
    draft: &'a Draft,
    problem: &Problem,
    delivered: Option<&Spec<String>>,
) -> Result<Merged<'a>> {
    let mut spec = SpecEditor::open(&problem.spec_path)?;
    let (saved, mut gains, mut files) = (spec.document(), Gains::default(), Vec::new());

    let compares = COMPARING.iter().any(|key| saved.contains_key(key));
    let is_set = |key| {
        saved.contains_key(key)
            || (compares && (COMPARING.contains(&key) || IMPLIED.contains(&key)))
    };
    let given = draft.spec.settings().into_iter().filter_map(|(key, value)| Some((key, value?)));
    let (present, new): (Vec<_>, _) = given.partition(|(key, _)| is_set(*key));
    spec.add_settings(&new)?;
    gains.settings = new;
    for (key, value) in present {
        if delivered.is_some_and(|delivered| lowers_limit(key, &draft.spec, problem, delivered)) {
            spec.set(key, value.trim_matches('"'))?;
            gains.settings.push((key, value));
        }
    }

    let takes_table = !saved.contains_key("input")
        || (!draft.is_input_provisional && inferred::is_provisional(&saved));
    if let Some(table) = draft.spec.input.as_ref().filter(|_| takes_table) {
        spec.replace_table("input", &inferred::text(table, draft.is_input_provisional))?;
        gains.has_new_input = true;
        // `[output]` uses the names of that very `[input]`.
        let takes_output = !saved.contains_key("output") && problem.checker.is_none();
        if let Some(table) = draft.spec.output.as_ref().filter(|_| takes_output) {
            spec.replace_table("output", &inferred::output_text(table))?;
        }
    }

    // TOML allows a `[[case]]` heading only if the other cases have one too.
    let takes_inline = saved.get("case").is_none_or(Item::is_array_of_tables);
    let cases = problem.cases()?;
    let takes_cases = !has_only_dialogues(draft, problem);
    let counterparts = identity::counterparts(draft, &cases);
    for (case, _) in counterparts.filter(|(_, saved)| takes_cases && saved.is_none()) {
        gains.cases += 1;
        let name = match cases.is_taken(&case.name) {
            true => cases.free_name(&case.name.replace("sample", "statement")),
            false => case.name.clone(),
        };
        if let Some((input, answer)) = render::inline(draft, case).filter(|_| takes_inline) {
            spec.append(&case_entry(&name, input, answer))?;
        } else {
            files.extend(case.answer.iter().map(|answer| (cases.file(&name, "ans"), answer)));
            files.push((cases.file(&name, "in"), &case.input));
        }
    }
    Ok(Merged { gains, spec, files })
}

/// An interactive statement's samples are no inputs for the interactor that the user has started.
pub fn has_only_dialogues(draft: &Draft, problem: &Problem) -> bool {
    draft.spec.is_interactive && draft.spec.interactor.is_none() && problem.interactor.is_some()
}

fn lowers_limit(key: &str, page: &Spec<String>, saved: &Spec, delivered: &Spec<String>) -> bool {
    fn is_lower<T: PartialOrd>(page: T, saved: T, delivered: T) -> bool {
        saved == delivered && page < saved
    }
    match key {
        "time_limit" => is_lower(page.time_limit, saved.time_limit, delivered.time_limit),
        "memory_limit" => is_lower(page.memory_limit, saved.memory_limit, delivered.memory_limit),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::time::Duration;

    use super::*;
    use crate::intake::testing::{PLAIN, folder, listing, save};
    use crate::intake::{IdOutcome, Saved, site};
    use crate::units::Size;
    use crate::workspace::Tolerance;

    fn draft(input: &str) -> Draft {
        let mut draft = Draft::default();
        draft.spec.title = Some("Nim".into());
        draft.spec.url = Some("https://codeforces.com/contest/6/problem/A".into());
        draft.spec.time_limit = Some(Duration::from_secs(1));
        draft.spec.memory_limit = Some(Size::mib(256));
        draft.set_samples(&[(input.into(), Some("2".into()))]);
        draft
    }

    /// The spec `own` once `draft` has arrived, if that was filled in.
    fn merged(draft: &Draft, own: &str) -> Option<String> {
        let root = folder(&[(&format!("problems/{}.toml", site::suggested_id(draft)), own)]);
        match save(draft, root.path(), PLAIN).unwrap() {
            Saved::Created { spec, outcome: IdOutcome::Filled(_), .. } => {
                fs::read_to_string(spec).ok()
            }
            _ => None,
        }
    }

    #[test]
    fn an_untouched_spec_becomes_what_a_new_one_would_be() {
        let (draft, empty) = (draft("1"), render::render(&Draft::default()));
        assert_eq!(merged(&draft, &empty), Some(render::render(&draft)));
    }

    #[test]
    fn what_the_user_wrote_stays() {
        let own = "# mine\r\ntime_limit = 5 # slow laptop\r\n[input]\r\nlines = ['n']";
        let root = folder(&[("problems/cf6a.toml", own), ("problems/cf6a/brute.rs", "")]);
        let saved = save(&draft(&"1\n".repeat(99)), root.path(), PLAIN).unwrap();
        let Saved::Created { spec, outcome: IdOutcome::Filled(differences), .. } = saved else {
            panic!("{saved:?}");
        };
        assert!(differences[0].to_string().contains("`time_limit` differs, and stays \"5s\""));
        let text = fs::read_to_string(spec).unwrap();
        assert!(text.ends_with(&format!("memory_limit = \"256MB\"\r\n{own}\r\n")), "{text}");
        assert_eq!(
            listing(&root.path().join("problems/cf6a")),
            "brute.rs cases cases/sample.ans cases/sample.in"
        );
    }

    #[test]
    fn the_users_way_of_comparing_is_not_overridden() {
        let mut draft = draft("1");
        draft.spec.tolerance = Tolerance::new(Some(0.5), None);
        assert!(merged(&draft, "").unwrap().contains("tolerance"));
        for own in ["compare = 'exact'", "checker = 'check.rs'"] {
            assert!(!merged(&draft, own).unwrap().contains("tolerance"), "{own}");
        }
    }

    #[test]
    fn another_title_is_another_problem_unless_the_site_gives_the_id() {
        let (mut draft, other) = (draft("1"), "title = 'Nim with a Pass'");
        assert!(merged(&draft, other).is_some());
        for url in [Some("https://example.org/1".to_owned()), None] {
            draft.spec.url = url;
            assert_eq!(merged(&draft, other), None);
            assert!(merged(&draft, "title = 'NIM'").is_some());
        }
    }

    #[test]
    fn a_problem_with_cases_or_another_address_is_left_alone() {
        for files in [
            &[("problems/cf6a.toml", "url = 'https://example.org/1'")][..],
            &[("problems/cf6a.toml", "[[case]]\ninput = '7'")],
            &[("problems/cf6a.toml", "broken =")],
            &[("problems/cf6a.toml", ""), ("problems/cf6a/cases/1.in", "")],
        ] {
            let root = folder(files);
            let saved = save(&draft("1"), root.path(), PLAIN).unwrap();
            let beside = IdOutcome::Beside("cf6a".into());
            assert!(matches!(saved, Saved::Created { outcome, .. } if outcome == beside));
            let text = fs::read_to_string(root.path().join(files[0].0));
            assert_eq!(text.unwrap(), files[0].1);
        }
    }
}
