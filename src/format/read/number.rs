//! Reads a whole or a real number from its token.

use crate::format::model::{LIMIT, VarKind};

pub fn are_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// The value of 1 to 18 digits.
#[inline]
fn short_number(digits: &[u8]) -> Option<i64> {
    if !matches!(digits.len(), 1..=18) {
        return None;
    }
    let mut value = 0;
    for byte in digits {
        let digit @ 0..10 = byte.wrapping_sub(b'0') else { return None };
        value = value * 10 + i64::from(digit);
    }
    Some(value)
}

/// As [`parse_number`], for what a program printed: a real number may have an exponent, and one
/// that is too large to hold counts as the largest.
#[inline]
pub fn parse_printed(text: &[u8], kind: &VarKind) -> Result<i128, String> {
    let is_exact = matches!(kind, VarKind::Real { is_exact: true, .. });
    parse_number(text, kind, is_exact).or_else(|wanted| {
        let is_whole = are_digits(text.strip_prefix(b"-").unwrap_or(text));
        let number = str::from_utf8(text).ok().and_then(|it| it.parse::<f64>().ok());
        let is_real = |it: &f64| matches!(kind, VarKind::Real { .. }) && it.is_finite();
        let number = number.filter(|it| !is_exact && (is_whole || is_real(it))).ok_or(wanted)?;
        Ok(((number * kind.unit() as f64).round() as i128).clamp(-LIMIT, LIMIT))
    })
}

/// The value, or what the text should have been. Unless it `is_strict`, further decimals are rounded.
#[inline(always)]
pub fn parse_number(text: &[u8], kind: &VarKind, is_strict: bool) -> Result<i128, String> {
    let unsigned = if let [b'-', rest @ ..] = text { rest } else { text };
    let short = if matches!(kind, VarKind::Integer) { short_number(unsigned) } else { None };
    Ok(match short {
        Some(value) => i128::from(if unsigned.len() < text.len() { -value } else { value }),
        None => parse_long(text, unsigned, kind, is_strict)?,
    })
}

fn parse_long(
    text: &[u8],
    unsigned: &[u8],
    kind: &VarKind,
    is_strict: bool,
) -> Result<i128, String> {
    let (mut whole, mut fraction, mut places) = (unsigned, &b""[..], 0);
    if let VarKind::Real { decimals, is_exact } = *kind {
        places = decimals as usize;
        if let Some(point) = unsigned.iter().position(|&byte| byte == b'.') {
            (whole, fraction) = (&unsigned[..point], &unsigned[point + 1..]);
        }
        if !are_digits(whole) || whole.len() < unsigned.len() && !are_digits(fraction) {
            return Err("a number such as 1.5".into());
        }
        if is_strict && (fraction.len() > places || is_exact && fraction.len() < places) {
            let how = if is_exact { "exactly" } else { "at most" };
            return Err(format!("written with {how} {decimals} decimals"));
        }
    } else if !are_digits(whole) {
        return Err("a whole number".into());
    }
    let mut digits = whole.iter().chain(fraction.iter().chain([b'0'].iter().cycle()).take(places));
    let append = |value: i128, digit: &u8| {
        Some(value * 10 + i128::from(digit - b'0')).filter(|&it| it <= LIMIT)
    };
    let rounds_up = fraction.get(places).is_some_and(|&digit| digit >= b'5');
    match digits.try_fold(0, append).map(|it| LIMIT.min(it + i128::from(rounds_up))) {
        Some(value) if unsigned.len() < text.len() => Ok(-value),
        Some(value) => Ok(value),
        None => Err(format!("within 10^{}", 36 - places)),
    }
}
