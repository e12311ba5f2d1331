//! A problem that was brought in: what was taken, what was not, and where it is now.

use std::path::Path;

use crate::intake::{
    DerivedLimit, Difference, Draft, IdOutcome, Item, Note, Saved, SolutionFile, Supplement,
    TimingEvent,
};
use crate::report::Commands;
use crate::report::style::{BOLD, DIM, GOOD, HINT, INDENT, paint, safe, tag};
use crate::report::terminal::{self, say};
use crate::text::{clip, count};
use crate::units::show_time;
use crate::workspace::inferred;

const LABEL_WIDTH: usize = 14;
const LONGEST_TITLE: usize = 80;

fn row(label: impl std::fmt::Display, painted: &str) {
    let label = paint(DIM, format_args!("{label:LABEL_WIDTH$}"));
    say(format!("{INDENT}{label}{painted}"));
}

fn path_row(label: &str, path: &Path, remark: &str) {
    let path = safe(&path.display().to_string());
    row(label, &(path + &paint(DIM, remark)));
}

pub(super) fn heading(id: &str, draft: &Draft) -> String {
    let title = draft.spec.title.as_deref().map(|title| title.replace('\n', " "));
    let title = title.map(|title| format!("  {}", safe(&clip(&title, LONGEST_TITLE))));
    let (tag, id) = (tag(GOOD, "new"), paint(BOLD, id));
    format!("{tag}  {id}{}", title.unwrap_or_default())
}

/// `suffix` ends the first line.
pub(super) fn already_there(
    id: &str,
    cases_differ: bool,
    differences: &[Difference],
    suffix: &str,
) {
    let (tag, name) = (paint(HINT, " same"), paint(BOLD, id));
    say(format!("{tag}  {name} is here already; nothing was changed{suffix}"));
    if cases_differ {
        terminal::warning(format!(
            "{id}: these cases differ from the saved ones, and were not taken; \
             `judge add {id}` adds one"
        ));
    }
    not_taken(id, differences);
}

fn not_taken(id: &str, differences: &[Difference]) {
    for difference in differences {
        terminal::warning(format!("{id}: {difference}"));
    }
}

pub(super) fn placed(id: &str, outcome: &IdOutcome) {
    match outcome {
        IdOutcome::AsWanted => {}
        IdOutcome::Beside(wanted) => terminal::note(format!(
            "`{wanted}` is taken by a problem with other contents, so this one is `{id}`"
        )),
        IdOutcome::Filled(differences) => {
            terminal::note(format!(
                "`{id}` was here without cases, and was filled in; what you wrote stays"
            ));
            not_taken(id, differences);
        }
    }
}

/// `notes` is the draft's summary, or nothing where there was no source.
pub fn saved(saved: &Saved, draft: &Draft, notes: &[Note], derived: Option<&DerivedLimit>) {
    terminal::end_progress();
    let (id, spec, solution, outcome) = match saved {
        Saved::Created { id, spec, solution, outcome } => (id, spec, solution, outcome),
        Saved::AlreadyThere { id, cases_differ, differences } => {
            return already_there(id, *cases_differ, differences, "");
        }
    };
    say(heading(id, draft));
    for note in notes {
        match (note, derived) {
            (Note::Took(Item::Title, _), _) => {}
            (Note::Took(item @ Item::TimeLimit, value), Some(derived)) => {
                let (time, by) = (show_time(derived.slowest), &derived.submission);
                let rule = format!("  ({} × the {time} of {by}, rounded up)", derived.multiplier);
                row(item, &(safe(value) + &paint(DIM, rule)));
            }
            (Note::Took(item, value), _) => row(item, &safe(value)),
            _ => {}
        }
    }
    input_rows(draft);
    path_row("spec", spec, "");
    solution.iter().for_each(solution_row);
    placed(id, outcome);
    remarks(notes, "");
}

/// `likely` is the profile that the ID points to.
pub fn lacks_profile(id: &str, likely: &str) {
    terminal::note(format!(
        "`{id}` names no judge, so it is built and compared by default rules\n      \
         for that site's own, put judge = \"{likely}\" at the top of the spec or of judge.toml"
    ));
}

/// The inferred tables, as the spec has them.
pub(super) fn input_rows(draft: &Draft) {
    let input = draft.spec.input.as_ref().map(|it| ("[input]", inferred::body(it)));
    let output = draft.spec.output.as_ref().map(|it| ("[output]", inferred::output_body(it)));
    for (heading, body) in input.iter().chain(&output) {
        for (index, line) in body.lines().enumerate() {
            row(if index == 0 { heading } else { "" }, &safe(line));
        }
    }
}

/// What a statement added to a problem that was here already.
pub fn supplemented(gained: &Supplement, draft: &Draft) {
    filled(gained, draft, true);
}

pub(super) fn filled(gained: &Supplement, draft: &Draft, shows_rows: bool) {
    terminal::end_progress();
    let gains = &gained.gains;
    if gains.is_empty() && gained.solution.is_none() {
        return already_there(&gained.id, false, &gained.differences, "");
    }
    let id = paint(BOLD, &gained.id);
    say(format!(
        "{}  {id} is filled in from its statement; what you wrote stays",
        tag(GOOD, "more")
    ));
    if shows_rows {
        for (key, value) in &gains.settings {
            row(format!("{} ", key.replace('_', " ")), &safe(value.trim_matches('"')));
        }
        if gains.cases > 0 {
            row(Item::Cases, &count(gains.cases, "new case"));
        }
        if gains.has_new_input {
            input_rows(draft);
        }
        path_row("spec", &gained.spec, "");
        (gained.solution.iter()).for_each(|path| path_row("solution", path, ""));
    }
    not_taken(&gained.id, &gained.differences);
    let has_gained = |wanted| gains.settings.iter().any(|(key, _)| *key == wanted);
    let mut notes = draft.summary();
    notes.retain(|note| match note {
        Note::NotFound(_) | Note::NoLimits => false,
        Note::NeedsChecker => has_gained("several_answers"),
        Note::NeedsInteractor => has_gained("interactive"),
        Note::Guess { .. } | Note::NoAnswer(_) | Note::HtmlEntity { .. } => gains.cases > 0,
        _ => true,
    });
    remarks(&notes, &format!("{}: ", gained.id));
}

pub fn downloading(url: &str) {
    terminal::begin_activity(&format!("downloading {}", safe(&clip(url, LONGEST_TITLE))));
}

fn solution_row(solution: &SolutionFile) {
    match solution {
        SolutionFile::Written(path) => path_row("solution", path, ""),
        SolutionFile::Kept(path) => path_row("solution", path, "  (yours, unchanged)"),
    }
}

pub fn solution_started(id: &str, solution: &SolutionFile) {
    say(heading(id, &Draft::default()));
    solution_row(solution);
}

pub fn helper_started(id: &str, role: &str, path: &Path) {
    say(heading(id, &Draft::default()));
    path_row(role, path, "  (named in the spec; now write it)");
}

pub fn dialogues_set_aside(id: &str, folder: &Path, commands: &Commands) {
    let add = commands.line(&["add", id]);
    path_row("samples", folder, &format!("  (set aside; `{add}` saves a hidden input as a case)"));
}

/// All notes but those of what was taken, each after `prefix`.
pub(super) fn remarks(notes: &[Note], prefix: &str) {
    for note in notes.iter().filter(|note| !matches!(note, Note::Took(..))) {
        match note.is_warning() {
            true => terminal::warning(format!("{prefix}{note}")),
            false => terminal::note(format!("{prefix}{note}")),
        }
    }
}

pub fn next_step(saved: &Saved, draft: &Draft, has_solution: bool, commands: &Commands) {
    match saved {
        Saved::AlreadyThere { .. } => terminal::note("`--id ID` imports a second copy"),
        Saved::Created { id, .. } => {
            next_step_for(id, !draft.cases.is_empty(), has_solution, commands)
        }
    }
}

pub fn next_step_for(id: &str, has_cases: bool, has_solution: bool, commands: &Commands) {
    match (has_cases, has_solution) {
        (false, _) => commands.suggest(&["add", id]),
        (true, true) => commands.suggest(&["run", id, "--watch"]),
        (true, false) => commands.suggest(&["new", id, "--solution-only"]),
    }
}

pub fn timing(event: TimingEvent) {
    match event {
        TimingEvent::Running(submission) => {
            terminal::begin_activity(&format!("deriving the time limit: running {submission}"));
        }
        TimingEvent::LeftOut { submission, why } => {
            terminal::warning(format!("{submission} has no say in the time limit: {why}"));
        }
    }
}
