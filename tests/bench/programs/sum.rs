//! Prints the sum of each line's numbers.

use std::io::{self, BufRead, BufWriter, Write};

fn main() -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lock().lines() {
        let line = line?;
        let numbers = line.split(' ').map(|token| token.parse::<u64>().unwrap());
        writeln!(output, "{}", numbers.sum::<u64>())?;
    }
    output.flush()
}
