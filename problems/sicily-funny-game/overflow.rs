//! Wrong: the right method in `i32`, where twice a number from 2^30 upward overflows.
//!
//! An optimised build wraps round in silence. `judge run --debug` stops at the line.

use std::io::{self, BufWriter, Write};

fn first_player_wins(a: i32, b: i32) -> bool {
    let (mut larger, mut smaller) = (a.max(b), a.min(b));
    let mut first_to_move = true;
    while larger != smaller && larger < 2 * smaller {
        (larger, smaller) = (smaller, larger - smaller);
        first_to_move = !first_to_move;
    }
    first_to_move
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
