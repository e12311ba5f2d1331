//! "Heavy Coin", an example of an interactive problem.
//!
//! Among n coins, numbered from 1 (1 <= n <= 10^9), one is heavier than the rest, which all weigh
//! the same. Find it with a balance, in at most 19 weighings. Read n first. Then:
//!
//! - To weigh, print `? a b k`. The k >= 1 coins from a upward go on the left pan, and the k coins
//!   from b upward on the right; no coin may be on both. Read which pan sinks: `left`, `right` or
//!   `neither`.
//! - To finish, print `! c`, where c is the heavy coin.
//!
//! Flush after each line. For n = 3, a whole dialogue is `3`, `? 1 2 1`, `neither`, `! 3`.
//!
//! # Method
//!
//! The suspects are a range of s coins. Put ceil(s / 3) of them on each pan; for s >= 2 there are
//! enough, and no more than that stay off the balance. Each reply points at one of the three parts,
//! so at most ceil(s / 3) suspects remain. As 3^19 > 10^9, one is left after 19 weighings. No
//! method can promise fewer: 18 weighings have only 3^18 < 10^9 outcomes.
//!
//! # Cost
//!
//! At most ceil(log3 n) weighings, in constant memory.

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
        let pan = suspects.div_ceil(3);
        writeln!(output, "? {first} {} {pan}", first + pan)?;
        // A question that stays in a buffer leaves both programs waiting.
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
