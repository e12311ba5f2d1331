//! Wrong: the right method, with room for one term for each value that k can take.
//!
//! The sequence has about k ln(n / k) terms, over seven times as many at the limits.

use std::io::{self, BufWriter, Write};

const MAX_TERMS: usize = 100_005;

fn terms_up_to(limit: u32, k: u32) -> Vec<u32> {
    let mut terms = vec![0; MAX_TERMS];
    let (mut count, mut step) = (0, 0);
    let mut term = 1;
    while term <= limit {
        terms[count] = term;
        count += 1;
        while k * terms[step] < term {
            step += 1;
        }
        term += terms[step];
    }
    terms.truncate(count);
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
