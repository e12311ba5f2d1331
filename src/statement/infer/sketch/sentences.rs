//! Reads the sentences that describe the input, in English or Chinese.
//!
//! A phrase such as "the next m lines" starts a step. Within it, a phrase such as "two integers"
//! declares the names that follow, and any other name is a mere mention.

use std::ops::Range;
use std::rc::Rc;

use super::kinds;
use super::phrases::{LinePhrase, count_before, count_of, cue, names_after, stated_length};
use super::step::{Count, Mention, Sketch, SketchStep};
use crate::format::syntax::Formula;
use crate::statement::infer::text::{
    Origin, Prose, Sentence, Symbol, Token, TokenKind, picture_line,
};
use crate::statement::lexicon::layout::{EACH_TEST, Hint, LAST_LINE, NOUNS, THEN};
use crate::statement::lexicon::promises::{PROMISES, RESTATEMENTS};

const MOST_STEPS: usize = 24;
const MOST_MENTIONS: usize = 24;

#[derive(Default)]
struct Sketcher {
    steps: Vec<SketchStep>,
    step: SketchStep,
    mentions: Vec<Mention>,
    /// The step started at "each test case", which is no line unless values follow.
    is_preface: bool,
}

pub fn from_sentences(prose: &Prose) -> Sketch {
    let mut sketcher = Sketcher::default();
    for sentence in prose.from(Origin::Input).filter(|it| !it.has(LAST_LINE)) {
        sketcher.read(sentence);
    }
    sketcher.finish_step();
    let mut steps = sketcher.steps;
    steps.truncate(MOST_STEPS);
    for step in steps.iter_mut().filter(|it| it.times.is_some()) {
        step.kinds = kinds::in_prose(prose, step.sentences.start);
    }
    Sketch { steps, shows_tests: false }
}

impl Sketcher {
    fn read(&mut self, sentence: &Sentence) {
        let mut nouns: Vec<(Range<usize>, Hint)> = Vec::new();
        for (hint, phrases) in NOUNS {
            for found in sentence.find_all(phrases) {
                let is_apart =
                    |it: &(Range<usize>, Hint)| it.0.end <= found.start || found.end <= it.0.start;
                nouns.extend(nouns.iter().all(is_apart).then_some((found.clone(), *hint)));
            }
        }
        // Chinese needs no noun after its word for counting.
        for at in (1..sentence.tokens.len()).filter(|&it| sentence.is(it, "个")) {
            let is_counted = sentence.tokens[at - 1].formula.is_some();
            if is_counted && nouns.iter().all(|it| it.0.end <= at) && !self.has_values() {
                nouns.push((at..at + 1, Hint::None));
            }
        }
        let tests = sentence.find_all(EACH_TEST);
        let has_cue = (0..sentence.tokens.len()).any(|at| cue(sentence, at).is_some());
        let gives_values = !nouns.is_empty() || sentence.has("length|size");
        if !has_cue && sentence.is(0, THEN) && gives_values && self.has_values() {
            self.start_step(None, sentence);
        }
        // A promise mentions names and numbers, but declares nothing.
        let is_promise =
            !has_cue && (sentence.has(PROMISES) || sentence.has_within(0..1, RESTATEMENTS));
        let mut at = 0;
        while at < sentence.tokens.len() {
            let mut next = at + 1;
            if let Some(cue) = cue(sentence, at) {
                self.follow(cue, sentence);
            } else if sentence.is(at, "then") && sentence.follows(at, 1, "and") {
                if self.has_values() && !has_cue && !is_promise && self.step.times.is_none() {
                    self.start_step(None, sentence);
                }
            } else if tests.iter().any(|it| it.start == at) && !is_promise {
                if self.has_values() && !has_cue {
                    self.start_step(None, sentence);
                }
                self.is_preface = !self.has_values() && self.step.times.is_none();
            } else if let Some((noun, hint)) = nouns.iter().find(|it| it.0.start == at)
                && !is_promise
                && !sentence.is_in_brackets(at)
            {
                next = self.declare(sentence, noun.clone(), *hint);
            } else if let Some(length) = stated_length(sentence, at) {
                self.set_length(length);
            } else if sentence.tokens[at].symbol.is_some() {
                let is_declared = sentence.follows(at, 1, "contains|contain|has|含|入");
                let is_count = sentence.is(at + 1, "bits|characters|letters|位")
                    || (at + 1..at + 4)
                        .any(|it| matches!(cue(sentence, it), Some(LinePhrase::Starts(Some(_)))));
                // A promise about a whole list does not give the list again.
                if !(is_count || is_promise && sentence.tokens[at].sequence.is_some()) {
                    self.mention(
                        &sentence.tokens[at],
                        is_declared && count_of(sentence, at).is_none(),
                        Hint::None,
                    );
                }
            } else if sentence.kind(at) == Some(TokenKind::Quoted) {
                // A line in quotes, such as "x y z".
                let names = picture_line(&sentence.tokens[at].text);
                if names.len() > 1
                    && names.iter().all(|it| it.symbol.as_ref().is_some_and(|it| it.base.len() < 3))
                {
                    for name in &names {
                        self.mention(name, true, Hint::None);
                    }
                }
            } else if let Some(formula) = &sentence.tokens[at].formula {
                // `|s|` or `n*m` may be all that names a value.
                for name in formula.names().into_iter().filter(|it| it.subscripts.is_empty()) {
                    let mut token = sentence.tokens[at].clone();
                    token.make_name(&name.text, "");
                    self.mention(&token, false, Hint::None);
                }
            }
            at = next;
        }
        self.step.sentences.end = sentence.number + 1;
    }

    fn has_values(&self) -> bool {
        self.step.width > 0 || self.mentions.iter().any(|it| it.is_declared)
    }

    fn follow(&mut self, cue: LinePhrase, sentence: &Sentence) {
        let repeats = self.step.times.is_some();
        match cue {
            LinePhrase::Starts(times) => self.start_step(times, sentence),
            LinePhrase::Each if !repeats => self.start_step(Some(Count::Unknown), sentence),
            LinePhrase::Any if self.has_values() && self.step.sentences.start < sentence.number => {
                self.start_step(None, sentence);
            }
            LinePhrase::Each | LinePhrase::Any => {}
        }
    }

    fn start_step(&mut self, times: Option<Count>, sentence: &Sentence) {
        self.step.sentences.end =
            sentence.number + usize::from(self.step.sentences.start == sentence.number);
        self.finish_step();
        self.step.times = times;

        self.step.sentences = sentence.number..sentence.number + 1;
    }

    fn finish_step(&mut self) {
        let (mut step, mut mentions) =
            (std::mem::take(&mut self.step), std::mem::take(&mut self.mentions));
        // A list without a name takes that of an element which the step mentions.
        while let Some(list) =
            mentions.iter().position(|it| it.symbols.is_empty() && it.length.is_some())
        {
            let is_free =
                |it: &Mention| !it.is_declared && it.symbols.iter().any(|it| it.is_element());
            let Some(element) = (list..mentions.len()).find(|&it| is_free(&mentions[it])) else {
                break;
            };
            mentions[list].symbols = mentions[element].symbols.clone();
            mentions.remove(element);
        }
        // "Two lines hold two strings."
        if let Some(Count::Known(count, _)) = &step.times
            && let Some(count @ 2..=3) = count.constant()
            && step.hint == Hint::String
            && step.width <= count as usize
            && mentions.iter().all(|it| !it.is_declared)
        {
            let string = Mention { hint: Hint::String, is_declared: true, ..Mention::default() };
            mentions = vec![string; count as usize];
        }
        step.mentions = mentions.into_iter().map(Rc::new).collect();
        let is_preface = std::mem::take(&mut self.is_preface);
        if !step.mentions.is_empty() || step.width > 0 || !step.sentences.is_empty() && !is_preface
        {
            self.steps.push(step);
        }
    }

    /// Adds a name, or strengthens what is known of it. Gives its place among the mentions.
    fn mention(&mut self, token: &Token, is_declared: bool, hint: Hint) -> Option<usize> {
        let is_value = is_declared && hint != Hint::None;
        let mut mention = Mention::of(token).filter(|it| is_value || !it.symbols[0].is_index())?;
        mention.is_declared |= is_declared;
        mention.hint = hint;
        let same = self.mentions.iter().position(|it| it.name() == mention.name());
        let unnamed =
            self.mentions.iter().position(|it| it.symbols.is_empty() && mention.length.is_some());
        match same.or(unnamed) {
            Some(at) if self.mentions[at].is_declared || !mention.is_declared => {
                let known = &mut self.mentions[at];
                if known.symbols.is_empty() {
                    known.symbols = mention.symbols;
                }
                return Some(at);
            }
            Some(at) => drop(self.mentions.remove(at)),
            None if self.mentions.len() >= MOST_MENTIONS => return None,
            None => {}
        }
        self.mentions.push(mention);
        Some(self.mentions.len() - 1)
    }

    /// Takes in a phrase such as "two integers n and m". Gives the token after it.
    fn declare(&mut self, sentence: &Sentence, noun: Range<usize>, hint: Hint) -> usize {
        let is_singular = sentence.is(noun.start, "number|value|array|sequence|permutation");

        let count = count_before(sentence, noun.start + usize::from(sentence.is(noun.start, "个")));
        let fixed = count.as_ref().and_then(Formula::constant);
        let is_list = count.is_some() && fixed.is_none() && !is_singular;

        let is_first = !self.has_values();
        if self.step.hint == Hint::None && is_first {
            self.step.hint = hint;
        }
        let is_description = (!is_first
            || is_singular && sentence.follows(noun.start, 3, "description"))
            && count.is_none()
            && sentence.follows(noun.start, 3, "the|ith|each|of|表|示");
        let (names, end) = names_after(sentence, noun.end);
        let is_length = hint == Hint::Character && self.step.hint == Hint::String;
        if let Some(count) = count.clone().filter(|_| is_length && fixed != Some(1)) {
            self.set_length(count);
            return end;
        }
        let mut places = Vec::new();
        for token in names {
            places.extend(self.mention(token, !is_description, hint));
        }
        places.retain(|&it| it < self.mentions.len());
        let has_sequence = places.iter().any(|&it| self.mentions[it].length.is_some());
        // "Three characters", and "four integers c_i".
        let is_element = |&it: &usize| self.mentions[it].symbols.iter().all(Symbol::is_element);
        let is_long = fixed > Some(1)
            && places.len() < 2
            && (hint == Hint::Character || fixed > Some(2) && places.iter().any(is_element));
        if let Some(count) = count.filter(|_| is_list || is_long) {
            let has_list = self.mentions.iter().any(|it| it.length.is_some());
            match places[..] {
                [] if has_list || self.mentions.len() >= MOST_MENTIONS => {}
                [] => self.mentions.push(Mention {
                    length: Some(Count::of(count)),
                    hint,
                    is_declared: true,
                    symbols: Vec::new(),
                }),
                [first, ..] if !matches!(self.mentions[first].length, Some(Count::Known(..))) => {
                    self.mentions[first].length = Some(Count::of(count));
                }
                _ => {}
            }
        } else if !has_sequence && is_first {
            let declared = self.mentions.iter().filter(|it| it.is_declared && it.length.is_none());
            let stated = fixed.unwrap_or(1).clamp(0, 12) as usize;
            self.step.width = self
                .step
                .width
                .max(declared.count().saturating_sub(places.len()) + stated.max(places.len()));
        }
        end
    }

    /// Gives the step's strings, or else its last value, a length.
    fn set_length(&mut self, length: Formula) {
        let mut has_taker = self.mentions.iter().any(|it| it.length.is_some());
        for mention in self.mentions.iter_mut().filter(|it| it.is_declared && it.length.is_none()) {
            if matches!(mention.hint, Hint::String | Hint::None) {
                mention.length = Some(Count::of(length.clone()));
                has_taker = true;
            }
        }
        if !has_taker && self.mentions.iter().all(|it| !it.is_declared) {
            self.step.width = 0;
            self.mentions.push(Mention {
                length: Some(Count::of(length)),
                hint: self.step.hint,
                is_declared: true,

                symbols: Vec::new(),
            });
        }
    }
}
