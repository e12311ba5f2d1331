//! The checker, called as testlib's are: `check INPUT OUTPUT ANSWER`.
//!
//! Its exit code is the verdict, and what it writes to stderr is the message. It adds up a run
//! itself, and trusts the answer only when that says `none`.

use std::process::ExitCode;
use std::{env, fs};

/// testlib's exit codes.
#[derive(Clone, Copy)]
enum Verdict {
    Accepted = 0,
    WrongAnswer = 1,
    WrongFormat = 2,
    /// The problem's own files are at fault, not the solution.
    Fail = 3,
}

type Rejection = (Verdict, String);

struct Input {
    modulus: u64,
    numbers: Vec<u64>,
}

fn read_file(path: &str) -> Result<String, Rejection> {
    match fs::read(path) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => Err((Verdict::Fail, format!("cannot read {path}: {error}"))),
    }
}

fn parse_input(text: &str) -> Option<Input> {
    let tokens = text.split_ascii_whitespace();
    let mut values = tokens.map(|token| token.parse::<u32>().ok().map(u64::from));
    let (count, modulus) = (values.next()??, values.next()??);
    let numbers: Vec<u64> = values.collect::<Option<_>>()?;
    (modulus > 0 && numbers.len() as u64 == count).then_some(Input { modulus, numbers })
}

/// Whether `text` gives a run (`true`) or says `none` (`false`). A wrong run is rejected.
fn gives_run(input: &Input, text: &str) -> Result<bool, Rejection> {
    let malformed = || {
        let message = "expected two positions or `none`, and nothing more";
        (Verdict::WrongFormat, message.to_string())
    };
    let position = |token: &str| token.parse::<i64>().map_err(|_| malformed());
    let tokens: Vec<&str> = text.split_ascii_whitespace().take(3).collect();
    let (first, last) = match tokens[..] {
        ["none"] => return Ok(false),
        [first, last] => (position(first)?, position(last)?),
        _ => return Err(malformed()),
    };
    let (count, modulus) = (input.numbers.len() as i64, input.modulus);
    if !(1 <= first && first <= last && last <= count) {
        let message = format!("{first} to {last} is not a run within 1 to {count}");
        return Err((Verdict::WrongAnswer, message));
    }
    let run = &input.numbers[first as usize - 1..last as usize];
    let sum: u64 = run.iter().sum();
    match sum % modulus {
        0 => Ok(true),
        _ => {
            let message = format!("{first} to {last} sums to {sum}, not a multiple of {modulus}");
            Err((Verdict::WrongAnswer, message))
        }
    }
}

fn check(arguments: &[String]) -> Result<(Verdict, String), Rejection> {
    let fail = |message: &str| (Verdict::Fail, message.to_string());
    let [input, output, answer, ..] = arguments else {
        return Err(fail("usage: check INPUT OUTPUT ANSWER"));
    };
    let input = parse_input(&read_file(input)?).ok_or_else(|| fail("the input is malformed"))?;
    let exists = gives_run(&input, &read_file(answer)?)
        .map_err(|(_, message)| fail(&format!("in the answer: {message}")))?;
    let found = gives_run(&input, &read_file(output)?)?;
    let (verdict, message) = match (found, exists) {
        (true, true) => (Verdict::Accepted, "the run's sum is a multiple of m"),
        (false, false) => (Verdict::Accepted, "there is no run"),
        (false, true) => (Verdict::WrongAnswer, "got `none`, but there is a run"),
        (true, false) => (Verdict::Fail, "the answer says `none`, but there is a run"),
    };
    Ok((verdict, message.to_string()))
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (Ok((verdict, message)) | Err((verdict, message))) = check(&arguments);
    eprintln!("{message}");
    ExitCode::from(verdict as u8)
}
