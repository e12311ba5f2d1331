//! Asking the user about an input of a search, and saying what became of the answer.

use std::path::Path;

use super::findings;
use crate::check::Excerpt;
use crate::report::failure::{excerpt, section};
use crate::report::style::{DIM, HINT, INDENT, WARY, paint, safe};
use crate::report::terminal::tell;
use crate::search::{Counterexample, Saved, Suspect};
use crate::workspace::Problem;

fn offer(text: &str) {
    tell(format!("{INDENT}{}", paint(HINT, text)));
}

fn done(text: &str) {
    tell(format!("{INDENT}{}", safe(text)));
}

/// For a suspect that was shown a while ago.
pub fn ask(suspect: &Suspect) {
    tell(format!("\n{}  {}", paint(WARY, "    ?"), safe(&findings::message(suspect))));
    let input = Excerpt::of(&suspect.found.finding.candidate.input, 3);
    section("input", input.map(|it| excerpt(&it, None)).unwrap_or_default())
        .into_iter()
        .for_each(tell);
    keys(suspect.has_output(), "[Enter] skip");
}

/// `other_keys` follow the answers.
pub fn keys(has_output: bool, other_keys: &str) {
    offer(&match has_output {
        false => {
            format!("is that input invalid? [i]nvalid  [n]o, so make it a case  {other_keys}")
        }
        true => format!("is that output right? [y]es  [n]o  [i]nvalid input  {other_keys}"),
    });
}

pub fn ask_to_keep(id: &str, has_keys: bool) {
    match has_keys {
        true => offer("press k to keep it as a case, or i if that input is invalid"),
        false => offer(&format!("`judge stress {id}` saves such an input as a case")),
    }
}

pub fn offer_several_answers() {
    tell(format!("{INDENT}{}", paint(DIM, "press m if this problem has several right answers")));
}

pub fn offer_right_too(case: &str, id: &str) {
    offer(&format!("press m if your output is right too, for case {case} of {id}"));
}

pub fn kept(saved: &Saved, id: &str) {
    let verb = if saved.is_new { "kept as" } else { "it is already" };
    done(&format!("{verb} case {} of {id}", saved.name));
}

pub fn dismissed(path: &Path) {
    done(&format!("remembered in {}; delete that file to take it back", path.display()));
}

/// The table is the place for a rule that makes an input invalid.
pub fn suggest_constraint(found: &Counterexample, problem: &Problem) {
    if let Some(constraint) = &found.missing_trait {
        let spec = problem.spec_path.display();
        done(&format!(
            "if the statement promises \"{constraint}\", add that to `constraints` in {spec}"
        ));
    }
}

pub fn several_answers_set(problem: &Problem) {
    done(&format!("{} now has several_answers = true", problem.spec_path.display()));
}

pub fn right_too(case: &str, id: &str) {
    done(&format!("remembered as right: the output for case {case} of {id}"));
}
