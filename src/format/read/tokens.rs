//! Streams an input's whitespace-separated tokens, with their places.

use std::collections::VecDeque;
use std::io::{self, BufRead};

const BOM: &[u8] = b"\xef\xbb\xbf";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Spot {
    pub offset: u64,
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, Default)]
pub struct Token {
    /// As much of it as is kept.
    pub text: Vec<u8>,
    pub length: usize,
    pub spot: Spot,
}

pub struct Tokens<R> {
    stream: Stream<R>,
    ahead: VecDeque<Token>,
    /// The token taken last.
    pub current: Token,
    /// The buffers of earlier tokens, so that a token costs no allocation.
    spares: Vec<Vec<u8>>,
}

impl<R: BufRead> Tokens<R> {
    pub fn new(input: R, keep: usize) -> Self {
        let here = Spot { offset: 0, line: 1, column: 1 };
        Self {
            stream: Stream { input, keep, here, is_at_token: false },
            ahead: VecDeque::new(),
            current: Token { spot: here, ..Token::default() },
            spares: Vec::new(),
        }
    }

    /// Where the next token starts. Unlike a peek, this does not put it in the queue.
    #[inline(always)]
    pub fn next_spot(&mut self) -> io::Result<Option<Spot>> {
        match self.ahead.is_empty() {
            true => Ok(self.stream.skip_blanks()?.then_some(self.stream.here)),
            false => Ok(Some(self.ahead[0].spot)),
        }
    }

    /// The token that comes after `skipped` others.
    pub fn peek(&mut self, skipped: usize) -> io::Result<Option<&Token>> {
        while self.ahead.len() <= skipped && self.stream.skip_blanks()? {
            let mut next =
                Token { text: self.spares.pop().unwrap_or_default(), ..Token::default() };
            self.stream.read(&mut next)?;
            self.ahead.push_back(next);
        }
        Ok(self.ahead.get(skipped))
    }

    /// Like [`Tokens::peek`], but only among the tokens that have been peeked at.
    pub fn peeked(&self, skipped: usize) -> Option<&Token> {
        self.ahead.get(skipped)
    }

    /// Makes the next token the current one, if there is one.
    #[inline(always)]
    pub fn advance(&mut self) -> io::Result<bool> {
        if !self.ahead.is_empty() {
            self.take_peeked();
        } else if self.stream.skip_blanks()? {
            self.stream.read(&mut self.current)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn take_peeked(&mut self) {
        if let Some(next) = self.ahead.pop_front() {
            self.spares.push(std::mem::replace(&mut self.current, next).text);
        }
    }
}

/// The bytes that no token has taken yet.
struct Stream<R> {
    input: R,
    /// How many bytes of a token to keep.
    keep: usize,
    here: Spot,
    is_at_token: bool,
}

impl<R: BufRead> Stream<R> {
    /// Whether a token follows.
    #[inline(always)]
    fn skip_blanks(&mut self) -> io::Result<bool> {
        while !self.is_at_token {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                return Ok(false);
            }
            let has_bom = self.here.offset == 0 && buffer.starts_with(BOM);
            let mut used = if has_bom { BOM.len() } else { 0 };
            while used < buffer.len() && is_blank(buffer[used]) {
                self.here.column += 1;
                if buffer[used] == b'\n' {
                    (self.here.line, self.here.column) = (self.here.line + 1, 1);
                }
                used += 1;
            }
            self.is_at_token = used < buffer.len();
            self.here.offset += used as u64;
            self.input.consume(used);
        }
        Ok(true)
    }

    /// Reads the token that starts here.
    #[inline(always)]
    fn read(&mut self, token: &mut Token) -> io::Result<()> {
        token.text.clear();
        (token.length, token.spot) = (0, self.here);
        while self.is_at_token {
            let buffer = self.input.fill_buf()?;
            let mut length = 0;
            while length < buffer.len() && !is_blank(buffer[length]) {
                length += 1;
            }
            token.text.extend_from_slice(&buffer[..length.min(self.keep - token.text.len())]);
            token.length += length;
            self.is_at_token = length > 0 && length == buffer.len();
            self.input.consume(length);
        }
        self.here.offset += token.length as u64;
        self.here.column += token.length;
        Ok(())
    }
}

/// Old test files end with Ctrl-Z.
#[inline]
fn is_blank(byte: u8) -> bool {
    byte <= b' ' && (byte.is_ascii_whitespace() || byte == 0x1a)
}

impl Token {
    /// The token in backticks, shortened and escaped.
    pub fn quoted(&self) -> String {
        const SHOWN: usize = 40;
        let shown = String::from_utf8_lossy(&self.text[..self.text.len().min(SHOWN)]);
        let more = if self.length > SHOWN { "…" } else { "" };
        format!("`{}{more}`", shown.escape_debug())
    }
}
