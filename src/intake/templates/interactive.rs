use std::io::{BufRead, Write};

fn solve(judge: &mut Judge) {
    let n: usize = judge.read();
    judge.say(format_args!("! {n}"));
}

fn main() {
    solve(&mut Judge::default());
}

/// The other side of the dialogue. It reads a line at a time, so it never waits for too much.
#[derive(Default)]
struct Judge {
    line: String,
    taken: usize,
}

impl Judge {
    #[track_caller]
    fn read<T: std::str::FromStr>(&mut self) -> T {
        while self.line[self.taken..].trim_start().is_empty() {
            self.line.clear();
            self.taken = 0;
            let length = std::io::stdin().lock().read_line(&mut self.line).unwrap();
            assert!(length > 0, "the input has ended");
        }
        let rest = self.line[self.taken..].trim_start();
        let word = rest.split_whitespace().next().unwrap();
        self.taken = self.line.len() - rest.len() + word.len();
        match word.parse() {
            Ok(value) => value,
            Err(_) => panic!("cannot read {:?} as {}", word, std::any::type_name::<T>()),
        }
    }

    /// Sends one line, and flushes it.
    fn say(&mut self, line: impl std::fmt::Display) {
        let mut out = std::io::stdout().lock();
        writeln!(out, "{line}").unwrap();
        out.flush().unwrap();
    }
}
