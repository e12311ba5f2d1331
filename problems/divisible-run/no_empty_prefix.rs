//! Wrong: forgets the empty prefix, and so misses every run that starts at the first number.

use std::collections::HashMap;
use std::io;

fn divisible_run(numbers: &[u64], modulus: u64) -> Option<(usize, usize)> {
    let mut prefix_with_remainder = HashMap::new();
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
