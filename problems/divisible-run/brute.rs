//! The reference: adds up every run, in O(n^2) time.
//!
//! It finds the run that starts first and the solution finds the one that ends first, so the two
//! often differ and only the checker can compare them.

use std::io;

fn divisible_run(numbers: &[u64], modulus: u64) -> Option<(usize, usize)> {
    for first in 1..=numbers.len() {
        let mut remainder = 0;
        for last in first..=numbers.len() {
            remainder = (remainder + numbers[last - 1]) % modulus;
            if remainder == 0 {
                return Some((first, last));
            }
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
