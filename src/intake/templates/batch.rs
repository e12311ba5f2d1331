use std::io::{BufWriter, Read, Write};

fn solve(input: &mut Input, out: &mut impl Write) -> std::io::Result<()> {
    // For input that runs to the end of the file: `while !input.is_empty() { ... }`
    let n: usize = input.read();
    writeln!(out, "{n}")
}

fn main() -> std::io::Result<()> {
    let mut text = String::new();
    std::io::stdin().lock().read_to_string(&mut text)?;
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    solve(&mut Input(&text), &mut out)?;
    out.flush()
}

/// What is left of the input.
struct Input<'a>(&'a str);

#[allow(dead_code)]
impl<'a> Input<'a> {
    /// Whether only white space is left.
    fn is_empty(&self) -> bool {
        self.0.bytes().all(|byte| byte <= b' ')
    }

    fn word(&mut self) -> &'a str {
        let start = self.0.bytes().position(|byte| byte > b' ');
        let rest = &self.0[start.expect("the input has ended")..];
        let end = rest.bytes().position(|byte| byte <= b' ');
        let (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        self.0 = rest;
        word
    }

    #[track_caller]
    fn read<T: std::str::FromStr>(&mut self) -> T {
        let word = self.word();
        match word.parse() {
            Ok(value) => value,
            Err(_) => panic!("cannot read {:?} as {}", word, std::any::type_name::<T>()),
        }
    }

    fn vec<T: std::str::FromStr>(&mut self, count: usize) -> Vec<T> {
        (0..count).map(|_| self.read()).collect()
    }

    /// The rest of the current line, which is empty after its last word.
    fn line(&mut self) -> &'a str {
        let (line, rest) = self.0.split_once('\n').unwrap_or((self.0, ""));
        self.0 = rest;
        line.trim_end_matches('\r')
    }
}
