//! Tells whether a draft is a problem that the workspace has, and which of its cases are there.

use std::collections::HashMap;

use super::blob::Blob;
use super::draft::{Draft, DraftCase};
use super::site;
use crate::statement::index_of;
use crate::text;
use crate::workspace::{Case, Cases, Content, Problem};

/// Why a saved problem is compared with a draft. The better the reason, the less proof is needed.
#[derive(Clone, Copy)]
pub enum Candidate {
    /// The problem is one of all that the workspace has.
    Any,
    /// The problem has the ID that the draft would get.
    SameId,
    /// The user named the problem.
    Named,
}

/// Addresses on known sites decide. Without them, the titles and the cases count.
pub fn is_same_problem(draft: &Draft, problem: &Problem, candidate: Candidate) -> bool {
    let (old_url, new_url) = (problem.url.as_deref(), draft.spec.url.as_deref());
    let on_site = |url: Option<&str>| Some((site::id(url?)?, site::profile(url?)));
    if let (Some(old), Some(new)) = (on_site(old_url), on_site(new_url)) {
        return old == new;
    }
    let [old, new] = [&problem.title, &draft.spec.title]
        .map(|title| title.as_ref().map(|title| title.trim().to_lowercase()));
    let titles = old.as_ref().zip(new.as_ref());
    match candidate {
        // On an unknown site one page may hold a whole contest, so the title counts too.
        Candidate::Any if old_url.and(new_url).is_some() => old_url == new_url && old == new,
        Candidate::Any if draft.cases.is_empty() => old == new && new.is_some(),
        Candidate::Any => old == new && has_all_cases(draft, problem),
        // A known site's ID names one problem. An ID made from a title may fit many.
        Candidate::SameId => {
            old_url.is_none_or(|_| old_url == new_url)
                && (on_site(new_url).is_some() || titles.is_none_or(|(old, new)| old == new))
        }
        Candidate::Named => {
            let cases = problem.cases().unwrap_or_default();
            let titles = problem.title.as_ref().zip(draft.spec.title.as_ref());
            titles.is_none_or(|(old, new)| is_same_title(old, new))
                || (cases.all.is_empty() || draft.cases.is_empty())
                || counterparts(draft, &cases).any(|(_, saved)| saved.is_some())
        }
    }
}

/// One title may lack the index: `A. Sum` is `Sum`, but neither `B. Sum` nor `A. Sum of Digits`.
fn is_same_title(one: &str, other: &str) -> bool {
    let [(one_index, one), (other_index, other)] = [one, other].map(str::trim).map(|title| {
        let index = index_of(title);
        // The index is a slice of the title, and may follow a word such as `Problem`.
        let end = index.map_or(0, |it| it.as_ptr().addr() - title.as_ptr().addr() + it.len());
        (index, title[end..].trim_start_matches([' ', '.', '-', ':', ')', '、']).to_lowercase())
    });
    one == other && one_index.zip(other_index).is_none_or(|(one, other)| one == other)
}

/// Whether the problem has every input of the draft, and every answer.
pub fn has_all_cases(draft: &Draft, problem: &Problem) -> bool {
    counterparts(draft, &problem.cases().unwrap_or_default()).all(|(case, saved)| {
        let answer = saved.and_then(|saved| saved.answer.content());
        let is_saved = |new| answer.is_some_and(|old| is_same_text(new, old));
        saved.is_some() && case.answer.as_ref().is_none_or(is_saved)
    })
}

/// Each case of the draft, with the saved case that has its input. A sample may be there under
/// any name, and a file only under its own.
pub fn counterparts<'d, 'c>(
    draft: &'d Draft,
    cases: &'c Cases,
) -> impl Iterator<Item = (&'d DraftCase, Option<&'c Case>)> {
    let by_name: HashMap<_, _> = cases.all.iter().map(|case| (&case.name, case)).collect();
    draft.cases.iter().map(move |case| {
        let others = if case.input.as_text().is_some() { &cases.all[..] } else { &[] };
        let mut candidates = by_name.get(&case.name).copied().into_iter().chain(others);
        (case, candidates.find(|saved| is_same_text(&case.input, &saved.input)))
    })
}

/// Files must have the same bytes. Copying from a page changes spacing, so a sample must only have
/// the same words.
fn is_same_text(new: &Blob, old: &Content) -> bool {
    let Some(sample) = new.as_text() else {
        return old.open().is_ok_and(|old| new.equals(old));
    };
    // Other spacing and UTF-16 do not make a text this much longer.
    let is_small = old.size().is_ok_and(|size| size.0 <= 8 * new.size() + 1024);
    let saved = is_small.then(|| text::decode(&old.read_all().ok()?, None)).flatten();
    saved.is_some_and(|saved| saved.split_whitespace().eq(sample.split_whitespace()))
}
