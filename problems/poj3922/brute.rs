//! The reference: tries the moves from every heap in turn, and knows only the rules.
//!
//! A player can win exactly when allowed the smallest move that wins, so that one number is all
//! there is to remember of a heap. It takes 4 bytes a stone, and time up to n^2 where k is large.

use std::io::{self, BufWriter, Write};

/// The smallest winning move from `stones`, where taking everything is allowed.
fn smallest_winning_move(stones: u32, k: u32) -> u32 {
    let mut smallest_win: Vec<u32> = Vec::new();
    for heap in 0..=stones {
        let leaves_no_reply = |&take: &u32| {
            let reply = smallest_win[(heap - take) as usize];
            u64::from(reply) > u64::from(k) * u64::from(take)
        };
        let take = (1..heap).find(leaves_no_reply).unwrap_or(heap);
        smallest_win.push(take);
    }
    smallest_win[stones as usize]
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut output = BufWriter::new(io::stdout().lock());
    let mut tokens = input.split_ascii_whitespace();
    let mut read = || -> u32 {
        let token = tokens.next().expect("more input");
        token.parse().expect("a number")
    };
    for case in 1..=read() {
        let (stones, k) = (read(), read());
        let take = smallest_winning_move(stones, k);
        // The first move may not take everything.
        if take == stones {
            writeln!(output, "Case {case}: lose")?;
        } else {
            writeln!(output, "Case {case}: {take}")?;
        }
    }
    output.flush()
}
