//! Filling in a problem that was started by hand, and has no cases yet.

use std::fs;
use std::path::Path;

use toml_edit::{DocumentMut, Item};

use super::spec::{self, LARGEST_SPEC, NO_MEMORY_LIMIT, NO_TIME_LIMIT};
use super::{Draft, site};
use crate::files;

const BOM: &str = "\u{feff}";
/// These decide together how answers are compared, so one added would override another.
const COMPARING: [&str; 5] = [
    "compare",
    "tolerance",
    "checker",
    "checker_args",
    "interactor",
];

/// The spec at `path` with what `draft` adds to it, unless it has cases or is another problem's.
/// Every key and comment of the user's stays.
pub(super) fn filled_spec(draft: &Draft, path: &Path) -> Option<String> {
    let text = String::from_utf8(files::read(path, LARGEST_SPEC).ok()?).ok()?;
    let cases = path.with_extension("").join("cases");
    let has_no_files = match fs::read_dir(&cases) {
        Ok(mut entries) => entries.next().is_none() && !cases.is_symlink(),
        Err(_) => cases.symlink_metadata().is_err(),
    };
    // A package's programs and tables could collide with the user's.
    let is_plain = draft.helpers.is_empty() && draft.group_args.is_empty();
    let has_news = !draft.cases.is_empty() || draft.url.is_some();
    (has_no_files && is_plain && has_news).then(|| merged(draft, &text))?
}

fn merged(draft: &Draft, text: &str) -> Option<String> {
    let mut own = text.trim_start_matches(BOM).replace("\r\n", "\n");
    let saved: DocumentMut = own.parse().ok()?;
    if saved.contains_key("case") || is_other_problem(draft, &saved) {
        return None;
    }
    let compares = COMPARING.iter().any(|key| saved.contains_key(key));
    if !own.is_empty() && !own.ends_with('\n') {
        own.push('\n');
    }
    let mut lines: Vec<_> = own.split_inclusive('\n').collect();
    let settings = spec::settings(draft);
    // Only the top of a file is sure to be outside every table.
    let mut top = String::new();
    for setting in settings.split_inclusive('\n') {
        let (key, _) = setting.split_once(" = ")?;
        if key.starts_with('#') || saved.contains_key(key) || (compares && COMPARING.contains(&key))
        {
            continue;
        }
        let mut above_tables = lines.iter_mut().take_while(|line| !line.starts_with('['));
        let is_blank_form =
            |line: &str| [NO_TIME_LIMIT, NO_MEMORY_LIMIT].contains(&line) && line.contains(key);
        match above_tables.find(|line| is_blank_form(line)) {
            Some(line) => *line = setting,
            None => top.push_str(setting),
        }
    }
    let sections = [top + &lines.concat()]
        .into_iter()
        .chain(spec::inline_cases(draft));
    let merged = Vec::from_iter(sections).join("\n");
    merged.parse::<DocumentMut>().ok()?;
    let bom = if text.starts_with(BOM) { BOM } else { "" };
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Some(bom.to_owned() + &merged.replace('\n', line_end))
}

fn is_other_problem(draft: &Draft, saved: &DocumentMut) -> bool {
    let field = |key| saved.get(key).and_then(Item::as_str);
    let url = draft.url.as_deref();
    let has_other_url = field("url")
        .is_some_and(|old| url.is_none_or(|new| old != new && !site::same_problem(old, new)));
    let has_other_title = (field("title").zip(draft.title.as_deref()))
        .is_some_and(|(old, new)| old.trim().to_lowercase() != new.trim().to_lowercase());
    // A known site's ID names one problem. An ID made from a title may fit many.
    has_other_url || (has_other_title && url.and_then(site::id).is_none())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::intake::draft::Comparison;
    use crate::intake::testing::{PLAIN, folder, listing};
    use crate::intake::{Placing, Saved, save};
    use crate::units::Size;

    fn draft(input: &str) -> Draft {
        let mut draft = Draft {
            title: Some("Nim".into()),
            url: Some("https://codeforces.com/contest/6/problem/A".into()),
            time_limit: Some(Duration::from_secs(1)),
            memory_limit: Some(Size::mib(256)),
            ..Draft::default()
        };
        draft.set_samples(&[(input.into(), Some("2".into()))]);
        draft
    }

    #[test]
    fn an_untouched_spec_becomes_what_a_new_one_would_be() {
        let (draft, empty) = (draft("1"), spec::render(&Draft::default()));
        assert_eq!(merged(&draft, &empty), Some(spec::render(&draft)));
    }

    #[test]
    fn what_the_user_wrote_stays() {
        let own = "# mine\r\ntime_limit = 5 # slow laptop\r\n[input]\r\nlines = ['n']";
        let root = folder(&[("problems/cf6a.toml", own), ("problems/cf6a/brute.rs", "")]);
        let saved = save(&draft(&"1\n".repeat(99)), root.path(), PLAIN).unwrap();
        let Saved::Created {
            spec,
            placing: Placing::Filled(differences),
            ..
        } = saved
        else {
            panic!("{saved:?}");
        };
        assert!(
            differences[0]
                .to_string()
                .contains("`time_limit` differs, and stays 5")
        );
        let text = fs::read_to_string(spec).unwrap();
        assert!(
            text.ends_with(&format!("memory_limit = \"256MB\"\r\n{own}\r\n")),
            "{text}"
        );
        assert_eq!(
            listing(&root.path().join("problems/cf6a")),
            "brute.rs cases cases/sample.ans cases/sample.in"
        );
    }

    #[test]
    fn the_users_way_of_comparing_is_not_overridden() {
        let mut draft = draft("1");
        draft.comparison = Some(Comparison::Tolerance {
            absolute: Some(0.5),
            relative: None,
        });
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
            draft.url = url;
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
            let beside = Placing::Beside("cf6a".into());
            assert!(matches!(saved, Saved::Created { placing, .. } if placing == beside));
            let text = fs::read_to_string(root.path().join(files[0].0));
            assert_eq!(text.unwrap(), files[0].1);
        }
    }
}
