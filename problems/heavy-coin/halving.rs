//! Wrong: halves the suspects, as a binary search would, and runs out of weighings.
//!
//! A balance has three outcomes. Using two of them takes up to 29 weighings.

use std::io::{self, Write};

fn read_line() -> io::Result<String> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    Ok(line.trim().to_string())
}

fn main() -> io::Result<()> {
    let mut output = io::stdout().lock();
    let mut suspects: u32 = read_line()?.parse().expect("a number of coins");
    let mut first = 1;
    while suspects > 1 {
        let pan = suspects / 2;
        writeln!(output, "? {first} {} {pan}", first + pan)?;
        output.flush()?;
        (first, suspects) = match read_line()?.as_str() {
            "left" => (first, pan),
            "right" => (first + pan, pan),
            "neither" => (first + 2 * pan, suspects - 2 * pan),
            reply => panic!("unexpected reply {:?}", reply),
        };
    }
    writeln!(output, "! {first}")?;
    output.flush()
}
