//! An interactor: `ask INPUT` counts down from the number in INPUT, and wants each number back
//! before it sends the next. A 0 ends the dialogue.

use std::{env, fs, io, process};

fn main() -> io::Result<()> {
    let input = fs::read_to_string(env::args().nth(1).unwrap())?;
    let mut reply = String::new();
    for number in (1..=input.trim().parse::<u32>().unwrap()).rev() {
        println!("{number}");
        reply.clear();
        io::stdin().read_line(&mut reply)?;
        if reply.trim().parse() != Ok(number) {
            process::exit(1);
        }
    }
    println!("0");
    Ok(())
}
