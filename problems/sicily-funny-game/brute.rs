//! The reference: searches the game tree, and knows only the rules.
//!
//! It tries the largest subtraction first and stops at the first move that wins. In that order the
//! search stays under 100 moves deep, and answers even the largest pairs at once.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

/// Whether the player to move wins. `known` holds the positions that are already searched.
fn mover_wins(a: u32, b: u32, known: &mut HashMap<(u32, u32), bool>) -> bool {
    let (larger, smaller) = (a.max(b), a.min(b));
    if smaller == 0 {
        // The opponent has just made a 0.
        return false;
    }
    if let Some(&wins) = known.get(&(larger, smaller)) {
        return wins;
    }
    let wins = (1..=larger / smaller)
        .rev()
        .any(|multiple| !mover_wins(larger - multiple * smaller, smaller, known));
    known.insert((larger, smaller), wins);
    wins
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
        if mover_wins(a, b, &mut HashMap::new()) {
            writeln!(output, "Singa wins")?;
        } else {
            writeln!(output, "Suny wins")?;
        }
    }
    output.flush()
}
