//! ZOJ 2290, "Game".
//!
//! Two players take stones from a heap of N. The first move takes at least one stone and not all.
//! Each later move takes from one stone up to twice the move before it. Whoever takes the last
//! stone wins. For each N in the input (2 <= N <= 10^8, until end of file), print the smallest
//! winning first move, or `lose` if there is none.
//!
//! # Method
//!
//! Every n >= 1 is, in exactly one way, a sum of Fibonacci numbers 1, 2, 3, 5, 8, ... in which each
//! term is more than twice the one below it; that is, no two are neighbours (Zeckendorf's theorem).
//! Call its smallest term z(n). For example 12 = 8 + 3 + 1, so z(12) = 1.
//!
//! The player who faces n stones wins exactly when allowed to take z(n). By induction on n:
//!
//! - Taking z(n) wins. It empties the heap, or leaves one whose smallest term is more than twice
//!   the move, and so out of the opponent's reach.
//! - Taking x < z(n) loses. It leaves the larger terms and those of z(n) - x. If the smallest of
//!   these were more than 2x, the terms of z(n) - x and of x together would be a second such sum
//!   for z(n), which is already a single term. So the opponent can take it.
//!
//! The answer is therefore z(N), unless that is the whole heap: Fibonacci numbers lose.
//!
//! # Cost
//!
//! O(log N) a heap: one pass over the 38 Fibonacci numbers up to 10^8.

use std::io::{self, BufRead, BufWriter, Write};

const MAX_STONES: u32 = 100_000_000;

/// 1, 2, 3, 5, 8, ..., none above `limit`.
fn fibonacci_up_to(limit: u32) -> Vec<u32> {
    let mut numbers = Vec::new();
    let (mut current, mut next) = (1, 2);
    while current <= limit {
        numbers.push(current);
        (current, next) = (next, current + next);
    }
    numbers
}

/// z(stones). Taking the largest term that fits, again and again, gives Zeckendorf's sum.
fn smallest_term(stones: u32, fibonacci: &[u32]) -> u32 {
    let mut rest = stones;
    for &term in fibonacci.iter().rev() {
        if term < rest {
            rest -= term;
        } else if term == rest {
            break;
        }
    }
    rest
}

fn main() -> io::Result<()> {
    let fibonacci = fibonacci_up_to(MAX_STONES);
    let mut output = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lock().lines() {
        for token in line?.split_ascii_whitespace() {
            let stones = token.parse().expect("a number of stones");
            let take = smallest_term(stones, &fibonacci);
            if take == stones {
                writeln!(output, "lose")?;
            } else {
                writeln!(output, "{take}")?;
            }
        }
    }
    output.flush()
}
