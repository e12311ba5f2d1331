//! Sends each line back at once, until a 0.

use std::io;

fn main() -> io::Result<()> {
    let mut line = String::new();
    while io::stdin().read_line(&mut line)? > 0 && line != "0\n" {
        print!("{line}");
        line.clear();
    }
    Ok(())
}
