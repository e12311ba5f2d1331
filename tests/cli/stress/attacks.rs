//! Solutions that only a special input makes slow or wrong.

use super::{c, c_problem, stress, table};

/// Only a special input makes `program` pass the limit, and the report says `attack` of it.
/// The program prints nothing, and so does its reference. With a reference, every attack has its
/// turn before the climb, whose choices depend on measured time.
#[track_caller]
fn defeat(program: &str, lines: &[&str], constraints: &[&str], attack: &str) {
    // Python may take a tenth of a second just to start.
    let limit = if program.ends_with(".py") { 400 } else { 100 };
    let spec = format!("time_limit = '{limit}ms'\n{}", table("once", lines, constraints));
    let project = c_problem(&spec, "", Some(""));
    project.write("judge.toml", NO_CHECKS);
    project.copy(&format!("stress/attacks/{program}"), program);
    let flags = ["--solution", program, "--seed", "1", "-j", "1"];
    stress(&project, &flags).exits(1).says("TLE").says(attack);
}

const NO_CHECKS: &str = "[languages]\nc.overflow_flags = []\ncpp.overflow_flags = []\n";
const LIST: [&str; 2] = ["n", "a[n]"];
const WIDE: [&str; 2] = ["1 <= n <= 50000", "1 <= a <= 10^9"];

/// The input on which `body` aborts, in a search that ends before the first climb.
fn aborts_on(lines: &[&str], constraints: &[&str], body: &str) -> String {
    let project = c_problem(&table("once", lines, constraints), body, Some(""));
    let report = stress(&project, &["--json", "--seed=1"]).exits(1).json();
    assert!(report["runs"].as_u64().unwrap() < 3000, "{report}");
    report["input"].as_str().unwrap().to_owned()
}

#[test]
fn a_corner_of_the_bounds_is_tried() {
    let body = "long x = read(), y = read(), a = read(), b = read(), c = read(), d = read();
        if (x == 1e12 && y == x && a == 1 && b == 1 && c == x && d == x) abort();";
    let constraints = ["1 <= x, y <= 10^12", "1 <= a <= c <= 10^12", "1 <= b <= d <= 10^12"];
    let input = aborts_on(&["x y", "a b c d"], &constraints, body);
    assert_eq!(input.replace("1000000000000", "M"), "M M\n1 1 M M\n");
}

#[test]
fn a_long_list_with_one_outlier_is_tried() {
    let body = "long n = read(), first = read(), second = read(), equal = 1;
        for (long i = 2; i < n; i++) equal += read() == second;
        if (n == 5000 && first > second && equal == n - 1) abort();";
    let input = aborts_on(&LIST, &["2 <= n <= 5000", WIDE[1]], body);
    assert!(input.starts_with("5000\n"));
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn keys_collide_in_unordered_map() {
    defeat("unordered_map.cpp", &LIST, &WIDE, "collide in `unordered_map`");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn keys_collide_in_a_python_dict() {
    defeat("dict.py", &LIST, &WIDE, "collide in `dict`");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn quicksort_becomes_quadratic() {
    let longer = ["1 <= n <= 100000", WIDE[1]];
    defeat("quicksort.c", &LIST, &longer, "makes quicksort quadratic");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn union_find_walks_a_chain() {
    let constraints = ["2 <= n <= 5000", "1 <= m <= 5000", "1 <= u, v <= n"];
    defeat("union_find.c", &["n m", "m times: u v"], &constraints, "against union-find");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn spfa_visits_a_grid_again_and_again() {
    let constraints = [
        "2 <= n <= 30000",
        "1 <= m <= 60000",
        "1 <= w <= 10^9",
        "u v form a simple connected graph on n vertices",
    ];
    defeat("spfa.c", &["n m", "m times: u v w"], &constraints, "against SPFA");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn thue_morse_strings_have_one_hash() {
    let strings = table("once", &["s", "t"], &["1 <= |s|, |t| <= 2000", "s, t in [ab]"]);
    let read = r#"static char s[2001], t[2001]; scanf("%s %s", s, t);"#;
    let hashes = r#"unsigned long a = 0, b = 0; for (char *p = s; *p; p++) a = a * 131 + *p;
        for (char *p = t; *p; p++) b = b * 131 + *p; printf("%d\n", a == b);"#;
    let exact = format!(r#"{read} printf("%d\n", !__builtin_strcmp(s, t));"#);
    let project = c_problem(&strings, "", Some(&exact));
    project.write("solutions/p.c", c(&format!("{read} {hashes}")));
    let report = stress(&project, &["--json", "--seed", "1"]).exits(1).json();
    assert_eq!(report["verdict"], "WA");
    assert!(report["input"].as_str().unwrap().len() > 1000);
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn the_climb_finds_a_slow_input_that_no_recipe_makes() {
    // The inner loop is long only if each value is a prime above 1000.
    let body = r#"long n = read(), primes = 0; for (long i = 0; i < n; i++) { long a = read(), d = 2;
        while (d < 32 && a % d) d++; primes = d == 32 && a > 1000 ? primes + 1 : 0;
        for (volatile long j = 0; j < primes; j++); }"#;
    let list = table("once", &LIST, &["1 <= n <= 30000", "1 <= a <= 1050"]);
    let project = c_problem(&format!("time_limit = '100ms'\n{list}"), body, None);
    let report = stress(&project, &["--json", "--seed", "1", "-j", "1"]).exits(1).json();
    assert_eq!(report["verdict"], "TLE");
}
