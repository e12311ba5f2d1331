//! Whether a problem has several right answers. The sentences come in lower case.
//!
//! A statement may say so. Often it only asks for a witness: something that meets its conditions.

use super::document::Sample;
use super::lexicon::answers::{
    ANY_ANSWER, COUNTED_MOVES, DEMANDS, EXISTENCE, EXTREMES, FIXED_LIST, OTHER_ANSWER, TIE_BREAK,
    VALUES, WITNESS,
};
use super::lexicon::each;
use super::pattern::pattern;
use super::words::has_any;

/// "Any" may also be about letter case or rounding.
fn is_about_choice(text: &&String) -> bool {
    !has_any(
        text,
        &["not print", "not output", "n't print", "n't output", "n't find", "digits", "any case"],
    ) && !has_any(text, &["error", "误差", "decimal", "uppercase or lowercase"])
}

/// Compiles the regular expression only if there is a text to try it on.
fn any_matches<'a>(texts: impl Iterator<Item = &'a String>, expression: &str) -> bool {
    let mut texts = texts.peekable();
    texts.peek().is_some() && {
        let expression = pattern(expression);
        texts.any(|text| expression.is_match(text))
    }
}

pub fn allows_any(output: &[String], others: &[String]) -> bool {
    // Trying the regular expression on a whole story would take long.
    let may_allow = |text: &&String| {
        has_any(text, &["any", "either", "arbitrary", "other", "imi", "spj", "special"])
            || has_any(text, &["whichever", "one of them", "任", "唯一", "出力しても"])
    };
    any_matches(output.iter().chain(others).filter(may_allow).filter(is_about_choice), ANY_ANSWER)
}

pub fn shows_other_answer(output: &[String], others: &[String]) -> bool {
    let may_show = |text: &&String| text.contains("also") && !text.contains("case");
    any_matches(output.iter().chain(others).filter(may_show), OTHER_ANSWER)
}

pub fn asks_for_witness(output: &[String], others: &[String], samples: &[Sample]) -> bool {
    let is_value = |text: &&String| {
        has_any(text, &["yes", "the number of", "minimum number", "maximum number"])
            && !has_any(text, &["any", "found", "one such"])
    };
    let answers = Vec::from_iter(samples.iter().filter_map(|it| it.answer.as_deref()));
    let is_one_number = answers.iter().all(|it| it.trim().parse::<f64>().is_ok());
    let is_worded = (answers.is_empty() || !is_one_number)
        && any_matches(output.iter().filter(is_about_choice).filter(|it| !is_value(it)), WITNESS);
    // Answers to queries of several kinds only look like a verdict and its witness.
    let shows_witness = answers.iter().any(|it| is_yes_with_witness(it))
        && !output.iter().any(|it| it.contains("queries"));
    let is_free_list =
        || is_chosen_list(output, &answers) && !any_matches(output.iter(), FIXED_LIST);
    (is_worded || shows_witness || is_free_list())
        && !any_matches(output.iter().chain(others), TIE_BREAK)
}

/// Whether the answer is a list whose elements the solver seems to choose.
fn is_chosen_list(output: &[String], answers: &[&str]) -> bool {
    let says = |expression| any_matches(output.iter(), expression);
    let is_counted = output.len() > 1
        && output[0].contains("number of")
        && answers.iter().all(|it| listed_count(it).is_some())
        && answers.iter().any(|it| listed_count(it) > Some(1));
    let is_row = |line: &str| line.split_ascii_whitespace().count() > 1 && !line.contains('.');
    let is_long = answers.iter().any(|it| it.split_ascii_whitespace().count() > 2);
    is_counted
        || is_long && pattern(COUNTED_MOVES).is_match(&output.join(" "))
        || answers.iter().flat_map(|it| it.lines()).any(is_row) && says(DEMANDS) && !says(EXTREMES)
        || is_long && says(EXISTENCE) && !says(VALUES) && !says(EXTREMES)
}

/// `YES`, and then more than one value.
fn is_yes_with_witness(answer: &str) -> bool {
    let is = |word: &str, verdicts| each(verdicts).any(|it| word.eq_ignore_ascii_case(it));
    let words = Vec::from_iter(answer.split_ascii_whitespace());
    let mut parts = words.chunk_by(|_, next| !is(next, "yes|no|possible|impossible"));
    parts.any(|part| is(part[0], "yes|possible") && part.len() > 2)
}

/// The count that starts the answer, if as many lines follow, or one line of as many values.
fn listed_count(answer: &str) -> Option<usize> {
    let lines = Vec::from_iter(answer.trim().lines());
    let count = lines.first()?.trim().parse::<i32>().ok()?.max(0) as usize;
    let is_one_line =
        matches!(lines[..], [_, list] if list.split_ascii_whitespace().count() == count);
    (lines.len() == count + 1 || is_one_line).then_some(count)
}
