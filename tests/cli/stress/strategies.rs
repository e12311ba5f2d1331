//! Bugs that only one kind of input shows.

use super::{AMPLE_TIME, c, c_problem, stress, stress_until, table};
use crate::support::Project;
use crate::terminal::Terminal;

const ZERO: &str = r#"printf("0\n");"#;

/// How many inputs the search ran before it found the failure.
fn inputs_until_failure(project: &Project, seed: u64) -> u64 {
    let report = stress(project, &["--json", "--seed", &seed.to_string()]).exits(1).json();
    report["runs"].as_u64().unwrap()
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn two_strings_soon_share_a_few_letters() {
    let spec =
        table("once", &["n", "s[n]", "t[n]"], &["1 <= n <= 2*10^5", "s in [A-Z]", "t in [A-Z]"]);
    let solution = r#"static char s[200001], t[200001]; long n = read(); scanf("%s %s", s, t);
        printf("%d\n", n == 4 && s[0] != s[1] && s[0] == s[3] && s[1] == t[0] && s[0] == t[1] );"#;
    let project = c_problem(&spec, solution, Some(ZERO));
    for seed in 1..=3 {
        assert!(inputs_until_failure(&project, seed) < 3000);
    }
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn disjoint_circles_grow_past_what_chance_gives() {
    let constraints = ["1 <= n <= 5000", "-10^6 <= x, y <= 10^6", "1 <= r <= 10^6"];
    let spec =
        format!("validator = 'valid.c'\n{}", table("once", &["n", "n times: x y r"], &constraints));
    // Circles of one radius on a sparse grid are valid by chance, so the bug needs three radii.
    let solution = r#"long n = read(), a = 0, b = 0, many = 0;
        for (long i = 0; i < n; i++) { read(); read(); long r = read(); if (!a) a = r; else if (r != a && !b) b = r; else many += r != a && r != b && r > 1000; }
        printf("%d\n", many > 100);"#;
    let project = c_problem(&spec, solution, Some(ZERO));
    let validator = "static long x[5000], y[5000], r[5000]; long n = read();
        for (long i = 0; i < n; i++) { x[i] = read(); y[i] = read(); r[i] = read();
            for (long j = 0; j < i; j++) { long a = x[i] - x[j], b = y[i] - y[j], c = r[i] + r[j]; if (a * a + b * b < c * c) return 1; } }";
    project.write("problems/p/valid.c", c(validator));
    inputs_until_failure(&project, 1);
}

#[test]
fn a_graph_of_cliques_grows() {
    let constraints = ["2 <= n <= 300", "1 <= m <= 5000", "u v form a simple graph on n vertices"];
    let spec =
        format!("validator = 'valid.c'\n{}", table("once", &["n m", "m times: u v"], &constraints));
    // Wrong with many vertices of degree 2.
    let solution = r#"static int d[301]; long n = read(), m = read(), twos = 0;
        for (m *= 2; m--;) d[read()]++; while (n) twos += d[n--] == 2; printf("%d\n", twos > 20);"#;
    let project = c_problem(&spec, solution, Some(ZERO));
    project.case("p", "sample", "5 4\n1 2\n2 3\n1 3\n4 5\n", "0\n");
    let validator = "static char e[301][301]; static int u[5000], v[5000]; long n = read(), m = read();
        for (int i = 0; i < m; i++) { u[i] = read(); v[i] = read(); e[u[i]][v[i]] = e[v[i]][u[i]] = 1; }
        for (int i = 0; i < m; i++) for (int w = 1; w <= n; w++) if (w != u[i] && w != v[i] && e[u[i]][w] != e[v[i]][w]) return 1;";
    project.write("problems/p/valid.c", c(validator));
    inputs_until_failure(&project, 1);
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn a_block_of_inserts_is_followed_by_a_block_of_questions() {
    let lines = ["q", "q times: 1 x | 2 x | 3"];
    let spec = format!(
        "validator = 'valid.c'\n{}",
        table("once", &lines, &["1 <= q <= 2000", "1 <= x <= 10^9"])
    );
    // It stands for a solution that reads its whole set for each question.
    let solution = "long size = 0, work = 0;
        for (long q = read(); q--;) { long op = read(); if (op == 3) work += size; else read(), size += op == 1 ? 1 : -1; }
        if (work > 9e5) abort();";
    let project = c_problem(&spec, solution, None);
    let validator = "static long in[2000]; long size = 0;
        for (long q = read(); q--;) { long op = read(), x = op < 3 ? read() : 0, at = 0;
            if (op == 1) in[size++] = x; else if (!size) return 1;
            if (op == 2) { while (at < size && in[at] != x) at++; if (at == size) return 1; in[at] = in[--size]; } }";
    project.write("problems/p/valid.c", c(validator));
    stress(&project, &["--seed=1"]).exits(1).says("RE");
}

#[test]
fn words_of_the_samples_meet_in_two_records() {
    let constraints =
        ["1 <= t <= 20", "1 <= n <= 20", "1 <= |s| <= 30", "s matches /[a-z]+( [a-z]+)*/"];
    let spec = table("t times", &["n", "n times: s"], &constraints);
    // The phrases are hashed, or the search would take them from the source.
    let solution = r#"int first = 0, second = 0, bad = 0;
        for (long t = read(); t--;) { int now = 0;
            for (long n = read(); n--;) { char s[99]; scanf(" %[^\n]", s); unsigned h = 0; for (char *p = s; *p; p++) h = h * 31 + *p;
                now |= (h == FIRST) + 2 * (h == SECOND); }
            bad |= first && now == 3; first |= now == 3; }
        printf("%d\n", bad);"#;
    let hash =
        |text: &str| text.bytes().fold(0u32, |h, it| h.wrapping_mul(31).wrapping_add(it.into()));
    let solution = solution
        .replace("FIRST", &format!("{}u", hash("open the door")))
        .replace("SECOND", &format!("{}u", hash("ring twice")));
    let project = c_problem(&spec, &solution, Some(ZERO));
    project.case("p", "one", "2\n2\nopen the door\nwait\n1\nsit down\n", "0\n");
    project.case("p", "two", "1\n3\nlook up\nring twice\nleave\n", "0\n");
    inputs_until_failure(&project, 1);
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn a_slow_checker_gets_smaller_inputs() {
    let spec = format!(
        "checker = 'check.c'\n{}",
        table("once", &["n", "a[n]"], &["1 <= n <= 10^6", "1 <= a <= 9"])
    );
    let project = c_problem(&spec, ZERO, Some(ZERO));
    let checker = r#"#include <stdio.h>
        int main(int count, char **paths) { long n; fscanf(fopen(paths[1], "r"), "%ld", &n); for (volatile long i = 0; i < n * n && i < 9e9; i++); }"#;
    project.write("problems/p/check.c", checker);
    let text = stress_until(&project, "p", 600);
    assert!(!text.contains("checker failed") && !text.contains("shrinking"), "{text}");
    assert!(text.contains("but outputs were compared only up to n"), "{text}");
}

#[test]
#[ignore = "waits for seconds; .ci/run runs it"]
fn a_failing_input_is_on_the_terminal_before_it_has_shrunk() {
    let spec = table("once", &["n"], &["40 <= n <= 99"]);
    // Each run for a smaller input waits, so that shrinking lasts.
    let solution =
        r#"int usleep(int); long n = read(); if (n > 40) usleep(150000); printf("%d\n", n >= 77);"#;
    let project = c_problem(&spec, solution, Some(ZERO));
    let mut terminal = Terminal::start(project.command(&["stress", "p", "--time", AMPLE_TIME]));
    terminal.expect("shrinking a WA");
    assert!(terminal.expect("stress-1").contains("input     "));
    assert_eq!(terminal.finish(), Some(1));
}

#[test]
fn a_bound_on_a_sum_bounds_what_is_below_the_sum() {
    let constraints = ["1 <= N, M", "N + M <= 200", "1 <= U <= N + M"];
    let project = c_problem(&table("once", &["N M U"], &constraints), ZERO, Some(ZERO));
    assert_eq!(
        super::stress_briefly(&project, &["--json"]).exits(0).json()["reached"]["U"]["bound"],
        200
    );
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn a_recursion_error_shrinks_to_the_depth_of_an_ordinary_run() {
    let project = Project::new();
    project.write(
        "problems/p.toml",
        table("once", &["n", "a[n]"], &["1 <= n <= 10^4", "1 <= a <= 9"]),
    );
    project.write(
        "solutions/p.py",
        "n = int(input())\ndef f(i): return i and f(i - 1)\nprint(f(n))\n",
    );
    let report = stress(&project, &["--json", "--seed=1"]).exits(1).json();
    let length = report["input"].as_str().unwrap().lines().next().unwrap().parse().unwrap();
    assert!((990..1100).contains(&length), "{length}");
}

#[test]
fn the_rows_of_two_samples_soon_meet_in_one_list() {
    let spec = table("once", &["n", "n times: x"], &["1 <= n <= 50", "1 <= x <= 10^9"]);
    // The remainders keep the two numbers out of the dictionary of the source.
    let solution = r#"int seen = 0; for (long n = read(), x; n--;)
        x = read(), seen |= (x % 1000003 == 456420) | (x % 1000003 == 651360) << 1;
        printf("%d\n", seen == 3);"#;
    let project = c_problem(&spec, solution, Some(ZERO));
    project.case("p", "a", "3\n5\n123456789\n6\n", "0\n").case(
        "p",
        "b",
        "2\n987654321\n7\n",
        "0\n",
    );
    for seed in 1..=3 {
        assert!(inputs_until_failure(&project, seed) < 300);
    }
}
