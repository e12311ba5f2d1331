//! "Divisible Run", an example of a problem with many right answers.
//!
//! The input gives n and m, then n numbers (1 <= n <= 10^5; m and the numbers are from 1 to 10^9).
//! Find a run of one or more neighbouring numbers whose sum is a multiple of m. Print the positions
//! of its first and last number, counting from 1, or `none` if there is no such run. Any such run
//! is accepted.
//!
//! # Method
//!
//! Let p(i) be the sum of the first i numbers, with p(0) = 0. The run from l to r sums to
//! p(r) - p(l - 1), which is a multiple of m exactly when those two leave the same remainder. So
//! note where each remainder occurs, and stop at the first that occurs again. If none does, no run
//! exists.
//!
//! # Cost
//!
//! O(n) expected time, and O(n) memory.

use std::collections::HashMap;
use std::io;

/// The first and last position of a run whose sum `modulus` divides.
fn divisible_run(numbers: &[u64], modulus: u64) -> Option<(usize, usize)> {
    let mut prefix_with_remainder = HashMap::from([(0, 0)]);
    let mut remainder = 0;
    for (last, number) in (1..).zip(numbers) {
        remainder = (remainder + number) % modulus;
        if let Some(before) = prefix_with_remainder.insert(remainder, last) {
            return Some((before + 1, last));
        }
    }
    None
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();
    let mut read = || -> u64 {
        let token = tokens.next().expect("more input");
        token.parse().expect("a number")
    };
    let (count, modulus) = (read(), read());
    let numbers: Vec<u64> = (0..count).map(|_| read()).collect();
    match divisible_run(&numbers, modulus) {
        Some((first, last)) => println!("{first} {last}"),
        None => println!("none"),
    }
    Ok(())
}
