//! One failed case in full.

use std::path::Path;

use super::style::{BOLD, DIM, HINT, INDENT, badge, paint, safe};
use super::{crash, diff, side_by_side};
use crate::check::{Excerpt, NearMiss};
use crate::exec::Speaker;
use crate::judging::{
    CaseReport, Defect, Dialogue, FailingRecord, FailureDetails, FileUse, OnPypy, RecordSearch,
};
use crate::text;
use crate::text::and_more;
use crate::units::show_time;
use crate::verdict::Verdict;

const LABEL_WIDTH: usize = 10;
const LINE_LENGTH: usize = 100;
const STDERR_LINES: usize = 10;
const WARNINGS: usize = 5;
const BACKTRACE_LINES: usize = 40;

pub fn heading(verdict: Verdict, name: &str, message: &str) -> String {
    let (name, message) = (paint(BOLD, name), safe(message));
    format!("\n{}  {name}: {message}", badge(verdict))
}

pub fn render(case: &CaseReport, details: &FailureDetails, rerun: &str) -> String {
    let mut lines = vec![heading(case.verdict, &case.name, &case.message)];
    lines.extend(sections(case.verdict, &case.message, details));
    lines.extend(section("rerun", vec![safe(rerun)]));
    lines.join("\n")
}

/// As [`render`], without what only serves another command.
pub fn render_briefly(case: &CaseReport, details: &FailureDetails) -> String {
    let details = FailureDetails { output_file: None, ..details.clone() };
    let heading = heading(case.verdict, &case.name, &case.message);
    [vec![heading], sections(case.verdict, &case.message, &details)].concat().join("\n")
}

/// Input, output, stderr and whatever else is known. `message` has been shown already.
pub fn sections(verdict: Verdict, message: &str, details: &FailureDetails) -> Vec<String> {
    let record = match &details.record {
        Some(RecordSearch::Found(record)) => Some(&**record),
        _ => None,
    };
    let file = details.input_file.as_deref();
    let mut lines = Vec::new();

    if let Some(view) = &details.side_by_side {
        for (label, body) in side_by_side::render(view) {
            lines.extend(section(&label, body));
        }
        lines.extend(section("stderr", tail(&details.stderr)));
        return lines;
    }
    let mut add =
        |label, body: Option<Vec<String>>| lines.extend(section(label, body.unwrap_or_default()));
    add("record", (details.record.as_ref()).map(|search| vec![record_line(search, file)]));
    let (input, answer, output) = match record {
        Some(record) => parts(record, details),
        None => (&details.input, details.answer.as_ref(), details.output.as_ref()),
    };
    add("input", Some(excerpt(input, file.filter(|_| record.is_none()))));
    add("diff", details.diff.as_ref().map(diff::render));
    add("expected", answer.map(|answer| excerpt(answer, None)));
    let was_compared = answer.is_some() || verdict == Verdict::NoAnswer;
    let output = output.filter(|output| was_compared || !output.lines.is_empty());
    add("output", output.map(|output| excerpt(output, None)));
    add("dialogue", (details.dialogue.as_ref()).map(|it| dialogue(it, LINE_LENGTH)));
    add("jury", (!message.contains(&details.remarks)).then(|| tail(&details.remarks)));
    add("stderr", Some(tail(&details.stderr)));
    let has_output =
        (details.output.as_ref()).is_some_and(|it| !it.lines.is_empty()) || details.diff.is_some();
    let kept = details.output_file.as_ref().filter(|_| has_output);
    add(
        "saved",
        kept.map(|path| vec![safe(&path.display().to_string()) + &paint(DIM, "  (the output)")]),
    );
    add(
        "hint",
        (setting_hint(details).or(hint(verdict, details).map(str::to_owned)))
            .map(|hint| vec![paint(HINT, safe(&hint))]),
    );
    lines
}

/// `7 of 30, at line 8 of x.in`.
fn record_line(search: &RecordSearch, file: Option<&Path>) -> String {
    let RecordSearch::Found(record) = search else {
        return paint(DIM, "unknown: gave up looking for it, as that takes too long");
    };
    let lines = match (record.lines.start(), record.lines.end()) {
        (first, last) if first == last => format!("line {first}"),
        (first, last) => format!("lines {first}-{last}"),
    };
    let file = file.map_or("the input".into(), |path| path.display().to_string());
    let place = paint(DIM, format_args!("  ({lines} of {file})"));
    format!("{} of {}{place}", paint(BOLD, record.number), record.count)
}

/// The record's input, answer and output, without what the diff shows anyway.
fn parts<'a>(
    record: &'a FailingRecord,
    details: &FailureDetails,
) -> (&'a Excerpt, Option<&'a Excerpt>, Option<&'a Excerpt>) {
    let (expected, actual) = (record.expected.as_ref(), record.actual.as_ref());
    let is_one_line = |part: &Excerpt| part.lines.len() == 1;
    match details.diff.is_some() && expected.into_iter().chain(actual).all(is_one_line) {
        true => (&record.input, None, None),
        false => (&record.input, expected, actual),
    }
}

/// A defect is shown after the summary, so the line names its case.
pub fn defect(case: &str, defect: &Defect) -> String {
    let Defect::Found(crash) = defect else {
        let note = format!("gave up checking {case} for overflow, as that takes too long");
        return format!("{INDENT}{}", paint(DIM, safe(&note)));
    };
    let finding = paint(HINT, crash::kind_and_place(crash));
    let rest = safe(&crash::with_reason(&format!(" in case {case}"), crash));
    format!("{INDENT}{finding}{rest}")
}

pub fn on_pypy(outcome: OnPypy) -> String {
    match outcome {
        OnPypy::Passes(time) => format!(
            "on PyPy it passes in {}, so submit it as PyPy; with `#!/usr/bin/env pypy3` as its first line, it is judged so here",
            show_time(time)
        ),
        OnPypy::NotInstalled => {
            "PyPy may be fast enough; install pypy3, and `judge` tries it".into()
        }
    }
}

/// What a case that passed wrote to stderr.
pub fn passing_stderr(case: &CaseReport) -> Option<String> {
    let lines = section("stderr", last_lines(&case.stderr, BACKTRACE_LINES));
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// The compiler's warnings, after the failures that they may explain.
pub fn warnings(warnings: &[String]) -> Option<String> {
    let shown = warnings.iter().take(WARNINGS);
    let mut lines: Vec<_> = shown.map(|it| safe(&text::clip(it, 2 * LINE_LENGTH))).collect();
    lines.extend(and_more(warnings.len(), WARNINGS).map(|more| paint(DIM, format!("… {more}"))));
    (!lines.is_empty()).then(|| section("warning", lines).join("\n"))
}

/// For a failure that a key in the spec, or the shape of the submission, may explain.
fn setting_hint(details: &FailureDetails) -> Option<String> {
    let near_miss = details.diff.as_ref().and_then(|diff| diff.near_miss);
    Some(match (&details.file_use, near_miss) {
        (Some(FileUse::Module(name)), _) => format!(
            "a submission is one file, so the judge has no `{name}`; copy what you need into it"
        ),
        (Some(FileUse::UnderLocal(name)), _) => format!(
            "--debug defines LOCAL, and the solution then opens {name}; \
             guard that with #ifndef ONLINE_JUDGE"
        ),
        (Some(FileUse::Streams { input, output }), _) => {
            let keys = [("input_file", input), ("output_file", output)];
            let keys =
                keys.map(|(key, name)| name.as_ref().map(|name| format!("{key} = \"{name}\"")));
            let keys = keys.into_iter().flatten().collect::<Vec<_>>().join(" and ");
            format!(
                "it opens a file; use stdin and stdout or, if the judge uses files, \
                 put {keys} in the spec"
            )
        }
        (Some(FileUse::Unread(name)), _) => {
            format!("this problem's input is in the file {name}, and not on stdin; open that file")
        }
        (None, Some(NearMiss::PrintedDouble)) => String::from(
            "a `double` was printed, which loses digits; \
             use an integer type, or print it in fixed notation",
        ),
        (None, Some(NearMiss::LetterCase)) => String::from(
            "only upper and lower case differ; \
             if the judge allows that, put ignore_case = true in the spec",
        ),
        (None, Some(NearMiss::Rounding(exponent))) => format!(
            "the numbers are very close; \
             if the judge allows an error, put tolerance = 1e{exponent} in the spec"
        ),
        (None, None) if details.has_windows_format => String::from(
            "`%I64d` works only on Windows, and garbles the number here; `%lld` works everywhere",
        ),
        (None, None) => return None,
    })
}

fn hint(verdict: Verdict, details: &FailureDetails) -> Option<&'static str> {
    if let Some(RecordSearch::Found(record)) = &details.record {
        return match verdict {
            Verdict::RuntimeError if record.passes_alone => {
                Some("this record does not crash alone, so state probably leaks between records")
            }
            _ if record.passes_alone => {
                Some("this record passes alone, so state probably leaks between records")
            }
            _ if !record.is_certain => Some(
                "the output goes wrong here, but an earlier record may have printed too little",
            ),
            _ => None,
        };
    }
    match verdict {
        _ if details.is_sample_dialogue => Some(
            "this looks like a statement's dialogue, not the interactor's input; `judge remove` removes it",
        ),
        Verdict::PresentationError if details.diff.is_some() => {
            Some("the tokens are right; only spaces or line breaks differ")
        }
        Verdict::NoAnswer if details.dialogue.is_none() && details.judgement.caveat.is_none() => {
            Some(
                "give the case an answer: `output` in the spec, NAME.ans beside NAME.in, or `judge add`",
            )
        }
        _ => None,
    }
}

/// `body` beside its label. An empty body gives no lines.
pub fn section(label: &str, body: Vec<String>) -> Vec<String> {
    let line = |(index, line)| {
        let label = if index == 0 { label } else { "" };
        format!("{INDENT}{}{line}", paint(DIM, format_args!("{label:LABEL_WIDTH$}")))
    };
    body.into_iter().enumerate().map(line).collect()
}

pub fn excerpt(excerpt: &Excerpt, whole: Option<&Path>) -> Vec<String> {
    let shown = excerpt.lines.iter().map(|line| text::visible(&line.bytes));
    let mut is_cut = excerpt.has_more_lines;
    let clip = |line: String| {
        let clipped = text::clip(&line, LINE_LENGTH);
        is_cut |= clipped != line;
        clipped
    };
    let mut lines: Vec<_> = shown.map(clip).collect();
    if is_cut {
        let place = whole.map(|path| format!(", in {}", path.display())).unwrap_or_default();
        lines.push(paint(DIM, format_args!("… {} in all{place}", excerpt.size)));
    } else if lines.is_empty() {
        lines.push(paint(DIM, "(empty)"));
    }
    lines
}

fn tail(text: &str) -> Vec<String> {
    let has_backtrace = text.contains("stack backtrace:") || text.contains("    #");
    last_lines(text, if has_backtrace { BACKTRACE_LINES } else { STDERR_LINES })
}

fn last_lines(text: &str, most: usize) -> Vec<String> {
    let is_noise = |line: &&str| line.starts_with("note: run with `RUST_BACKTRACE");
    let lines: Vec<_> = text.trim_matches('\n').lines().filter(|line| !is_noise(line)).collect();
    let start = lines.len().saturating_sub(most);
    let shown = lines[start..].iter().map(|line| safe(&text::clip(line, 2 * LINE_LENGTH)));
    (start > 0).then(|| paint(DIM, "…")).into_iter().chain(shown).collect()
}

pub fn dialogue(dialogue: &Dialogue, line_length: usize) -> Vec<String> {
    let line = |(speaker, bytes): &(Speaker, Vec<u8>)| {
        let speaker = match speaker {
            Speaker::Solution => "solution   >",
            Speaker::Interactor => "interactor <",
        };
        format!("{} {}", paint(DIM, speaker), text::clip(&text::visible(bytes), line_length))
    };
    let earlier = text::count(dialogue.earlier, "earlier line");
    let earlier = (dialogue.earlier > 0).then(|| paint(DIM, format_args!("… {earlier}")));
    let mut lines: Vec<_> = (earlier.into_iter().chain(dialogue.lines.iter().map(line))).collect();
    if lines.is_empty() {
        lines.push(paint(DIM, "(neither said anything)"));
    }
    if !dialogue.is_reproduced {
        lines.push(paint(DIM, "(recorded in a second run, which ended differently)"));
    }
    lines
}
