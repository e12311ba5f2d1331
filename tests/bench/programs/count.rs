//! Reads `start end separator`, the last as a byte's value, and prints the numbers from `start` to
//! just before `end`. It stays small, so that the peak memory of a run is the harness's.

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();
    let mut read = || tokens.next().unwrap().parse::<u64>().unwrap();
    let (start, end, separator) = (read(), read(), char::from(read() as u8));
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for number in start..end - 1 {
        write!(output, "{number}{separator}")?;
    }
    writeln!(output, "{}", end - 1)?;
    output.flush()
}
