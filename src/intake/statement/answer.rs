//! Where a sample's answer ends.
//!
//! A copy has nothing between an answer and what follows it, and an answer may itself hold empty
//! lines, sentences and rules. So a line ends the answer only if it looks like something else, is
//! unlike the lines before it, and is not a text that the statement asks to print.

use std::collections::HashSet;

use super::heading::{self, Heading};
use super::line::{Kind, Line, is_cjk};

/// How the foot of a page or a post starts.
const FOOTERS: [&str; 16] = [
    "http://",
    "https://",
    "Copyright",
    "©",
    "All Rights Reserved",
    "Posted ",
    "posted @",
    "Problem credits",
    "Submit ",
    "[Submit]",
    "Submit\t",
    "版权声明",
    "原文链接",
    "转载",
    "题目链接",
    "代码长度限制",
];

const OPENERS: &str = "After As For Here If In Initially Let Note Since The There This We When";

/// What the statement says is to be printed, by the first two words of each text.
pub struct Literals {
    quoted: HashSet<String>,
    /// Capitalised in the middle of a sentence, as in `print No solution`.
    unquoted: HashSet<String>,
    mentions_rule: bool,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

/// The first word, and the first two.
fn openings(text: &str) -> [String; 2] {
    let mut words = words(text);
    let first = words.next().unwrap_or("");
    [
        first.to_owned(),
        format!("{first} {}", words.next().unwrap_or(""))
            .trim_end()
            .to_owned(),
    ]
}

impl Literals {
    pub fn of(description: &[Line]) -> Self {
        let (mut quoted, mut unquoted) = (HashSet::new(), HashSet::new());
        let mut mentions_rule = false;
        for text in description.iter().map(|line| &line.text) {
            for piece in text
                .split(['"', '`', '\'', '“', '‘', '「', '”', '’', '」'])
                .skip(1)
            {
                if !piece.starts_with(' ') {
                    quoted.insert(openings(piece)[1].clone());
                }
            }
            let tokens: Vec<_> = text.split_whitespace().collect();
            for (at, two) in tokens.windows(2).enumerate() {
                if two[0].ends_with(|c: char| c.is_alphabetic() || c == ':')
                    && two[1].starts_with(char::is_uppercase)
                {
                    unquoted.extend(openings(
                        &tokens[at + 1..tokens.len().min(at + 3)].join(" "),
                    ));
                }
            }
            mentions_rule |= ["dashes", "hyphens", "asterisks", "equal signs"]
                .iter()
                .any(|word| text.contains(word));
        }
        Self {
            quoted,
            unquoted,
            mentions_rule,
        }
    }

    /// Whether `text` is the statement's own sentence, and not one to print.
    pub fn is_sentence(&self, text: &str) -> bool {
        lower_case_words(text) >= 6 && !self.asks_for(text)
    }

    fn asks_for(&self, text: &str) -> bool {
        let [_, opening] = openings(text);
        !opening.is_empty()
            && (self.quoted.contains(&opening)
                || (words(text).count() <= 3 && self.unquoted.contains(&opening)))
    }
}

/// What the lines of the answer so far look like.
#[derive(Default)]
struct Kept<'a> {
    lines: usize,
    first_words: HashSet<&'a str>,
    /// The signs of lines that hold only signs, as a drawing's do.
    drawn_with: HashSet<char>,
    has_phrase: bool,
    has_letters: bool,
    has_cjk: bool,
}

impl<'a> Kept<'a> {
    fn add(&mut self, text: &'a str) {
        self.lines += 1;
        self.first_words.extend(words(text).next());
        if !text.contains(char::is_alphanumeric) {
            self.drawn_with.extend(text.chars());
        }
        self.has_phrase |= lower_case_words(text) >= 2;
        self.has_letters |= text.contains(char::is_alphabetic);
        self.has_cjk |= text.contains(is_cjk);
    }

    fn resembles(&self, text: &str) -> bool {
        words(text)
            .next()
            .is_some_and(|word| self.first_words.contains(word))
    }
}

fn lower_case_words(text: &str) -> usize {
    words(text)
        .filter(|word| word.len() > 1 && word.contains(char::is_lowercase))
        .count()
}

pub struct Ending {
    /// The first line that is no part of the answer.
    pub at: usize,
    pub is_guess: bool,
}

impl Ending {
    /// `explains` says that this layout may have an explanation right below an answer.
    pub fn find(inline: Option<&str>, lines: &[Line], literals: &Literals, explains: bool) -> Self {
        let mut kept = Kept::default();
        inline.into_iter().for_each(|text| kept.add(text));
        for (at, line) in lines
            .iter()
            .enumerate()
            .filter(|(_, line)| !line.is_blank())
        {
            let text = line.text.trim();
            let after_gap = at > 0 && lines[at - 1].is_blank();
            let is_expected = kept.resembles(text) || literals.asks_for(text);
            // `Source` right below the heading is a section; `Solution 1` may well be the answer.
            let may_be_data =
                kept.lines == 0 && text.contains(|c: char| c.is_ascii_digit() || c == ':');
            let is_plain = text.is_ascii() && !text.starts_with(['#', '`']);
            let is_guess = if Self::is_sure(line) && !(is_plain && (is_expected || may_be_data)) {
                !after_gap && heading::labelled(text).is_some()
            } else if kept.lines > 0
                && !is_expected
                && (is_prose(text, &kept, after_gap, explains)
                    || is_rule(text, &kept, after_gap, lines.get(at + 1))
                        && !literals.mentions_rule)
            {
                true
            } else {
                kept.add(text);
                continue;
            };
            return Self { at, is_guess };
        }
        Self {
            at: lines.len(),
            is_guess: false,
        }
    }

    /// Whether the line starts another section, a solution or the foot of the page.
    pub fn is_sure(line: &Line) -> bool {
        let text = line.text.trim();
        let is_section =
            |heading| !matches!(heading, Heading::Input { .. } | Heading::Output { .. });
        let heading = line.heading().or_else(|| Some(heading::labelled(text)?.0));
        let title = text.trim_start_matches('#');
        let is_markdown_title = title.len() < text.len()
            && title.starts_with(' ')
            && words(title).any(|word| word.len() >= 3);
        line.kind == Kind::Fence
            || line.is_code()
            || text == "*/"
            || is_markdown_title
            || (heading.is_some_and(is_section) && !text.starts_with(char::is_lowercase))
            || FOOTERS.iter().any(|start| text.starts_with(start))
    }
}

fn is_prose(text: &str, kept: &Kept, after_gap: bool, explains: bool) -> bool {
    if text.contains(is_cjk) {
        return !kept.has_cjk || (after_gap && text.contains(['，', '。', '：']));
    }
    let count = lower_case_words(text);
    let is_sentence = count >= 4 && text.ends_with(['.', ':', '!', '?']);
    let is_capitalised = text.starts_with(char::is_uppercase);
    // The wordier the answer, the more words it takes to stand out from it.
    let enough = match (kept.has_phrase, kept.has_letters) {
        (true, _) => 8,
        (false, true) => 3,
        (false, false) => 2,
    };
    // A formula breaks a copied line, which may leave only the first word of a sentence.
    let opens = OPENERS
        .split(' ')
        .any(|word| text.split([' ', ',']).next() == Some(word));
    if explains && !kept.has_phrase && (opens || (count >= 2 && text.ends_with('.'))) {
        return true;
    }
    match (after_gap, explains) {
        (true, _) => is_sentence || count >= enough,
        (false, true) if kept.has_phrase => is_sentence && count >= 6,
        (false, true) => is_sentence || (is_capitalised && count >= enough),
        (false, false) => is_sentence && !kept.has_letters,
    }
}

/// A line of one sign, repeated. With data right above and below it, it is data too.
fn is_rule(text: &str, kept: &Kept, after_gap: bool, next: Option<&Line>) -> bool {
    let Some(sign) = text.chars().next().filter(|c| "-=_*~—─━".contains(*c)) else {
        return false;
    };
    let precedes_data = next.is_some_and(|next| {
        !next.is_blank() && !Ending::is_sure(next) && !is_prose(next.text.trim(), kept, true, true)
    });
    text.chars().all(|c| c == sign || c == ' ')
        && text.matches(sign).count() >= 3
        && !(kept.drawn_with.contains(&sign) && (precedes_data || !after_gap))
        && (after_gap || !precedes_data)
}
