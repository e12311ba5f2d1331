//! `generator SEED` prints two numbers from 1 to 10^9.

use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};

fn main() {
    let mut hasher = DefaultHasher::new();
    env::args().nth(1).hash(&mut hasher);
    let (bits, limit) = (hasher.finish(), 1_000_000_000);
    println!("{} {}", bits % limit + 1, bits / limit % limit + 1);
}
