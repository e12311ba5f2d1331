//! Wrong: guesses that the losing heaps follow a(i) = a(i - 1) + a(i - k).
//!
//! That gives the powers of two for k = 1 and the Fibonacci numbers for k = 2. But for k = 3 it
//! goes 1, 2, 3, 4, 6, 9, where the losing heap after 6 is 8.

use std::io::{self, BufWriter, Write};

fn terms_up_to(limit: u32, k: u32) -> Vec<u32> {
    let mut terms = Vec::new();
    let mut term = 1;
    while term <= limit {
        terms.push(term);
        term += terms[terms.len().saturating_sub(k as usize)];
    }
    terms
}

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
