//! Streams an input's whitespace-separated tokens, with their places.

use std::collections::VecDeque;
use std::io::{self, Read};

const BOM: &[u8] = b"\xef\xbb\xbf";
const CHUNK: u64 = 1 << 16;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Spot {
    pub offset: u64,
    pub line: usize,
    pub column: usize,
}

/// A token, or the end of the input. The end has no length, and is on no token's line.
#[derive(Debug, Clone, Copy, Default)]
pub struct Token {
    pub spot: Spot,
    pub length: usize,
    /// How many bytes the window had kept before this token.
    start: usize,
}

impl Token {
    #[inline]
    pub fn is_end(&self) -> bool {
        self.length == 0
    }
}

/// Always one token ahead. A token's text is not copied: it stays in a window on the input.
pub struct Tokens<'a> {
    /// The token taken last.
    pub current: Token,
    pub next: Token,
    /// The tokens after `next` that have been peeked at.
    further: VecDeque<Token>,
    /// Why the input ended too early.
    pub error: Option<io::Error>,
    /// `None` once all of it has been read.
    input: Option<Box<dyn Read + 'a>>,
    /// How many bytes of a token to keep.
    keep: usize,
    /// The input from the current token on, with long tokens and long gaps cut short.
    window: Vec<u8>,
    /// How many bytes have left the window at its front, and how many were cut out of it.
    dropped: usize,
    cut: u64,
    /// Where scanning goes on in the window, on which line, and that line's offset in the input.
    at: usize,
    line: usize,
    line_offset: u64,
}

impl<'a> Tokens<'a> {
    pub fn new(input: Box<dyn Read + 'a>, keep: usize) -> Self {
        let current = Token { spot: Spot { offset: 0, line: 1, column: 1 }, ..Token::default() };
        let mut tokens = Self {
            current,
            next: current,
            further: VecDeque::new(),
            error: None,
            input: Some(input),
            keep,
            window: Vec::new(),
            dropped: 0,
            cut: 0,
            at: 0,
            line: 1,
            line_offset: 0,
        };
        if tokens.refill(0) && tokens.window.starts_with(BOM) {
            (tokens.at, tokens.line_offset) = (BOM.len(), BOM.len() as u64);
        }
        tokens.next = tokens.scan();
        tokens
    }

    /// As much as is kept of the current token, or of a later one.
    #[inline(always)]
    pub fn text(&self, token: &Token) -> &[u8] {
        &self.window[token.start - self.dropped..][..token.length.min(self.keep)]
    }

    /// The current token in backticks, shortened and escaped.
    pub fn quoted(&self) -> String {
        const SHOWN: usize = 40;
        let text = self.text(&self.current);
        let shown = String::from_utf8_lossy(&text[..text.len().min(SHOWN)]);
        let more = if self.current.length > SHOWN { "…" } else { "" };
        format!("`{}{more}`", shown.escape_debug())
    }

    /// The token that comes after `skipped` others.
    #[inline]
    pub fn peek(&mut self, skipped: usize) -> &Token {
        while self.further.len() < skipped {
            self.scan_further();
        }
        self.peeked(skipped)
    }

    #[inline(never)]
    fn scan_further(&mut self) {
        let token = self.scan();
        self.further.push_back(token);
    }

    /// Like [`Tokens::peek`], for a token that has been peeked at.
    #[inline]
    pub fn peeked(&self, skipped: usize) -> &Token {
        if skipped == 0 { &self.next } else { &self.further[skipped - 1] }
    }

    /// Makes the next token the current one.
    pub fn advance(&mut self) {
        self.current = self.next;
        match self.further.is_empty() {
            true => self.next = self.scan(),
            false => self.next = self.further.pop_front().unwrap_or_default(),
        }
    }

    #[inline(always)]
    fn offset(&self, at: usize) -> u64 {
        (self.dropped + at) as u64 + self.cut
    }

    #[inline(always)]
    fn scan(&mut self) -> Token {
        let gap = self.dropped + self.at;
        loop {
            let mut at = self.at;
            while at < self.window.len() && is_blank(self.window[at]) {
                at += 1;
                if self.window[at - 1] == b'\n' {
                    (self.line, self.line_offset) = (self.line + 1, self.offset(at));
                }
            }
            self.at = at;
            if at < self.window.len() {
                break;
            } else if !self.refill(gap) {
                return Token { start: gap, ..Token::default() };
            }
        }
        let (start, offset) = (self.dropped + self.at, self.offset(self.at));
        loop {
            let mut at = self.at;
            while at < self.window.len() && !is_blank(self.window[at]) {
                at += 1;
            }
            self.at = at;
            if at < self.window.len() || !self.refill(start.saturating_add(self.keep)) {
                break;
            }
        }
        let column = (offset - self.line_offset) as usize + 1;
        let length = (self.offset(self.at) - offset) as usize;
        Token { spot: Spot { offset, line: self.line, column }, length, start }
    }

    /// Whether there was more to read. The window keeps only its bytes from the current token up
    /// to `end`, which counts as [`Token::start`] does.
    #[cold]
    fn refill(&mut self, end: usize) -> bool {
        let Some(input) = &mut self.input else { return false };
        self.window.truncate(end - self.dropped);
        self.cut += (self.at - self.window.len()) as u64;
        self.window.drain(..self.current.start - self.dropped);
        (self.dropped, self.at) = (self.current.start, self.window.len());
        let outcome = input.take(CHUNK).read_to_end(&mut self.window);
        self.input.take_if(|_| !outcome.as_ref().is_ok_and(|&count| count as u64 == CHUNK));
        self.error = outcome.err();
        self.at < self.window.len()
    }
}

/// Old test files end with Ctrl-Z.
#[inline(always)]
fn is_blank(byte: u8) -> bool {
    byte <= b' ' && (byte.is_ascii_whitespace() || byte == 0x1a)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn length() -> impl Strategy<Value = usize> {
        let chunk = CHUNK as usize;
        prop_oneof![6 => 1..9usize, 2 => chunk - 9..chunk + 9, 1 => Just(2 * chunk)]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(32))]

        #[test]
        fn tokens_keep_their_texts_and_places_across_chunks(
            pieces in prop::collection::vec((length(), any::<bool>(), length(), 0..4usize), 0..9),
            keep in prop_oneof![Just(5), Just(usize::MAX)],
        ) {
            let (mut text, mut wanted, mut line, mut column) = (Vec::new(), Vec::new(), 1, 1);
            for &(gap, breaks, length, _) in &pieces {
                text.resize(text.len() + gap, if breaks { b'\n' } else { b' ' });
                (line, column) = if breaks { (line + gap, 1) } else { (line, column + gap) };
                wanted.push((Spot { offset: text.len() as u64, line, column }, length));
                text.extend((0..length).map(|at| b'a' + ((at + wanted.len()) % 26) as u8));
                column += length;
            }
            let mut tokens = Tokens::new(Box::new(&text[..]), keep);
            for (&(spot, length), &(.., skipped)) in wanted.iter().zip(&pieces) {
                tokens.advance();
                tokens.peek(skipped);
                prop_assert_eq!((tokens.current.spot, tokens.current.length), (spot, length));
                let kept = &text[spot.offset as usize..][..length.min(keep)];
                prop_assert!(tokens.text(&tokens.current) == kept);
            }
            prop_assert!(tokens.next.is_end());
        }
    }

    #[test]
    fn a_long_token_and_a_long_gap_take_little_memory() {
        let long = |byte| io::repeat(byte).take(16 * CHUNK);
        let mut tokens = Tokens::new(Box::new(long(b'7').chain(long(b' ')).chain(&b"8"[..])), 3);
        tokens.advance();
        assert_eq!([tokens.text(&tokens.current), tokens.text(&tokens.next)], [&b"777"[..], b"8"]);
        assert!(tokens.window.capacity() as u64 <= 4 * CHUNK);
    }
}
