//! Wrong: takes the heap down to the nearest Fibonacci number.
//!
//! Those heaps lose only for a player who cannot take them whole. From 12 this takes 4, and the
//! opponent takes the other 8. Where the move does win, a smaller one may too: from 17 it takes 4,
//! and 1 is enough.

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut output = BufWriter::new(io::stdout().lock());
    for token in input.split_ascii_whitespace() {
        let stones: u32 = token.parse().expect("a number of stones");
        let (mut nearest, mut next) = (1, 2);
        while next <= stones {
            (nearest, next) = (next, nearest + next);
        }
        if nearest == stones {
            writeln!(output, "lose")?;
        } else {
            writeln!(output, "{}", stones - nearest)?;
        }
    }
    output.flush()
}
