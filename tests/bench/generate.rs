//! `judge gen --largest` on usual problems and on ten times their size, and `judge verify` of that.

use std::fs::{self, File};

use crate::measure::{Job, Rounds, alternate, job};
use crate::workspace::{CASES, ID, SOURCE, SUM, Workspace};
use crate::{Result, table};

const SIZES: [u32; 2] = [200_000, 2_000_000];

const GENERATE: &[&str] = &["gen", ID, "--largest", "--seed", "1"];

/// Each table's name, its lines, and its constraints beside the bound on `n`.
const TABLES: [(&str, &str, &str); 25] = [
    ("values", r#""n", "a[n]""#, r#""1 <= a <= 10^9""#),
    ("values with a bounded sum", r#""n", "a[n]""#, r#""1 <= a <= 10^9", "sum a <= 10^15""#),
    ("values unlike their neighbours", r#""n", "a[n]""#, r#""1 <= a <= 26", "a_i != a_{i+1}""#),
    ("increasing values", r#""n", "a[n]""#, r#""1 <= a <= 10^9", "a is increasing""#),
    ("values from a set", r#""n", "a[n]""#, r#""a in {0, 1, 2}""#),
    ("short lists", r#""n", "n times: k a[k]""#, r#""1 <= k <= 2", "1 <= a <= n""#),
    ("primes up to 10^18", r#""n", "a[n]""#, r#""1 <= a <= 10^18", "a is prime""#),
    ("numbers up to 10^50", r#""n", "a[n]""#, r#""1 <= a <= 10^50""#),
    ("a string with one `S`", r#""n", "s[n]""#, r#""s in [.xS]", "count(s = 'S') = 1""#),
    ("digits without a leading zero", r#""n", "s[n]""#, r#""s in [0-9]", "s_1 != '0'""#),
    ("as many ones as zeros", r#""n", "s[n]""#, r#""s in [01]", "count(s = '1') = n/2""#),
    ("letters unlike their neighbours", r#""n", "s[n]""#, r#""s in [a-z]", "s_i != s_{i+1}""#),
    ("balanced brackets", r#""n", "s[n]""#, r#""s is a balanced bracket sequence""#),
    ("a regular expression", r#""n", "s[n]""#, r#""s matches /[a-z]+(,[a-z]+)*/""#),
    ("words of 10 letters", r#""n", "n times: s""#, r#""s in [a-z]", "|s| <= 10""#),
    ("distinct words", r#""n", "n times: s""#, r#""s in [a-z]", "|s| <= 10", "s is distinct""#),
    (
        "disjoint intervals",
        r#""n", "n times: l r""#,
        r#""1 <= l <= r <= 10^9", "(l, r) are disjoint intervals""#,
    ),
    ("real numbers", r#""n", "a[n]""#, r#""0 <= a <= 10^6", "a has at most 3 decimals""#),
    (
        "distinct rising pairs",
        r#""n", "n times: a b""#,
        r#""1 <= a < b <= 2001", "(a, b) are distinct""#,
    ),
    ("a permutation", r#""n", "p[n]""#, r#""p is a permutation""#),
    ("a weighted tree", r#""n", "n-1 times: u v w""#, r#""u v form a tree", "1 <= w <= 10^9""#),
    (
        "a simple connected graph",
        r#""n", "n times: u v""#,
        r#""u v form a simple connected graph on n vertices""#,
    ),
    (
        "queries of two kinds",
        r#""n", "n times: 1 p x | 2 l r""#,
        r#""1 <= p <= n", "1 <= x <= 10^9", "1 <= l <= r <= n""#,
    ),
    (
        "queries with bounds for each kind",
        r#""n", "n times: op=1 x | 2 x""#,
        r#""if op = 1 then 1 <= x <= n", "if op = 2 then 1 <= x <= 10^9", "count(op = 2) >= 1""#,
    ),
    (
        "pairs with a bounded sum",
        r#""n", "n times: a b""#,
        r#""1 <= a, b", "a + b <= n + 1", "a != 1 or b != 2""#,
    ),
];

pub fn section(rounds: Rounds) -> Result<()> {
    println!("The target is 100 ms for 2·10^5 values, edges or queries.\n");
    table::heading(&["input", "2·10^5", "2·10^6", "growth", "memory, 2·10^6", "verify, 2·10^6"]);
    for (name, lines, constraints) in TABLES {
        let [small, large] = SIZES.map(|size| {
            let constraints = format!(r#"constraints = ["1 <= n <= {size}", {constraints}]"#);
            Workspace::new(SUM, &format!("[input]\nlines = [{lines}]\n{constraints}\n"))
        });
        let workspaces = [small?, large?];
        let generate = |it: &Workspace| Some(job(it.judge(GENERATE)));
        let [small, large] = workspaces.each_ref().map(generate);
        let [small, large, verified] =
            alternate(rounds.or(5), [small, large, Some(verify(&workspaces[1])?)])?;
        let cells = [
            table::milliseconds(&small),
            table::milliseconds(&large),
            table::ratio(&large, &small),
            table::megabytes(&large),
            table::milliseconds(&verified),
        ];
        table::row(name, &cells);
    }
    Ok(())
}

/// Makes the largest input the only case. Without a solution, `verify` only reads it.
fn verify(workspace: &Workspace) -> Result<Job<'static>> {
    fs::remove_file(workspace.path(SOURCE))?;
    workspace.write(&format!("{CASES}/1.out"), "1\n")?;
    let input = File::create(workspace.path(format!("{CASES}/1.in")))?;
    match workspace.judge(GENERATE).stdout(input).output()?.status.success() {
        true => Ok(job(workspace.judge(&["verify", ID]))),
        false => Err("`judge gen` failed".into()),
    }
}
