//! The reference: tries the moves from every heap in turn, and knows only the rules.
//!
//! A player can win exactly when allowed the smallest move that wins, so that one number is all
//! there is to remember of a heap. It takes 4 bytes a stone: 400 MB for the largest heap.

use std::io::{self, BufWriter, Write};

/// Extends the table of each heap's smallest winning move, where taking everything is allowed.
fn search_up_to(stones: usize, smallest_win: &mut Vec<u32>) {
    for heap in smallest_win.len()..=stones {
        let leaves_no_reply = |&take: &usize| smallest_win[heap - take] as usize > 2 * take;
        let take = (1..heap).find(leaves_no_reply).unwrap_or(heap);
        smallest_win.push(take as u32);
    }
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut output = BufWriter::new(io::stdout().lock());
    let mut smallest_win = Vec::new();
    for token in input.split_ascii_whitespace() {
        let stones = token.parse().expect("a number of stones");
        search_up_to(stones, &mut smallest_win);
        let take = smallest_win[stones] as usize;
        // The first move may not take everything.
        if take == stones {
            writeln!(output, "lose")?;
        } else {
            writeln!(output, "{take}")?;
        }
    }
    output.flush()
}
