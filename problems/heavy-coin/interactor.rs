//! The interactor, called as testlib's are: `interactor INPUT OUTPUT`.
//!
//! INPUT holds the number of coins and the heavy one; the solution never sees it. Stdin and stdout
//! are joined to the solution. The exit code is the verdict, and what goes to stderr is the
//! message. OUTPUT gets the number of weighings, for a checker that would score it.

use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use std::{env, fs};

const MAX_WEIGHINGS: u32 = 19;
/// Far more than any valid line, so that one without an end cannot fill the memory.
const MAX_LINE: u64 = 1024;

/// testlib's exit codes, apart from 0 for accepted.
#[derive(Clone, Copy)]
enum Verdict {
    WrongAnswer = 1,
    WrongFormat = 2,
    /// The problem's own files are at fault, not the solution.
    Fail = 3,
}

type Rejection = (Verdict, String);

enum Request {
    Weigh { left: i64, right: i64, count: i64 },
    Name(i64),
}

/// The number of coins, and the heavy one.
fn read_case(path: &str) -> Option<(i64, i64)> {
    let text = fs::read_to_string(path).ok()?;
    let mut numbers = text.split_ascii_whitespace().map(str::parse);
    let (coins, heavy) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    (1..=coins).contains(&heavy).then_some((coins, heavy))
}

fn parse_request(line: &str) -> Option<Request> {
    // Read narrow and kept wide, so that no sum of two can overflow.
    let number = |token: &str| token.parse::<i32>().ok().map(i64::from);
    let tokens: Vec<&str> = line.split_ascii_whitespace().collect();
    match tokens[..] {
        ["?", left, right, count] => Some(Request::Weigh {
            left: number(left)?,
            right: number(right)?,
            count: number(count)?,
        }),
        ["!", coin] => number(coin).map(Request::Name),
        _ => None,
    }
}

/// The solution's next line that is not blank.
fn receive() -> Result<Request, Rejection> {
    let mut bytes = Vec::new();
    while bytes.iter().all(u8::is_ascii_whitespace) {
        bytes.clear();
        let mut solution = io::stdin().lock().take(MAX_LINE);
        if let Ok(0) | Err(_) = solution.read_until(b'\n', &mut bytes) {
            let message = "the output ended before a coin was named";
            return Err((Verdict::WrongAnswer, message.to_string()));
        }
    }
    let line = String::from_utf8_lossy(&bytes);
    parse_request(&line).ok_or_else(|| {
        let message = format!("expected `? a b k` or `! c`, got {:?}", line.trim());
        (Verdict::WrongFormat, message)
    })
}

fn send(line: &str) {
    // A solution that has stopped reading is judged by what it wrote, so a closed pipe is no fault.
    let mut solution = io::stdout().lock();
    let _ = writeln!(solution, "{line}").and_then(|()| solution.flush());
}

/// Answers the solution until it names a coin, and returns how many weighings it used.
fn play(coins: i64, heavy: i64) -> Result<u32, Rejection> {
    let wrong = |message| Err((Verdict::WrongAnswer, message));
    send(&coins.to_string());
    let mut weighings = 0;
    loop {
        let (left, right, count) = match receive()? {
            Request::Weigh { left, right, count } => (left, right, count),
            Request::Name(coin) if coin == heavy => return Ok(weighings),
            Request::Name(coin) => return wrong(format!("coin {heavy} is heavy, not {coin}")),
        };
        weighings += 1;
        if weighings > MAX_WEIGHINGS {
            return wrong(format!("more than {MAX_WEIGHINGS} weighings"));
        }
        if count < 1 || left.min(right) < 1 || left.max(right) + count - 1 > coins {
            return wrong(format!("each pan needs coins from 1 to {coins}"));
        }
        if (left - right).abs() < count {
            return wrong(format!("coin {} is on both pans", left.max(right)));
        }
        if (left..left + count).contains(&heavy) {
            send("left");
        } else if (right..right + count).contains(&heavy) {
            send("right");
        } else {
            send("neither");
        }
    }
}

fn interact(arguments: &[String]) -> Result<u32, Rejection> {
    let fail = |message: &str| (Verdict::Fail, message.to_string());
    let [input, output, ..] = arguments else {
        return Err(fail("usage: interactor INPUT OUTPUT"));
    };
    let (coins, heavy) = read_case(input).ok_or_else(|| fail("the input is malformed"))?;
    let weighings = play(coins, heavy)?;
    fs::write(output, format!("{weighings}\n"))
        .map_err(|error| fail(&format!("cannot write {output}: {error}")))?;
    Ok(weighings)
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match interact(&arguments) {
        Ok(weighings) => {
            eprintln!("found with {weighings} of {MAX_WEIGHINGS} weighings");
            ExitCode::SUCCESS
        }
        Err((verdict, message)) => {
            eprintln!("{message}");
            ExitCode::from(verdict as u8)
        }
    }
}
