//! POJ 3922, "A simple stone game".
//!
//! Two players take stones from a heap of n. The first move takes at least one stone and not all.
//! Each later move takes from one stone up to k times the move before it. Whoever takes the last
//! stone wins. The input gives t <= 20, then t pairs `n k` (2 <= n <= 10^8, 1 <= k <= 10^5). For
//! the i-th, print `Case i: ` and the smallest winning first move, or `lose` if there is none.
//!
//! # Method
//!
//! Call a sum *sparse* if each term is more than k times the one below it. Build a sequence of
//! terms from 1, always adding the smallest number that is not yet a sparse sum of them. For k = 1
//! it is the powers of two, and for k = 2 the Fibonacci numbers.
//!
//! The term after a is a + b, where b is the first term with k * b >= a. For a sparse sum whose
//! largest term is a goes on with terms before b. By induction those make each of 0 to b - 1 in one
//! way, so such sums make each of a to a + b - 1 in one way. It follows too that every n has
//! exactly one sparse sum, and that it starts with the largest term that fits. Call its smallest
//! term z(n).
//!
//! The player who faces n stones wins exactly when allowed to take z(n). By induction on n:
//!
//! - Taking z(n) wins. It empties the heap, or leaves one whose smallest term is more than k times
//!   the move, and so out of the opponent's reach.
//! - Taking x < z(n) loses. It leaves the larger terms and those of z(n) - x. If the smallest of
//!   these were more than k * x, the terms of z(n) - x and of x together would be a second sparse
//!   sum for z(n), which is already a single term. So the opponent can take it.
//!
//! The answer is therefore z(n), unless that is the whole heap: the terms themselves lose.
//!
//! # Cost
//!
//! O(k log n) time and memory a game, since each term is at least 1 + 1/k times the last. At the
//! limits that is about 750,000 terms, or 3 MB.

use std::io::{self, BufWriter, Write};

/// The sequence for `k`, as far as `limit`.
fn terms_up_to(limit: u32, k: u32) -> Vec<u32> {
    let mut terms = Vec::new();
    let mut term = 1;
    // The place of b, which only moves forward. No term is more than twice the last, so k * b is
    // at most k or twice `term`, and fits.
    let mut step = 0;
    while term <= limit {
        terms.push(term);
        while k * terms[step] < term {
            step += 1;
        }
        term += terms[step];
    }
    terms
}

/// z(stones): what is left when taking the largest term that fits would leave nothing.
fn smallest_term(stones: u32, terms: &[u32]) -> u32 {
    let mut rest = stones;
    loop {
        let largest = terms[terms.partition_point(|&term| term <= rest) - 1];
        if largest == rest {
            return rest;
        }
        rest -= largest;
    }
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
        let take = smallest_term(stones, &terms_up_to(stones, k));
        if take == stones {
            writeln!(output, "Case {case}: lose")?;
        } else {
            writeln!(output, "Case {case}: {take}")?;
        }
    }
    output.flush()
}
