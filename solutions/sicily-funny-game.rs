//! Sicily, "Funny Game", also known as Euclid's game.
//!
//! Singa and Suny play with two positive integers, Singa first. A move subtracts a positive
//! multiple of the smaller number from the larger, without going below 0. Whoever makes a 0 wins.
//! For each pair in the input (both below 2^31, in either order), print `Singa wins` or
//! `Suny wins`. The pair `0 0` ends the input and gets no answer.
//!
//! # Method
//!
//! Let a >= b, and r = a mod b. The player to move is in one of three situations:
//!
//! - r = 0, as with equal numbers. One move makes a 0, and wins.
//! - a > 2b. The player can leave (b, r), or leave (b + r, b), from which the opponent's only move
//!   is to (b, r). So the player chooses who moves from (b, r), and wins whichever way that goes.
//! - b < a < 2b. The only move is to (b, r).
//!
//! So follow the forced moves. The first player who is not forced wins.
//!
//! # Cost
//!
//! O(log a) a pair: the forced moves are steps of Euclid's algorithm, fewer than 45 below 2^31.

use std::io::{self, BufWriter, Write};

fn first_player_wins(a: u32, b: u32) -> bool {
    let (mut larger, mut smaller) = (a.max(b), a.min(b));
    let mut first_to_move = true;
    // A difference, where `larger < 2 * smaller` would overflow a signed 32-bit number.
    while larger != smaller && larger - smaller < smaller {
        (larger, smaller) = (smaller, larger - smaller);
        first_to_move = !first_to_move;
    }
    first_to_move
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut output = BufWriter::new(io::stdout().lock());
    let tokens = input.split_ascii_whitespace();
    let mut numbers = tokens.map(|token| token.parse().expect("a number"));
    // The end of the file ends the input too, in case a judge's data lacks the `0 0`.
    while let (Some(a), Some(b)) = (numbers.next(), numbers.next()) {
        if (a, b) == (0, 0) {
            break;
        }
        if first_player_wins(a, b) {
            writeln!(output, "Singa wins")?;
        } else {
            writeln!(output, "Suny wins")?;
        }
    }
    output.flush()
}
