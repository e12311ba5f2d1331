//! How far a search got that found nothing.

use std::collections::BTreeSet;

use super::numbers::{amount, decimal, many};
use crate::format;
use crate::judging::{RecordView, SideBySide};
use crate::report::failure::section;
use crate::report::side_by_side;
use crate::report::style::{BOLD, DIM, INDENT, PLAIN, WARY, badge, pad, paint, safe};
use crate::search::{Culprit, Reached, Report, Skipped, SuspectKind, Tally};
use crate::units::show_time;
use crate::verdict::Verdict;
use crate::workspace::Problem;

const NOT_COMPARED: &str = "no output was compared";

/// A search is an AC only if outputs were compared up to every bound, and nothing casts a doubt.
pub fn is_accepted(report: &Report) -> bool {
    gaps(report, NOT_COMPARED).is_empty() && !report.is_interrupted
}

pub fn headline(report: &Report, problem: &Problem) -> String {
    let label = if is_accepted(report) { badge(Verdict::Accepted) } else { paint(WARY, "    ?") };
    format!("{label}  {}", summary(report, problem))
}

/// The headline without its label.
pub fn summary(report: &Report, problem: &Problem) -> String {
    let tally = &report.tally;
    let outcome = match tally {
        _ if report.is_interrupted => "interrupted; nothing failed among",
        _ if report.suspects.iter().any(|it| it.verdict().is_some()) => "no sure failure among",
        _ if tally.compared == 0 => "no crash or broken limit among",
        _ => "nothing failed among",
    };
    let gaps = gaps(report, NOT_COMPARED);
    let (id, time) = (paint(BOLD, &problem.id), show_time(report.time));
    let but = match gaps.is_empty() {
        true => String::new(),
        false => format!(", but {}", paint(WARY, gaps.join(", and "))),
    };
    format!("{id}: {outcome} {} in {time}{but}", amount(tally))
}

/// What keeps a search from being an AC. `uncompared` says that no output was judged.
pub fn gaps(report: &Report, uncompared: &str) -> Vec<String> {
    let tally = &report.tally;
    let verdicts: BTreeSet<_> = report.suspects.iter().filter_map(|it| it.verdict()).collect();
    let verdicts = Vec::from_iter(verdicts.iter().map(|it| it.name())).join(" and ");
    let mut gaps = Vec::new();
    if !verdicts.is_empty() {
        gaps.push(format!("it gets {verdicts} on inputs that may be invalid"));
    } else if tally.set_aside > 0 && report.suspects.is_empty() {
        // With a suspect, the count includes that suspect's repeats.
        gaps.push(format!(
            "it failed on {} like one that you dismissed",
            many(tally.set_aside, "input")
        ));
    }
    let checks = report.suspects.iter().filter(|it| it.verdict().is_none());
    gaps.extend(checks.map(|suspect| match (suspect.kind, suspect.crash()) {
        (SuspectKind::Output, _) => "an output breaks [output]".into(),
        (SuspectKind::EarlierSave, _) => "an earlier save gives another output".into(),
        (SuspectKind::Unstable, _) => "an output is not always the same".into(),
        (_, Some(crash)) => format!("a checked build reports {}", crash.kind.name()),
        (_, None) => "an answer changes when its record runs alone".into(),
    }));
    if report.is_checked_build_blocked && report.suspects.is_empty() {
        gaps.push(
            "the checked build stops at an overflow that you dismissed, which may hide others"
                .into(),
        );
    }
    gaps.extend(gaps_of_tally(tally, uncompared));
    gaps
}

pub fn gaps_of_tally(tally: &Tally, uncompared: &str) -> Vec<String> {
    let mut gaps = Vec::new();
    if tally.other_outputs > 0 {
        gaps.push(format!(
            "{} not the reference's, and may be right too",
            match tally.other_outputs {
                1 => "1 output is".into(),
                count => format!("{} are", many(count, "output")),
            }
        ));
    } else if tally.compared == 0 {
        gaps.push(uncompared.into());
    }
    if let Some(short) = tally.short_of_bounds().filter(|_| tally.runs > 0) {
        let extent = |value: Option<i128>| {
            let [value, bound] =
                [value.unwrap_or(0), short.bound].map(|it| decimal(it, short.decimals));
            format!("{} = {value} of {bound}", short.name)
        };
        if !short.is_at_bound(short.ran) {
            gaps.push(format!("inputs reached only {}", extent(short.ran)));
        } else if tally.compared > 0 {
            let extent = extent(short.compared);
            gaps.push(format!("outputs were compared only up to {extent}"));
        }
    }
    let is_failure = |it: &&Skipped| it.smallest.culprit != Culprit::Validator;
    if let Some(skipped) = tally.skipped.iter().find(is_failure) {
        let (who, inputs) = (who(skipped), many(skipped.count, "other input"));
        gaps.push(format!("{who} failed on {inputs}"));
    }
    if is_nearly_all_rejected(tally) {
        gaps.push("the validator rejected nearly all inputs".into());
    }
    gaps
}

pub fn is_nearly_all_rejected(tally: &Tally) -> bool {
    (tally.skipped_by(Culprit::Validator)).is_some_and(|it| it.count >= 9 * tally.runs)
}

fn who(skipped: &Skipped) -> &'static str {
    match skipped.smallest.culprit {
        Culprit::Validator => "the validator",
        Culprit::Reference => "the reference",
        Culprit::Jury => "the checker or interactor",
        Culprit::Generator => "the generator",
    }
}

pub fn details(tally: &Tally, problem: &Problem) -> Vec<String> {
    let mut lines = section("reached", table(tally));
    let extent = |count, size| format!("{} of up to {size}", many(count, "input"));
    let compared = (tally.compared > 0).then(|| extent(tally.compared, tally.largest_compared));
    lines.extend(section("compared", compared.into_iter().collect()));
    let alone = (tally.runs > tally.compared).then(|| {
        let remark = paint(DIM, "  (only the limits were checked)");
        extent(tally.runs - tally.compared, tally.largest_run) + &remark
    });
    lines.extend(section("alone", alone.into_iter().collect()));
    lines.extend(skipped(tally));
    let other = tally.smallest_other.as_ref();
    if let Some(Ok(record)) =
        other.map(|[input, output, answer]| RecordView::new(1, [input, output], Some(answer)))
    {
        let view = SideBySide { records: vec![record], count: 1, unseen: 0, whole_answer: None };
        lines.extend(section("differs", vec![paint(DIM, "the smallest, to check by eye")]));
        lines.extend(
            side_by_side::render(&view).into_iter().flat_map(|(label, body)| section(&label, body)),
        );
    }
    let of = |limit: String| paint(DIM, format_args!(" / {limit}"));
    let (time, memory) = (show_time(tally.slowest), tally.most_memory);
    let limits = [show_time(problem.time_limit), problem.memory_limit.to_string()].map(of);
    let most = (tally.runs > 0).then(|| format!("{time}{}   {memory}{}", limits[0], limits[1]));
    lines.extend(section("slowest", most.into_iter().collect()));
    if tally.is_capped {
        lines.extend(section("capped", vec![safe(format::CAP)]));
    }
    if tally.is_exhaustive {
        lines.push(format!("{INDENT}that is every input that the format allows"));
    }
    lines
}

pub fn skipped(tally: &Tally) -> Vec<String> {
    let line = |skipped: &Skipped| {
        let verb = match skipped.smallest.culprit {
            Culprit::Validator => "rejects",
            _ => "fails on",
        };
        format!("{} that {} {verb}", many(skipped.count, "input"), who(skipped))
    };
    let set_aside = (tally.set_aside > 0).then(|| {
        format!(
            "{} with the failure of a suspect, or of an input that you dismissed",
            many(tally.set_aside, "input")
        )
    });
    section("skipped", tally.skipped.iter().map(line).chain(set_aside).collect())
}

/// For each name: the greatest value that was compared, that was run, and that is allowed.
fn table(tally: &Tally) -> Vec<String> {
    if tally.reached.is_empty() {
        return Vec::new();
    }
    let row = |it: &Reached| {
        let cell = |value: Option<i128>| {
            let text = value.map_or("none".into(), |value| decimal(value, it.decimals));
            let is_enough = it.is_at_bound(value) || tally.is_exhaustive;
            (text, if is_enough { PLAIN } else { WARY })
        };
        [(it.name.clone(), BOLD), cell(it.compared), cell(it.ran), cell(Some(it.bound))]
    };
    let heading = ["", "compared", "ran", "bound"].map(|text| (text.to_owned(), DIM));
    let rows: Vec<_> = [heading].into_iter().chain(tally.reached.iter().map(row)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].0.len()).max().unwrap_or(0);
    let line = |row: &[(String, anstyle::Style); 4]| {
        let cells = row.iter().enumerate().map(|(column, (text, style))| match column {
            0 => paint(*style, pad(text, width(0))),
            _ => paint(*style, format_args!("{text:>0$}", width(column))),
        });
        cells.collect::<Vec<_>>().join("  ")
    };
    rows.iter().map(line).collect()
}
