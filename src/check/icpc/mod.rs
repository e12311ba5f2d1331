//! The default output validator of the ICPC problem package format.
//!
//! It differs from `judge`'s own comparison on purpose: case is ignored unless asked for, integers
//! fall under a tolerance too, and a tolerance's boundary lies where `f64` arithmetic puts it.
//! Numbers are decimal, as the format's specification says; Kattis's program also reads C's
//! hexadecimal ones. Memory is constant, whatever a token's length.

use std::io::{self, BufRead};

/// Tokens shorter than this are compared in place, when both are wholly buffered.
const SHORT_TOKEN: usize = 64;
/// Two neighbouring `f64` values have a midpoint of at most 768 significant digits.
const KEPT_DIGITS: usize = 800;

/// The validator's arguments.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Flags {
    case_sensitive: bool,
    space_change_sensitive: bool,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

/// The first difference, in bytes from the start of each file: where the differing token starts,
/// or the differing byte of whitespace.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rejection {
    pub answer_offset: u64,
    pub output_offset: u64,
    pub reason: Reason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    DifferentToken,
    OutsideTolerance,
    /// Under a tolerance, the answer has a finite number and the output does not.
    NotANumber,
    Whitespace,
    OutputTooShort,
    OutputTooLong,
}

impl Flags {
    /// A later tolerance replaces an earlier one, since a legacy package may give flags both for
    /// the problem and for a group of cases.
    pub fn parse(args: &[String]) -> Result<Flags, String> {
        let mut flags = Flags::default();
        let mut args = args.iter();
        while let Some(flag) = args.next() {
            let mut tolerance = || {
                let value = args.next().and_then(|text| parse_number(text.as_bytes()));
                let value = value.filter(|&value| value >= 0.0);
                value.ok_or_else(|| format!("`{flag}` needs a number from 0 up, such as 1e-6"))
            };
            match flag.as_str() {
                "case_sensitive" => flags.case_sensitive = true,
                "space_change_sensitive" => flags.space_change_sensitive = true,
                "float_absolute_tolerance" => flags.absolute_tolerance = Some(tolerance()?),
                "float_relative_tolerance" => flags.relative_tolerance = Some(tolerance()?),
                "float_tolerance" => {
                    flags.absolute_tolerance = Some(tolerance()?);
                    flags.relative_tolerance = flags.absolute_tolerance;
                }
                _ => {
                    return Err(format!(
                        "the default validator has no flag `{flag}`; it has case_sensitive, \
                         space_change_sensitive, float_tolerance, float_absolute_tolerance and \
                         float_relative_tolerance"
                    ));
                }
            }
        }
        Ok(flags)
    }

    fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }

    fn same_text(&self, a: &[u8], b: &[u8]) -> bool {
        if self.case_sensitive {
            a == b
        } else {
            a.eq_ignore_ascii_case(b)
        }
    }

    /// Judges two tokens whose text differs, by their values where they have any.
    fn judge_values(&self, expected: Option<f64>, actual: Option<f64>) -> Option<Reason> {
        let Some(expected) = expected.filter(|_| self.has_tolerance()) else {
            return Some(Reason::DifferentToken);
        };
        let Some(actual) = actual else {
            return Some(Reason::NotANumber);
        };
        let error = (expected - actual).abs();
        let relative = self.relative_tolerance.map(|ratio| ratio * expected.abs());
        let allows = |limit: Option<f64>| limit.is_some_and(|limit| error <= limit);
        let inside = allows(self.absolute_tolerance) || allows(relative);
        (!inside).then_some(Reason::OutsideTolerance)
    }
}

/// `None` accepts the output.
pub fn compare(
    flags: &Flags,
    answer: impl BufRead,
    output: impl BufRead,
) -> io::Result<Option<Rejection>> {
    let (mut answer, mut output) = (Stream::new(answer), Stream::new(output));
    loop {
        let identical = identical_tokens(answer.buffered()?, output.buffered()?);
        answer.advance(identical);
        output.advance(identical);

        let same_space = skip_space(flags, &mut answer, &mut output)?;
        let (answer_offset, output_offset) = (answer.offset, output.offset);
        let reason = match (answer.peek()?, output.peek()?) {
            _ if !same_space => Some(Reason::Whitespace),
            (None, None) => return Ok(None),
            (Some(_), None) => Some(Reason::OutputTooShort),
            (None, Some(_)) => Some(Reason::OutputTooLong),
            (Some(_), Some(_)) => judge_token(flags, &mut answer, &mut output)?,
        };
        if let Some(reason) = reason {
            return Ok(Some(Rejection {
                answer_offset,
                output_offset,
                reason,
            }));
        }
    }
}

/// C's `isspace`. Unlike `u8::is_ascii_whitespace`, it includes the vertical tab.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The length of a common start that ends between tokens. It passes under any flags.
fn identical_tokens(a: &[u8], b: &[u8]) -> usize {
    const BLOCK: usize = 32;
    let blocks = a.as_chunks::<BLOCK>().0.iter().zip(b.as_chunks().0);
    let common = BLOCK * blocks.take_while(|(a, b)| a == b).count();
    let last_space = a[..common].iter().rposition(|&byte| is_space(byte));
    last_space.unwrap_or(0)
}

/// Moves both to their next token, or stops with `false` where whitespace differs and must not.
fn skip_space(
    flags: &Flags,
    answer: &mut Stream<impl BufRead>,
    output: &mut Stream<impl BufRead>,
) -> io::Result<bool> {
    if !flags.space_change_sensitive {
        answer.read_while(is_space, |_| {})?;
        output.read_while(is_space, |_| {})?;
        return Ok(true);
    }
    loop {
        let expected = answer.peek()?.filter(|&byte| is_space(byte));
        let actual = output.peek()?.filter(|&byte| is_space(byte));
        if expected != actual || expected.is_none() {
            return Ok(expected == actual);
        }
        answer.advance(1);
        output.advance(1);
    }
}

/// Judges the token at which each stands. If it passes, both are left just after it.
fn judge_token(
    flags: &Flags,
    answer: &mut Stream<impl BufRead>,
    output: &mut Stream<impl BufRead>,
) -> io::Result<Option<Reason>> {
    let (Some(expected), Some(actual)) = (answer.short_token()?, output.short_token()?) else {
        return judge_token_in_pieces(flags, answer, output);
    };
    let reason = if flags.same_text(expected, actual) {
        None
    } else {
        flags.judge_values(parse_number(expected), parse_number(actual))
    };
    let lengths = (expected.len(), actual.len());
    answer.advance(lengths.0);
    output.advance(lengths.1);
    Ok(reason)
}

fn judge_token_in_pieces(
    flags: &Flags,
    answer: &mut Stream<impl BufRead>,
    output: &mut Stream<impl BufRead>,
) -> io::Result<Option<Reason>> {
    // Nothing can be read twice, so the common start is parsed in case the rest differs.
    let mut start = LongNumber::default();
    loop {
        let (expected, actual) = (answer.buffered()?, output.buffered()?);
        let common = (expected.iter().zip(actual))
            .take_while(|&(&a, &b)| !is_space(a) && flags.same_text(&[a], &[b]))
            .count();
        if common == 0 {
            break;
        }
        if flags.has_tolerance() {
            start.push(&expected[..common]);
        }
        answer.advance(common);
        output.advance(common);
    }
    if answer.peek()?.is_none_or(is_space) && output.peek()?.is_none_or(is_space) {
        return Ok(None);
    }
    if !flags.has_tolerance() {
        return Ok(Some(Reason::DifferentToken));
    }
    let expected = answer.finish_number(start.clone())?;
    Ok(flags.judge_values(expected, output.finish_number(start)?))
}

/// A reader that knows how far it is.
struct Stream<R> {
    reader: R,
    offset: u64,
}

impl<R: BufRead> Stream<R> {
    fn new(reader: R) -> Self {
        Stream { reader, offset: 0 }
    }

    fn buffered(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.buffered()?.first().copied())
    }

    fn advance(&mut self, bytes: usize) {
        self.reader.consume(bytes);
        self.offset += bytes as u64;
    }

    fn short_token(&mut self) -> io::Result<Option<&[u8]>> {
        let buffered = self.buffered()?;
        let end = (buffered.iter().take(SHORT_TOKEN)).position(|&byte| is_space(byte));
        Ok(end.map(|end| &buffered[..end]))
    }

    fn read_while(
        &mut self,
        wanted: impl Fn(u8) -> bool,
        mut receive: impl FnMut(&[u8]),
    ) -> io::Result<()> {
        loop {
            let buffered = self.buffered()?;
            let length = buffered.iter().take_while(|&&byte| wanted(byte)).count();
            let is_last = length == 0 || length < buffered.len();
            receive(&buffered[..length]);
            self.advance(length);
            if is_last {
                return Ok(());
            }
        }
    }

    /// The value of the token that began with `start` and goes on here.
    fn finish_number(&mut self, mut start: LongNumber) -> io::Result<Option<f64>> {
        self.read_while(|byte| !is_space(byte), |piece| start.push(piece))?;
        Ok(start.value())
    }
}

/// Rust's grammar is the specification's, once `inf` and `nan` are left out.
fn parse_number(token: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}

/// A number read in pieces, of which only what decides the nearest `f64` is kept.
/// Its size is 0.`digits` × 10^(`point` ± `exponent`).
#[derive(Clone, Default)]
struct LongNumber {
    place: Place,
    negative: bool,
    has_digit: bool,
    /// From the first that is not 0. A last `1` stands for any that are dropped and not all 0.
    digits: String,
    point: i64,
    exponent_negative: bool,
    exponent: i64,
}

/// How far into a number's grammar a token has come.
#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Start,
    Integer,
    Fraction,
    AfterE,
    AfterExponentSign,
    Exponent,
    Invalid,
}

impl LongNumber {
    fn push(&mut self, piece: &[u8]) {
        use Place::*;
        for &byte in piece {
            self.place = match (self.place, byte) {
                (Start, b'+' | b'-') => {
                    self.negative = byte == b'-';
                    Integer
                }
                (Start | Integer, b'0'..=b'9') => {
                    self.push_digit(byte);
                    self.point += 1;
                    Integer
                }
                (Start | Integer, b'.') => Fraction,
                (Fraction, b'0'..=b'9') => {
                    self.push_digit(byte);
                    Fraction
                }
                (Integer | Fraction, b'e' | b'E') => AfterE,
                (AfterE, b'+' | b'-') => {
                    self.exponent_negative = byte == b'-';
                    AfterExponentSign
                }
                (AfterE | AfterExponentSign | Exponent, b'0'..=b'9') => {
                    let shifted = self.exponent.saturating_mul(10);
                    self.exponent = shifted.saturating_add(i64::from(byte - b'0'));
                    Exponent
                }
                _ => {
                    self.place = Invalid;
                    return;
                }
            };
        }
    }

    fn push_digit(&mut self, digit: u8) {
        self.has_digit = true;
        match (self.digits.len(), digit) {
            (0, b'0') => self.point -= 1,
            (..KEPT_DIGITS, _) => self.digits.push(char::from(digit)),
            (KEPT_DIGITS, b'1'..) => self.digits.push('1'),
            _ => {}
        }
    }

    fn value(&self) -> Option<f64> {
        let complete = [Place::Integer, Place::Fraction, Place::Exponent].contains(&self.place);
        if !complete || !self.has_digit {
            return None;
        }
        let exponent = if self.exponent_negative {
            self.point.saturating_sub(self.exponent)
        } else {
            self.point.saturating_add(self.exponent)
        };
        let sign = if self.negative { "-" } else { "" };
        parse_number(format!("{sign}0.{}e{exponent}", self.digits).as_bytes())
    }
}

#[cfg(test)]
mod tests;
