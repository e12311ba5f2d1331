//! A search that finds nothing says how far it got, and no further.

use serde_json::json;

use super::{ECHO, c_problem, stress, stress_briefly, stress_until, table};

const SUM: &str = r#"long n = read(), s = 0; while (n--) s += read(); printf("%ld\n", s);"#;

#[test]
fn the_largest_input_runs_at_once_and_only_comparing_it_gives_an_ac() {
    let list = table("once", &["n", "a[n]"], &["1 <= n <= 1000", "1 <= a <= 9"]);
    let project = c_problem(&list, SUM, Some(SUM));
    let report = stress_briefly(&project, &["--json"]).exits(0).json();
    let whole = json!({"bound": 1000, "compared": 1000, "ran": 1000});
    assert_eq!(report["reached"]["n"], whole);
    stress_briefly(&project, &[]).says("AC  p: nothing failed");

    // This reference gives up on over 20 numbers, as a brute force would.
    let slow = r#"long n = read(), s = 0; for (volatile long i = 0; n > 20 && i < 9e9; i++);
        while (n--) s += read(); printf("%ld\n", s);"#;
    project.write("slow.c", super::c(slow));
    let report = stress_briefly(&project, &["--json", "--reference", "slow.c"]);
    let n = &report.exits(0).json()["reached"]["n"];
    assert!(n["compared"].as_u64().unwrap() <= 20 && n["ran"] == 1000, "{n}");
    stress_briefly(&project, &["--reference", "slow.c"])
        .says("but outputs were compared only up to n = ")
        .never_says("AC");
    stress_briefly(&project, &["--size", "50"]).says("inputs reached only n = 50 of 1,000");
    stress(&project, &["--reference", "absent.c"]).exits(2);
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn a_very_long_string_reaches_its_bound_or_the_cap_is_named() {
    let string = |bound| table("once", &["s"], &[bound, "s in [ab]"]);
    let project = c_problem(&string("1 <= |s| <= 10^7"), "", None);
    let text = stress_until(&project, "p", 5);
    assert_eq!(text.matches("10,000,000").count(), 2, "both `ran` and `bound`:\n{text}");
    assert!(!text.contains("inputs reached only"), "{text}");
    project.write("problems/p.toml", string("1 <= |s| <= 10^8"));
    let text = stress_until(&project, "p", 5);
    assert!(text.contains("inputs reached only s = "), "{text}");
    assert!(text.contains("a generated input has at most"), "{text}");
}

#[test]
fn a_small_format_counts_each_input_once_and_its_layout_is_checked_first() {
    let project = c_problem(&table("once", &["n"], &["1 <= n <= 3"]), ECHO, Some(ECHO));
    stress(&project, &[]).exits(0).says("among 3 inputs");
    project.case("p", "sample", "1\n2\n", "2\n");
    (stress(&project, &[]).exits(2)).says("[input] does not describe");
}

#[test]
fn a_generator_reaches_size_100_early_or_gets_the_size_that_is_asked_for() {
    let solution = r#"long n = read(); printf("%ld\n", n == 100 ? 0 : n);"#;
    let project = c_problem("generator = 'gen.c'\n", solution, Some(ECHO));
    let generator = "int puts(const char *); int main(int n, char **words) { puts(words[2]); }";
    project.write("problems/p/gen.c", generator);
    let report = stress(&project, &["--json", "-j", "1"]).exits(1).json();
    assert_eq!(report["input"], "100\n");
    assert!(report["runs"].as_u64().unwrap() < 12, "{report}");
    let report = stress_briefly(&project, &["--json", "--size", "77"]).exits(0).json();
    assert_eq!(report["reached"]["SIZE"], json!({"bound": 77, "compared": 77, "ran": 77}));
}
