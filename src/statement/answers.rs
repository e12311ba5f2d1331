//! What a statement says about judging an answer: tolerance, letter case, and who must check it.

use super::document::{Document, Role};
use super::pattern::pattern;
use super::several;
use super::words::{self, has_any};
use crate::statement::lexicon::answers::{ANY_CASE, DECIMALS, INTERACTIVE, SMALL_NUMBER};
use crate::statement::lexicon::each;
use crate::statement::lexicon::page::NUMBERS;
use crate::text::prefix;

/// A longer sentence is read up to here, in bytes.
const LONGEST_SENTENCE: usize = 600;

#[derive(Debug, Default)]
pub struct Answers {
    pub is_interactive: bool,
    pub error: AllowedError,
    pub ignores_case: bool,
    pub has_several: bool,
}

#[derive(Debug, Default)]
pub struct AllowedError {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

pub fn read(document: &Document) -> Answers {
    let output = sentences(document, &[Role::Output]);
    let others = [Role::Legend, Role::Constraints, Role::Samples, Role::Notes, Role::Scoring];
    let others = sentences(document, &others);
    let input = sentences(document, &[Role::Input]);
    let all = || output.iter().chain(&others);
    let says_interactive = |text: &String| INTERACTIVE.iter().any(|it| text.contains(it));
    if document.texts(&[Role::Interaction]).next().is_some()
        || all().chain(&input).any(says_interactive)
    {
        return Answers { is_interactive: true, ..Answers::default() };
    }
    // The story may speak of letters in any case, and mean the input's.
    let about_answers = || if output.is_empty() { &others } else { &output }.iter();
    let any_case = pattern(ANY_CASE);
    let may_name_case = |text: &&String| has_any(text, &["case", "register", "大小写"]);

    let error = tolerance(&output, &others);
    // With a tolerance, the other accepted outputs are other roundings.
    let shows_other = error.is_none() && several::shows_other_answer(&output, &others);
    Answers {
        is_interactive: false,
        error: error.unwrap_or_default(),
        ignores_case: about_answers().filter(may_name_case).any(|text| any_case.is_match(text)),
        has_several: shows_other
            || several::allows_any(&output, &others)
            || several::asks_for_witness(&output, &others, &document.samples),
    }
}

/// In lower case. A line that ends in `10` goes on in the next, where a copy put the exponent.
fn sentences(document: &Document, roles: &[Role]) -> Vec<String> {
    let mut all = String::new();
    for text in document.texts(roles) {
        all += &text.to_lowercase();
        all.push(if text.ends_with("10") { ' ' } else { '\n' });
    }
    words::sentences(&all).map(|it| prefix(it, LONGEST_SENTENCE).to_owned()).collect()
}

/// `an absolute or relative error of at most 10^{-6}`. An error of neither kind is absolute.
fn tolerance(output: &[String], others: &[String]) -> Option<AllowedError> {
    let names_error = |text: &str| has_any(text, &["error", "误差", "誤差"]);
    let is_about_answer = |text: &&String| {
        names_error(text)
            && has_any(
                text,
                &["absolute", "relative", "answer", "output", "对", "対", "答案", "输出", "出力"],
            )
    };
    let is_about_accuracy = |text: &&String| {
        names_error(text)
            || has_any(
                text,
                &[
                    "considered correct if",
                    "accura",
                    "precis",
                    "differ",
                    "within",
                    "toleran",
                    "精度",
                    "相差",
                ],
            )
    };
    let small = pattern(SMALL_NUMBER);
    let mut stated =
        (output.iter().filter(is_about_accuracy)).chain(others.iter().filter(is_about_answer));
    let found = stated.find_map(|text| {
        let number = small.captures(text)?;
        let error: f64 = match (number.get(1), number.get(2)) {
            (factor, Some(power)) => {
                format!("{}e-{}", factor.map_or("1", |it| it.as_str()), power.as_str())
            }
            _ => number[3].to_owned(),
        }
        .parse()
        .ok()?;
        let is_relative = has_any(text, &["relative", "相对", "相対"]);
        let is_absolute = !is_relative || has_any(text, &["absolute", "绝对", "絶対"]);
        (error > 0.0 && error < 1.0).then_some(AllowedError {
            absolute: is_absolute.then_some(error),
            relative: is_relative.then_some(error),
        })
    });
    found.or_else(|| {
        let decimals = pattern(DECIMALS);
        let mut texts = output.iter().filter(|text| text.contains("at least"));
        let count = texts.find_map(|text| decimals.captures(text))?;
        let in_words = NUMBERS.iter().position(|words| each(words).any(|it| it == &count[1]));
        let count = in_words.or(count[1].parse().ok())?;
        let absolute = format!("1e-{count}").parse().ok().filter(|_| (1..=15).contains(&count));
        Some(AllowedError { absolute, relative: None })
    })
}
