//! Wrong: compares the numbers' ratio with the golden ratio in floating point.
//!
//! The rule is true, but a ratio of two numbers near 2^31 can lie closer to the golden ratio than
//! an `f64` can tell.

use std::io::{self, BufWriter, Write};

fn first_player_wins(a: u32, b: u32) -> bool {
    let golden_ratio = (1.0 + 5.0_f64.sqrt()) / 2.0;
    a == b || f64::from(a.max(b)) / f64::from(a.min(b)) > golden_ratio
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut output = BufWriter::new(io::stdout().lock());
    let tokens = input.split_ascii_whitespace();
    let mut numbers = tokens.map(|token| token.parse().expect("a number"));
    while let (Some(a), Some(b)) = (numbers.next(), numbers.next()) {
        if (a, b) == (0, 0) {
            break;
        }
        if first_player_wins(a, b) {
            writeln!(output, "Singa wins")?;
        } else {
            writeln!(output, "Suny wins")?;
        }
    }
    output.flush()
}
