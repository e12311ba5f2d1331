//! Judging an interactive problem that has no interactor, by its sample dialogues.
//!
//! A statement gives such a sample as two texts: the input has the jury's replies, and the answer
//! has the solution's lines. The replies are true only for the sample's own questions. So a
//! solution that asks anything else may still be right, and gets no verdict.

use std::time::Duration;

use super::classify::{Caveat, Judgement};
use crate::error::Result;
use crate::exec::{Partner, Speaker, Transcript, Turn};
use crate::text;
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::{Case, Content};

/// A longer case is test data for an interactor, and no dialogue.
const LARGEST: Size = Size::kib(64);
const MOST_LINES: usize = 2000;
/// How long the solution must wait, after the last reply, to count as stuck.
const STUCK_AFTER: Duration = Duration::from_millis(200);
const QUOTED_LENGTH: usize = 40;
const KEPT_OF_LINE: usize = 1000;

/// Gives the solution the sample's next reply whenever it reads, and compares what it prints.
pub struct SampleDialogue<'a> {
    replies: Vec<Vec<u8>>,
    sent: usize,
    /// The solution's lines in the sample. Each token is followed by one space.
    lines: Vec<Vec<u8>>,
    /// Those lines in one text.
    expected: Vec<u8>,
    /// How much of `expected` the solution has printed.
    matched: usize,
    /// What `matched` was when the last reply was sent.
    matched_before_last_reply: usize,
    has_departed: bool,
    /// The start of the solution's current line, or of the line in which it departed.
    printed: Vec<u8>,
    is_stuck: bool,
    transcript: Option<&'a Transcript>,
}

impl<'a> SampleDialogue<'a> {
    pub fn new(case: &Case, input: &Content, transcript: Option<&'a Transcript>) -> Result<Self> {
        let answer = case.answer.content().map(lines_of).transpose()?.flatten();
        let (replies, lines) = lines_of(input)?.zip(answer).unwrap_or_default();
        Ok(Self::of_lines(replies, &lines, transcript))
    }

    fn of_lines(
        replies: Vec<Vec<u8>>,
        lines: &[Vec<u8>],
        transcript: Option<&'a Transcript>,
    ) -> Self {
        let spaced = |line: &Vec<u8>| {
            let tokens = line.split(u8::is_ascii_whitespace);
            let tokens = tokens.filter(|token| !token.is_empty());
            tokens.flat_map(|token| [token, b" "].concat()).collect()
        };
        let lines: Vec<Vec<u8>> = lines.iter().map(spaced).collect();
        Self {
            replies,
            sent: 0,
            expected: lines.concat(),
            lines,
            matched: 0,
            matched_before_last_reply: 0,
            has_departed: false,
            printed: Vec::new(),
            is_stuck: false,
            transcript,
        }
    }

    /// `failure` is how the run failed, if it did.
    pub fn judgement(mut self, failure: Option<Judgement>) -> Judgement {
        // A last token needs no line break, unless a failure may have cut it short.
        if failure.is_none() {
            self.compare(b"\n");
        }
        let next_line = self.next_line();
        let reason = match (failure, next_line) {
            _ if self.lines.is_empty() => "this case is no sample dialogue".into(),
            (_, line) if self.has_departed => {
                let (own, sample) = (quoted(&self.printed), line.map(|it| format!("has {it}")));
                let sample = sample.unwrap_or("has ended".into());
                let reason = format!(
                    "it departs from the sample: it prints {own} where the sample {sample}"
                );
                return Judgement::excused(Caveat::OtherQuestion, reason);
            }
            (_, Some(line)) if self.is_stuck => format!(
                "it waits to read where the sample has {line}; does it flush stdout after each \
                 message?"
            ),
            (Some(failure), _) => return failure,
            (None, Some(line)) => format!("it ends where the sample has {line}"),
            (None, None) if self.matched_before_last_reply < self.due_before_last_reply() => {
                "it read a reply before its question was sent; flush stdout after each message"
                    .into()
            }
            (None, None) => return Judgement::new(Verdict::Accepted, "as in the sample dialogue"),
        };
        Judgement::new(Verdict::NoAnswer, reason)
    }

    /// The sample's line that the solution has not printed in full, quoted.
    fn next_line(&self) -> Option<String> {
        let mut end = 0;
        let line = self.lines.iter().find(|line| {
            end += line.len();
            end > self.matched
        })?;
        Some(quoted(line))
    }

    /// How much a solution that flushes has printed when it reads the last reply. The two texts
    /// do not say how their lines alternate, but a reply follows every question.
    fn due_before_last_reply(&self) -> usize {
        let before_last = &self.lines[..self.lines.len() - 1];
        let questions = match before_last.iter().rposition(|line| line.starts_with(b"?")) {
            Some(last) if !self.replies.is_empty() => last + 1,
            _ if self.replies.len() > 1 => before_last.len().min(1),
            _ => 0,
        };
        // The space after the last token may come later.
        let length: usize = before_last[..questions].iter().map(Vec::len).sum();
        length.saturating_sub(1)
    }

    fn compare(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let has_line_ended = self.printed.ends_with(b"\n");
            if has_line_ended && !self.has_departed {
                self.printed = vec![byte];
            } else if !has_line_ended && (byte == b'\n' || self.printed.len() < KEPT_OF_LINE) {
                self.printed.push(byte);
            }
            let is_space = byte.is_ascii_whitespace();
            let is_between_tokens = self.matched == 0 || self.expected[self.matched - 1] == b' ';
            if self.has_departed || (is_space && is_between_tokens) {
                continue;
            }
            match self.expected.get(self.matched) == Some(if is_space { &b' ' } else { &byte }) {
                true => self.matched += 1,
                false => self.has_departed = true,
            }
        }
    }

    fn record(&self, speaker: Speaker, bytes: &[u8]) {
        if let Some(transcript) = self.transcript {
            transcript.record(speaker, bytes);
        }
    }
}

impl Partner for SampleDialogue<'_> {
    fn is_person(&self) -> bool {
        false
    }

    fn hear(&mut self, bytes: &[u8]) {
        self.record(Speaker::Solution, bytes);
        self.compare(bytes);
    }

    fn turn(&mut self, waited: Option<Duration>) -> Turn {
        if self.has_departed || self.is_stuck || self.lines.is_empty() {
            return Turn::Dismiss;
        }
        let Some(waited) = waited else {
            return Turn::Pass;
        };
        if let Some(reply) = self.replies.get(self.sent) {
            let reply = [reply, &b"\n"[..]].concat();
            self.sent += 1;
            self.matched_before_last_reply = self.matched;
            self.record(Speaker::Interactor, &reply);
            return Turn::Say(reply);
        }
        if self.matched + 1 >= self.expected.len() {
            return Turn::Close;
        }
        self.is_stuck = waited > STUCK_AFTER;
        Turn::Pass
    }
}

fn quoted(line: &[u8]) -> String {
    format!("`{}`", text::clip(&text::visible(line.trim_ascii()), QUOTED_LENGTH))
}

/// Whether the case's answer has a line like `? 3`, as the solution's side of a dialogue does.
pub fn has_questions(case: &Case) -> Result<bool> {
    let lines = case.answer.content().map(lines_of).transpose()?.flatten();
    Ok(lines.is_some_and(|lines| lines.iter().any(|line| line.starts_with(b"? "))))
}

/// The lines that are not blank, or `None` if there are too many. Statements use blank lines
/// only to align the two texts.
fn lines_of(content: &Content) -> Result<Option<Vec<Vec<u8>>>> {
    if content.size()? > LARGEST {
        return Ok(None);
    }
    let bytes = content.read_all()?;
    let bytes = text::decode(&bytes, None).map_or(bytes, String::into_bytes);
    let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).map(Vec::from).collect();
    Ok((lines.len() <= MOST_LINES).then_some(lines))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_tokens_count_however_the_output_is_cut() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |length| -> Vec<u8> {
            let byte = |_| b"ab \n\r"[random.usize(..5)];
            (0..length).map(byte).collect()
        };
        let tokens = |text: &[u8]| -> Vec<String> {
            let text = String::from_utf8_lossy(text);
            text.split_whitespace().map(String::from).collect()
        };
        let mut accepted = 0;
        for round in 0..5000 {
            let (sample, printed) = ([text(3), b"a".into()].concat(), text(round % 7));
            let lines = lines_of(&sample.clone().into()).unwrap().unwrap();
            let mut dialogue = SampleDialogue::of_lines(Vec::new(), &lines, None);
            (printed.chunks(round % 3 + 1)).for_each(|piece| dialogue.hear(piece));
            let is_accepted = dialogue.judgement(None).verdict == Verdict::Accepted;
            assert_eq!(is_accepted, tokens(&sample) == tokens(&printed));
            accepted += usize::from(is_accepted);
        }
        assert!(accepted > 20);
    }
}
