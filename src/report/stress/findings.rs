//! A counterexample, and a suspect, in full.

use super::growth;
use crate::check::Excerpt;
use crate::judging::{Crash, Defect};
use crate::report::crash;
use crate::report::failure::{self, section};
use crate::report::style::{DIM, HINT, WARY, paint, safe};
use crate::search::{Counterexample, Origin, Saved, Shrinking, Suspect, SuspectKind};
use crate::workspace::{Content, Problem};

/// Enough for any corner case whose size is not fixed.
const SHOWN_LINES: u64 = 20;

/// `saved` comes with the command that runs the case again.
pub fn counterexample(
    found: &Counterexample,
    saved: Option<(&Saved, String)>,
    problem: &Problem,
) -> String {
    let (verdict, message) = (found.finding.judgement.verdict, &found.finding.judgement.message);
    let name = saved.as_ref().map_or("a generated input", |it| &it.0.name);
    let mut lines = vec![failure::heading(verdict, name, message)];
    lines.extend(failed_run(found, saved, problem));
    lines.extend(doubts(found));
    lines.join("\n")
}

fn failed_run(
    found: &Counterexample,
    saved: Option<(&Saved, String)>,
    problem: &Problem,
) -> Vec<String> {
    let finding = &found.finding;
    let mut details = finding.details.clone();
    details.input_file = saved.as_ref().and_then(|it| it.0.input_file.clone());
    let mut lines = match &found.defect {
        Some(Defect::Found(crash)) => section("cause", vec![paint(HINT, defect(crash))]),
        _ => Vec::new(),
    };
    lines.extend(failure::sections(
        finding.judgement.verdict,
        &finding.judgement.message,
        &details,
    ));
    let mut add = |label, body: Option<String>| {
        lines.extend(section(label, body.into_iter().collect()));
    };
    let stopped = (found.stopped_at.as_ref()).map(|it| format!("at {}:{}", it.file, it.line));
    add("stopped", stopped.map(|it| paint(HINT, it)));
    add("growth", found.growth.as_ref().and_then(growth::sentence).map(|it| safe(&it)));
    let seed = found.hash_seed.map(|seed| format!("it fails with PYTHONHASHSEED={seed}, and not always: a set of strings has no fixed order"));
    add("chance", seed.map(|it| paint(HINT, it)));
    add("pypy", found.on_pypy.map(|it| paint(HINT, failure::on_pypy(it))));
    add("shrunk", shrinking(found));
    match (&finding.candidate.origin, &problem.generator) {
        (Origin::Call(call), Some(generator)) => {
            let (path, seed, size) = (generator.path.display(), call.seed, call.size);
            add("made by", Some(safe(&format!("{path}, with seed {seed} and size {size}"))));
        }
        (Origin::Design(design), _) => add("attack", design.attack.map(safe)),
        _ => {}
    }
    if let Some((saved, rerun)) = saved {
        let place = saved.input_file.as_ref().unwrap_or(&problem.spec_path);
        let remark = match saved {
            _ if !saved.is_new => "  (it was a case already)",
            _ if saved.is_limits_only => "  (no answer is known, so it is `limits_only`)",
            _ => "",
        };
        add("saved", Some(safe(&place.display().to_string()) + &paint(DIM, remark)));
        add("rerun", Some(safe(&rerun)));
    }
    lines
}

/// What happens on the suspect's input, in one line.
pub fn message(suspect: &Suspect) -> String {
    let said = &suspect.found.finding.judgement.message;
    match (suspect.kind, suspect.crash()) {
        (SuspectKind::Overflow, Some(crash)) => defect(crash),
        (SuspectKind::EarlierSave, _) => format!("an earlier save gives another output: {said}"),
        _ => said.clone(),
    }
}

/// The end of a message, where there is no room for a section.
pub fn bearing_doubts(suspect: &Suspect) -> String {
    match suspect.kind {
        SuspectKind::Doubt => {
            format!("; the input may be invalid: {}", suspect.found.doubts.join("; "))
        }
        _ => String::new(),
    }
}

pub fn suspect(suspect: &Suspect, problem: &Problem) -> String {
    let (found, message) = (&suspect.found, message(suspect));
    let heading = match suspect.verdict() {
        Some(verdict) => format!("{verdict} on an input that may be invalid: {message}"),
        None => message,
    };
    let mut lines = vec![format!("\n{}  {}", paint(WARY, "    ?"), paint(HINT, heading))];
    if suspect.verdict().is_some() {
        lines.extend(failed_run(found, None, problem));
    } else {
        let output = Content::from(found.finding.output.clone());
        lines.extend(input_section(&found.finding.candidate.input));
        lines.extend(text_section("output", &output));
    }
    let other =
        |label| found.finding.answer.iter().flat_map(|it| text_section(label, it)).collect();
    lines.extend(match suspect.kind {
        SuspectKind::Leak => section("hint", vec!["state probably leaks between records".into()]),
        SuspectKind::EarlierSave => other("earlier"),
        SuspectKind::Unstable => other("but also"),
        SuspectKind::Output => {
            let doubts = problem.output.iter().flat_map(|it| &it.record.doubts);
            section("[output]", doubts.map(|doubt| paint(WARY, doubt)).collect())
        }
        SuspectKind::Doubt | SuspectKind::Overflow => Vec::new(),
    });
    lines.extend(doubts(found));
    lines.join("\n") + "\n"
}

pub fn input_section(input: &Content) -> Vec<String> {
    text_section("input", input)
}

pub fn text_section(label: &str, text: &Content) -> Vec<String> {
    let excerpt = Excerpt::of(text, SHOWN_LINES).map(|it| failure::excerpt(&it, None));
    section(label, excerpt.unwrap_or_default())
}

/// The input may be one that the statement rules out.
fn doubts(found: &Counterexample) -> Vec<String> {
    let mut lines: Vec<_> = found.doubts.iter().map(|doubt| paint(WARY, doubt)).collect();
    let unlike = found.missing_trait.iter();
    lines.extend(
        unlike.map(|it| {
            paint(WARY, format_args!("every sample has `{it}`, and this input does not"))
        }),
    );
    if !found.doubts.is_empty() {
        lines.push(paint(DIM, "[input] may be wrong there, so check that this input is allowed"));
    }
    section("doubts", lines)
}

fn defect(crash: &Crash) -> String {
    crash::with_reason(&crash::kind_and_place(crash), crash)
}

fn shrinking(found: &Counterexample) -> Option<String> {
    let (first, last) = (found.first_size, found.finding.candidate.size);
    let sizes = match first == last {
        true => format!("still {last}"),
        false => format!("from {first} to {last}"),
    };
    match found.shrinking {
        Shrinking::Done => (first != last).then_some(sizes),
        Shrinking::Skipped => None,
        Shrinking::OutOfTime => Some(sizes + " when its time ran out; a smaller one may exist"),
        Shrinking::Interrupted => Some(sizes + " when it was interrupted"),
    }
}
