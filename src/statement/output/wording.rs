//! What a statement says of its output.

use crate::format::syntax::Formula;
use crate::statement::document::{Document, Role};
use crate::statement::inline::{Style, Text};
use crate::statement::lexicon::each;
use crate::statement::lexicon::output::{
    ASKS, BEFORE_PHRASE, COUNTED, ENDS_IN_ANSWER, ENDS_IN_CONGRUENCE, INTRODUCES_PHRASE,
    LAST_INDEX, MINUS_ONE, MODULUS, PHRASE, PLURALS, PRINTED, PRINTS, RANGE, SEVERAL_VALUES,
};
use crate::statement::pattern::pattern;
use crate::statement::words::{at_capitals, sentences};
use crate::text::prefix;

const LONGEST_PHRASE: usize = 40;
const MOST_PHRASES: usize = 12;
/// A longer section is read up to here, in bytes.
const LONGEST_TEXT: usize = 8 << 10;
/// A modulus from here on serves to keep an answer short.
const LARGE_MODULUS: i128 = 1_000_000;
/// So many moduli of one sentence are looked at.
const MOST_MODULI: usize = 4;
const QUOTES: [(char, char); 3] = [('"', '"'), ('«', '»'), ('“', '”')];
const OPPOSITES: [[&str; 2]; 3] = [["YES", "NO"], ["Yes", "No"], ["yes", "no"]];

pub struct Wording {
    /// The Output section.
    output: String,
    /// The Output section, and then the sentences of the story that ask for something.
    question: String,
    story: String,
    /// What the statement says to print as it is, such as `Impossible`. None is a number.
    pub phrases: Vec<String>,
    /// The capitalised phrases that no sample shows, each with whether its end is clear.
    pub unshown: Vec<(String, bool)>,
}

/// Whether `text` has one of the lexicon's `phrases`, as whole words and in any letter case.
fn has(text: &str, phrases: &str) -> bool {
    let text = text.to_lowercase();
    each(phrases).any(|phrase| match phrase.strip_suffix('*') {
        Some(start) => starts_of(&text, start).next().is_some(),
        None => has_word(&text, phrase),
    })
}

fn starts_of<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = usize> {
    let starts = text.match_indices(word).map(|(at, _)| at);
    starts.filter(move |&at| {
        !word.is_ascii() || !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric())
    })
}

fn has_word(text: &str, word: &str) -> bool {
    let goes_on =
        |at: usize| text[at + word.len()..].starts_with(|c: char| c.is_ascii_alphanumeric());
    starts_of(text, word).any(|at| !word.is_ascii() || !goes_on(at))
}

fn joined(texts: &[Text]) -> String {
    prefix(&Vec::from_iter(texts.iter().map(Text::as_str)).join("\n"), LONGEST_TEXT).to_owned()
}

/// The literals and the quotations of a text.
fn quotations(text: &Text) -> Vec<&str> {
    let literals = text.spans().iter().filter(|it| it.1 == Style::Literal);
    let mut found = Vec::from_iter(literals.map(|it| &text[it.0.clone()]));
    for (open, close) in QUOTES {
        found.extend(text.split([open, close]).skip(1).step_by(2));
    }
    found.into_iter().map(|it| it.trim_matches([' ', '"'])).collect()
}

/// The capitalised phrases that `question` asks to print, as in "print IMPOSSIBLE instead".
fn capitalised_phrases(question: &str) -> Vec<&str> {
    let phrase = pattern(PHRASE);
    let places = sentences(question).filter(|it| has(it, PRINTS)).flat_map(at_capitals);
    let phrases = places.filter_map(|(before, rest)| {
        let before = before.trim_end_matches([' ', ',', ':', '"', '“', '«']);
        let is_introduction = |word: &&str| each(INTRODUCES_PHRASE).any(|it| it == *word);
        let word = before.rsplit(' ').find(|it| !is_introduction(it))?.to_lowercase();
        let found = phrase.captures(prefix(rest, 2 * LONGEST_PHRASE))?;
        let is_asked_for = each(BEFORE_PHRASE)
            .any(|it| word == it || !it.is_ascii() && word.ends_with(it))
            || word == "and" && has(&found[2], "if|otherwise");
        // "Print MEX of the list" and "print the XOR" name values.
        let text = found.get(1)?.as_str();
        let is_name = text.split(' ').nth(1) == Some("of")
            || before.ends_with(" the")
            || before.ends_with(" a");
        (is_asked_for && !is_name).then_some(text)
    });
    phrases.take(MOST_PHRASES).collect()
}

/// The text before a sentence's modulus, and the modulus. That of a congruence bounds nothing.
fn modulus_in(sentence: &str) -> Option<(&str, String)> {
    has(sentence, "mod*|bmod|remainder|模|余").then_some(())?;
    let (moduli, congruence) = (pattern(MODULUS), pattern(ENDS_IN_CONGRUENCE));
    moduli.captures_iter(sentence).take(MOST_MODULI).find_map(|found| {
        let before = &sentence[..found.get(0)?.start()];
        let modulus = found[1].replace([' ', ',', '{', '}'], "").replace("109+", "10^9+");
        let modulus = modulus.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        (!congruence.is_match(before)).then(|| (before, modulus.to_owned()))
    })
}

impl Wording {
    pub fn of(document: &Document, samples: &[(&str, &str)]) -> Self {
        let lines = |role: &[Role]| Vec::from_iter(document.blocks(role).flat_map(|it| it.lines()));
        let (output, story) = (lines(&[Role::Output]), lines(&[Role::Legend]));
        let story_text = joined(&story);
        let asking = Vec::from_iter(sentences(&story_text).filter(|it| has(it, ASKS)));
        let question = format!("{}\n{}", joined(&output), asking.join("\n"));

        let printing = Vec::from_iter(asking.iter().filter(|it| has(it, "print*|output|输出")));
        let is_asked_for = |word: &&str| printing.iter().any(|it| has_word(it, word));
        let of_story = story.iter().flat_map(quotations).filter(is_asked_for);
        let quoted = Vec::from_iter(output.iter().flat_map(quotations).chain(of_story));
        let answers = || samples.iter().flat_map(|it| it.1.lines()).map(str::trim);
        let shown = answers().filter(|line| line.len() > 1 && has_word(&question, line));
        let mut asked = capitalised_phrases(&question);
        asked.retain(|phrase| !answers().any(|line| line.starts_with(phrase)));
        let is_quoted = |phrase: &str| quoted.iter().any(|it| it.starts_with(phrase));
        // In "print No way home", any word in lower case may belong to the sentence.
        let is_clear = |phrase: &str| {
            let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
            is_quoted(phrase) || phrase.split(' ').all(is_capitalised) && !phrase.ends_with('!')
        };
        let unshown = asked.iter().map(|it| (it.to_string(), is_clear(it))).collect();
        asked.retain(|phrase| !is_quoted(phrase));
        let mut phrases: Vec<String> = Vec::new();
        let is_phrase = |text: &&str| {
            text.len() <= LONGEST_PHRASE
                && text.contains(|c: char| c.is_ascii_alphabetic())
                && text.chars().all(|c| {
                    c == ' '
                        || c.is_ascii_graphic() && !"'\"_^{".contains(c)
                        || c == '_' && text.len() > 5
                })
        };
        for phrase in shown.chain(quoted).chain(asked).filter(is_phrase) {
            let pair = OPPOSITES.iter().find(|pair| pair.contains(&phrase));
            let pair = pair.into_iter().flatten().filter(|it| has_word(&question, it));
            for phrase in [&phrase].into_iter().chain(pair) {
                let is_new = phrases.len() < MOST_PHRASES && !phrases.iter().any(|it| it == phrase);
                phrases.extend(is_new.then(|| phrase.to_string()));
            }
        }
        Self { output: joined(&output), question, story: story_text, phrases, unshown }
    }

    pub fn is_phrase(&self, line: &str) -> bool {
        self.phrases.iter().any(|it| it == line)
    }

    pub fn has(&self, phrases: &str) -> bool {
        self.output_has(phrases) || has(&self.story, phrases)
    }

    pub fn output_has(&self, phrases: &str) -> bool {
        has(&self.output, phrases)
    }

    pub fn question_has(&self, phrases: &str) -> bool {
        has(&self.question, phrases)
    }

    pub fn first_sentence_has(&self, phrases: &str) -> bool {
        has(self.output.split(". ").next().unwrap_or(""), phrases)
    }

    pub fn asks_for_several_values(&self) -> bool {
        self.output_has(SEVERAL_VALUES)
            || pattern(PRINTED).captures_iter(&self.output).any(|it| has(&it[1], PLURALS))
    }

    pub fn has_minus_one(&self) -> bool {
        self.question.contains('-') && pattern(MINUS_ONE).is_match(&self.question)
    }

    /// The lengths that the Output section counts something by, without blanks or `*`.
    pub fn counts(&self) -> Vec<String> {
        let length =
            r"((?:\d ?\*? ?)?\|?[A-Za-z]\|?(?: ?[-+*] ?\w)?|\b(?:two|three|four|five|six))";
        let counted = pattern(&format!(r"(?:^|[^\w-]){length}[ )]{COUNTED}"));
        let patterns = [counted, pattern(LAST_INDEX)];
        let counts = patterns.iter().flat_map(|it| it.captures_iter(&self.output));
        counts.map(|it| it[1].replace([' ', '*'], "")).collect()
    }

    /// Whether the Output section has an element with this subscript, as the last of a list.
    pub fn has_element(&self, length: &str) -> bool {
        has_word(&self.output.replace('_', " _"), &format!("_{length}"))
            || self.output.contains(&format!("_{{{length}}}"))
    }

    pub fn asks_for_permutation(&self) -> bool {
        self.output_has("permutation|排列") && !self.output_has("permutation of (")
    }

    /// The modulus of the answer. A story may use others, so there it must be large, or stand
    /// right after a comma or a word for the answer.
    pub fn modulus(&self) -> Option<String> {
        let (output, story) = self.question.split_at(self.output.len());
        let is_of_answer = |(before, modulus): &(&str, String)| {
            let value = modulus.parse::<Formula>().ok().and_then(|it| it.constant());
            value >= Some(LARGE_MODULUS) || pattern(ENDS_IN_ANSWER).is_match(before)
        };
        let of_story = sentences(story).filter_map(modulus_in).filter(is_of_answer);
        sentences(output).filter_map(modulus_in).chain(of_story).next().map(|it| it.1)
    }

    /// The two halves of the Output section's only range, as in `(1 <=` and `<= n)`.
    pub fn range(&self) -> Option<(String, String)> {
        self.output.contains('<').then_some(())?;
        let ranges = Vec::from_iter(pattern(RANGE).captures_iter(&self.output));
        let [range] = &ranges[..] else { return None };
        let is_index =
            self.output.contains(&format!("{}-th", &range[3])) || "ij".contains(&range[3]);
        (!is_index).then(|| {
            (format!("{} {}", &range[1], &range[2]), format!("{} {}", &range[4], &range[5]))
        })
    }
}
