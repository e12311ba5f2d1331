use std::cell::Cell;

use proptest::prelude::*;

use super::{Spec, format, parse, table, validate};
use crate::format::{Format, Scale, Sequence};

#[test]
fn a_bound_is_read_however_it_is_pasted() {
    for constraint in [
        "1 <= n <= 200000",
        "1 ≤ n ≤ 2·10^5",
        "1⩽n⩽2×10⁵",
        "$1 \\le n \\leq 2 \\cdot 10^{5}$",
        "2e5 >= n > 0",
        "0 < n < 200,001.",
        "1 <= n <= 200 000",
        "1 <= 2n - 1 < 0.4 * 10**6",
        "(3 - 1) / 2 <= n <= min(2^20, 0.2e6)",
        "−2^2 + 5 <= n, n <= 2e5, 0 != n",
        "n in [1, 2*10^5]",
    ] {
        let format = format(("once", &["n"], &[constraint]));
        let accepted = ["0", "1", "200000", "200001"].map(|input| validate(&format, input).is_ok());
        assert_eq!(accepted, [false, true, true, false], "{constraint}");
    }
}

#[test]
fn constraints_accept_and_reject() {
    let array: &[&str] = &["n", "a[n]"];
    let edges: &[&str] = &["n m", "m times: u_i v_i"];
    let cases: &[(&[&str], &[&str], &str, &str)] = &[
        (array, &["1 <= a_i <= n"], "2\n1 2", "2\n1 3"),
        (array, &["|a[i]| <= 5"], "2\n-5 5", "2\n-6 5"),
        (array, &["1≤ai≤9"], "1\n9", "1\n10"),
        (array, &["a_{i} <= i"], "2\n1 2", "2\n2 2"),
        (array, &["1 <= a_1 < a_2 < ... < a_n <= 9"], "2\n1 9", "2\n4 4"),
        (array, &["1 <= a_1, a_2, …, a_n <= 9"], "2\n4 4", "2\n4 10"),
        (array, &["a_i >= a_{i+1}"], "3\n2 2 1", "3\n2 1 2"),
        (array, &["a_i != a_j"], "3\n3 1 2", "3\n3 1 3"),
        (array, &["a is non-decreasing"], "2\n1 1", "2\n2 1"),
        (array, &["a is strictly decreasing"], "2\n2 1", "2\n1 1"),
        (array, &["a is a permutation from 0"], "2\n1 0", "2\n1 2"),
        (array, &["a is a permutation of 1..n"], "2\n2 1", "2\n2 2"),
        (&["n", "k[n]", "n times: a[k_i]"], &[], "2\n1 2\n7\n8 9", "2\n1 2\n7 8\n9"),
        (array, &["a in {100,200}"], "2\n200 100", "2\n100 150"),
        (array, &["n is even"], "2\n1 1", "1\n1"),
        (array, &["sum a = n"], "2\n0 2", "2\n0 1"),
        (&["n", "a[n]", "b[n]"], &["a_i < b_i"], "2\n1 5\n2 6", "2\n1 5\n6 2"),
        (&["n", "p[2..n]"], &["1 <= p_i < i"], "3\n1 2", "3\n2 1"),
        (&["n", "p[n-1]"], &["p is a parent array"], "3\n1 2", "3\n2 1"),
        (&["n", "n times: x y"], &["(x, y) are distinct"], "2\n1 2\n2 1", "2\n1 2\n1 2"),
        (&["n", "n times: k; a[k]"], &[], "2\n0\n\n1\n7", "2\n0\n1 7"),
        (&["n", "n times: k; (k times: x y); z"], &[], "1\n2\n3 4\n5 6\n7", "1\n2\n3 4\n7\n5 6\n7"),
        (&["n m"], &["1 <= n <= 9, 1 <= m <= 3"], "9 3", "9 4"),
        (&["n m"], &["m <= n(n-1)/2"], "4 6", "4 7"),
        (&["x"], &["0 <= x < 2^64"], "18446744073709551615", "18446744073709551616"),
        (&["s"], &["s consists of lowercase letters", "|s| <= 3"], "abz", "abcd"),
        (&["n m", "g[n][m]"], &["g in '.#'"], "2 2\n.#\n##", "2 2\n.#\n#"),
        (edges, &["u v form a simple graph on n vertices"], "3 1\n1 2", "3 2\n1 2\n2 1"),
        (edges, &["u v form a simple directed graph on n"], "3 2\n1 2\n2 1", "3 1\n2 2"),
        (edges, &["u v form a connected graph on n"], "2 2\n1 1\n1 2", "3 2\n1 2\n2 1"),
        (edges, &["u v form a tree on n nodes from 0"], "3 2\n0 1\n2 1", "3 1\n0 1"),
    ];
    for (lines, constraints, good, bad) in cases {
        let format = format(("once", lines, constraints));
        assert_eq!(validate(&format, good), Ok(1), "{constraints:?}");
        assert!(validate(&format, bad).is_err(), "{constraints:?}");
    }
}

/// Each table, with an input that it accepts and one that it refuses. `/` stands for a line break.
const MEANINGS: &[(&[&str], &str, &str, &str)] = &[
    (GRID, "g_{i,i} = 0", "2/0 5/6 0", "2/0 5/6 7"),
    (GRID, "g_{j,j} = j", "2/1 5/6 2", "2/1 5/6 1"),
    (GRID, "g_{i,i} is even", "2/0 5/7 0", "2/0 4/6 1"),
    (GRID, "g_{i,i} in {0, 2}", "2/0 5/7 2", "2/0 2/2 1"),
    (GRID, "if n > 1 then g_{i,i} = 0", "2/0 1/1 0", "2/0 1/1 1"),
    (GRID, "sum g_{i,i} <= 3", "2/1 9/9 2", "2/2 0/0 2"),
    (GRID, "count(g_{i,i} = 0) >= 1", "2/1 1/1 0", "2/1 0/0 1"),
    (&["n i j", "g[n][n]"], "g_{i,i} = 0", "2 1 2/0 1/2 0", "2 1 2/7 1/2 7"),
    (GRID, "g_{j,i} = g_{i,j}", "2/0 5/5 1", "2/0 5/6 0"),
    (GRID, "g_{i,j} + g_{j,i} = 0", "2/0 5/-5 0", "2/0 5/5 0"),
    (GRID, "if i < j then g_{i,j} <= g_{j,i}", "2/0 5/6 0", "2/0 6/5 0"),
    (GRID, "g_{i,j} != g_{i,k}", "2/1 2/1 2", "2/1 1/2 3"),
    (GRID, "g_{i,j} <= i", "2/1 1/2 2", "2/1 2/1 2"),
    (&["n", "g[n][n]", "h[n][n]"], "g_{i,j} = h_{j,i}", "2/1 2/3 4/1 3/2 4", "2/1 2/3 4/1 2/3 4"),
    (&["n", "g[n][n]", "h[n][n]"], "0 <= g_{i,j}, h_{j,k} <= 4", "1/1/4", "1/1/5"),
    (&["n", "a[n]", "g[n][n]"], "g_{i,j} <= a_j", "2/1 2/1 2/1 2", "2/1 2/1 1/2 2"),
    (&["n", "a[n]", "g[n][n]"], "g_{i,j} <= a_i", "2/1 2/1 1/2 2", "2/1 2/1 2/1 2"),
    (ARRAY, "a is non-strictly increasing", "3/1 1 2", "2/2 1"),
    (ARRAY, "a is odd and not prime", "1/9", "1/4"),
    (ARRAY, "a is even and not divisible by 4", "1/6", "1/3"),
    (ARRAY, "a is divisible by 2 and by 3", "1/6", "1/3"),
    (ARRAY, "a are distinct numbers from 1 to n", "2/2 1", "2/7 9"),
    (ARRAY, "a is a prime from 1 to 5", "1/5", "1/7"),
    (ARRAY, "max(a) <= 5", "2/5 1", "2/1 6"),
    (ARRAY, "a_1 < ... < a_{n-2} < a_{n-1} < a_n", "2/1 2", "2/2 1"),
    (ARRAY, "0 <= a_0, ..., a_{n-1} <= 5", "2/0 5", "2/6 5"),
    (ARRAY, "a_i != a_{i+1}", "3/1 2 1", "3/1 2 2"),
    (ARRAY, "sum a <= 4 in every prefix", "3/4 -1 1", "3/4 1 -1"),
];
const ARRAY: &[&str] = &["n", "a[n]"];
const GRID: &[&str] = &["n", "g[n][n]"];

#[test]
fn a_constraint_means_what_it_reads_as_and_can_be_generated() {
    for &(lines, constraint, good, bad) in MEANINGS {
        let is_valid = |input: &str| {
            validate(&format(("once", lines, &[constraint])), input.replace('/', "\n")).is_ok()
        };
        assert_eq!([good, bad].map(is_valid), [true, false], "{constraint}");

        let names = format(("once", lines, &[])).names().into_iter().map(|it| it.name);
        let bounds = format!("-9 <= {} <= 9", Vec::from_iter(names).join(", "));
        let format = format(("once", lines, &["1 <= n <= 4", &bounds, constraint]));
        let generator = format.generator().unwrap();
        for index in 0..20 {
            let input = generator.input(1, Sequence::Random.index(index), Scale::FULL);
            assert_eq!(validate(&format, input.text), Ok(1), "{constraint}");
        }
    }
}

#[test]
fn a_long_bound_holds_however_the_elements_are_named() {
    let (long, longer) = (format!("1{}", "0".repeat(45)), format!("1{}", "0".repeat(52)));
    for constraint in [
        "1 <= a_1 < a_2 < ... < a_n <= 10^50",
        "1 <= a_1, ..., a_n <= 10^50",
        "1 <= aj <= 10^50",
        "1 <= a_k <= 10^50 per record",
    ] {
        let format = format(("once", ARRAY, &[constraint]));
        let is_valid = |value: &str| validate(&format, format!("1\n{value}")).is_ok();
        assert_eq!([&long, &longer, "0"].map(is_valid), [true, false, false], "{constraint}");
    }
}

#[test]
fn a_sum_covers_the_file_under_a_plain_bound_and_a_record_beside_another() {
    let is_valid = |spec, input: &str| validate(&format(spec), input.replace('/', "\n")).is_ok();
    let ranged: Spec = ("t times", &["n"], &["sum n in [1, 3]"]);
    assert!(is_valid(ranged, "2/1/2") && !is_valid(ranged, "2/2/2"));
    let equal: Spec = ("t times", &["n", "n times: a b"], &["sum a = sum b"]);
    assert!(is_valid(equal, "1/2/1 2/2 1") && !is_valid(equal, "2/1/1 2/1/2 1"));
    let thirds = format(("once", &["p[2]"], &["p has at most 1 decimals", "sum p <= 1/3"]));
    let message = validate(&thirds, "2.5 2.0").unwrap_err().message;
    assert!(message.ends_with("the sum comes to 4.5"), "{message}");
}

#[test]
fn what_a_table_cannot_state_is_refused_but_does_not_stop_judging() {
    let pairs = "a constraint cannot range over pairs";
    for (lines, constraint, start) in [
        (ARRAY, "a_i + a_j < 5", pairs),
        (ARRAY, "a_i + a_k != 5", pairs),
        (ARRAY, "a_i, a_j are coprime", pairs),
        (ARRAY, "count(a_i = a_j) <= 5", pairs),
        (&["n", "n times: x y"], "x_i != x_j or y_i != y_j", pairs),
        (GRID, "g_{i,j} <= g_{i,k} + g_{k,j}", pairs),
        (GRID, "g_{i,j} != g_{k,j}", pairs),
        (&["n", "n times: a g[n]"], "g_{i,j} <= a_j", pairs),
        (GRID, "0 <= g_{i,i} <= g_{i,j}", "this looks ahead"),
        (GRID, "g is sorted overall", "an order holds of one name"),
        (&["n", "n times: x y"], "(x, y) are sorted", "an order holds of one name"),
        (&["n", "n times: u v"], "u v form a non-bipartite graph on n", "`non` goes only"),
        (ARRAY, "gcd(a) = 1", "this needs a whole list"),
        (ARRAY, "max(a) - min(a) <= 5", "this needs a whole list"),
        (ARRAY, "len(a) = n", "only a string"),
        (ARRAY, "a_2 < a_3 < ... < a_n", "dots must stand for all"),
        (&["n k", "a[n]"], "a_1 < ... < a_k", "dots must stand for all"),
        (ARRAY, "a_1 != a_2 != ... != a_n", "this can be read in several ways"),
        (ARRAY, "sum n is even", "a sum over all records"),
        (ARRAY, "max(sum n, 1) <= 9", "a sum over all records"),
    ] {
        let table = table(("t times", lines, &[constraint, "n <= 0"]));
        let error = Format::new(&table).unwrap_err();
        assert!(error.message.starts_with(start), "{constraint}: {error}");
        let error = validate(&Format::for_judging(&table).unwrap(), "1\n1 1").unwrap_err();
        assert!(error.message.starts_with("`n <= 0`"), "{constraint}: {error}");
    }
    assert!(Format::for_judging(&table(("once", ARRAY, &["a is sortd"]))).is_err());
}

#[test]
fn a_mistake_is_pointed_at() {
    let cases: &[(Spec, &str)] = &[
        (("twice", &["n"], &[]), "2:1: this is not a way to repeat"),
        (("once", &[], &[]), "1:1: `[input]` has no `lines`"),
        (("once", &["n n"], &[]), "10:3: `n` already names something else"),
        (("once", &["a[n]"], &[]), "10:3: unknown name `n`"),
        (("once", &["n", "a[n"], &[]), "11:4: expected `]`, but the text ends"),
        (("once", &["n", "a[n]", "b[a]"], &[]), "12:3: `a` cannot be a length here"),
        (("once", &["n"], &["1 ≤ m ≤ 5"]), "20:5: unknown name `m`"),
        (("once", &["n"], &["1 <= n <="]), "20:10: expected a number or a name"),
        (("once", &["n"], &["n <= 0.5"]), "20:6: a format holds only whole numbers"),
        (("once", &["n"], &["n*n <= 10^99"]), "20:8: this is beyond 10^36"),
        (("once", &["n"], &["n <= 1/0"]), "20:6: this divides by zero"),
        (("once", &["n"], &["n @ 3"]), "20:3: `@` has no meaning here"),
        (("once", &["n"], &["n is sorted"]), "20:1: `n` is one value, not a list"),
        (("once", &["a[3]"], &["a is sortd"]), "20:6: expected a property"),
        (("once", &["a[3]"], &["a_{1,2} = 0"]), "20:1: `a` has too many subscripts"),
        (("once", &["n"], &["n_1 < n_2"]), "20:1: `n` is one value, not a list"),
        (("once", &["a[3]"], &["a_i + a_j < 5"]), "20:7: a constraint cannot range over pairs"),
        (
            ("once", &["3 times: u v"], &["u, v are distinct"]),
            "20:1: this can be read in several ways",
        ),
        (("once", &["a[3] x"], &["a < x"]), "20:1: `a` is a list that ends before `x`"),
        (("once", &["s"], &["s in [a-z]", "s < 3"]), "21:1: `s` is a string"),
        (("once", &["s"], &["w in [a-z]"]), "20:1: `lines` has no `w`"),
        (("t times", &["n"], &["n * t <= 9"]), "20:1: `t` can only be compared with numbers"),
    ];
    for (spec, start) in cases {
        let error = parse(*spec).unwrap_err().to_string();
        assert!(error.starts_with(&format!("spec.toml:{start}")), "{error}");
    }
}

#[test]
fn what_cannot_be_generated_is_an_error() {
    let cases: &[(Spec, &str)] = &[
        (("once", &["n"], &["5 <= n <= 3"]), "no value of `n`"),
        (("once", &["a b"], &["0 <= a < b <= 10^18", "b < a"]), "no value of `b`"),
        (
            ("once", &["n", "a[n]"], &["9 <= n <= 20", "1 <= a <= 5", "a is distinct"]),
            "no value of `n`",
        ),
        (("t times", &["n"], &["t = 0", "1 <= n <= 9"]), "found no input"),
        (("t times", &["n"], &["t = 5", "3 <= n <= 9", "sum n <= 10"]), "found no input"),
        (("once", &["n"], &["1 <= n <= 99", "n is even", "n is odd"]), "no value of `n`"),
        (
            ("once", &["a[10^12]"], &["0 <= a <= 1"]),
            "every input has at least 1000000000000 numbers",
        ),
        (("until 0", &["n"], &["n = 0"]), "found no input"),
        (("once", &["n"], &["1 <= n"]), "`n` has no upper bound"),
    ];
    for (spec, start) in cases {
        let error = parse(*spec).and_then(|format| format.generator().map(drop)).unwrap_err();
        assert!(error.message.starts_with(start), "{spec:?}: {error}");
    }
}

#[test]
fn nesting_and_length_are_limited() {
    for constraint in ["(".repeat(400), "-".repeat(400), "n+".repeat(400)] {
        assert!(parse(("once", &["n"], &[&constraint])).is_err());
    }
    assert!(parse(("once", &["n", "a[n][n][n][n][n]"], &[])).is_err());
}

const OPERAND: &str =
    "(n|m|a|a_i|u|v|i|\\|s\\||sum (n|a|u)|-?[0-4]|10\\^36)( ?[-+*/%^] ?(n|m|a|[0-3]|10\\^36))?";

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn any_text_gives_a_format_or_a_placed_error(
        line in "([nab]|times|[-\\[\\]:;0-9. ]|\\PC){0,8}",
        constraint in "([nai]|is|in|sum|<=|[-+*/^|(){}\\[\\]'_,.0-9e ]|\\PC){0,12}",
    ) {
        let specs: [Spec; 3] = [
            ("once", &["n", &line], &[]),
            (&line, &["n"], &[]),
            ("once", &["n", "a[n]"], &[&constraint]),
        ];
        for spec in specs {
            prop_assert!(parse(spec).err().is_none_or(|error| error.place.is_some()));
        }
    }
}

#[test]
fn any_comparison_gives_valid_inputs_or_an_error() {
    let checked = Cell::new(0);
    proptest!(crate::testing::seeded(24), |(left in OPERAND, sign in "<=|<|>|=|!=", right in OPERAND)| {
        let comparison = format!("{left} {sign} {right}");
        let lines = ["n m s", "a[n]", "n times: u v"];
        let constraints = ["s in [ab]", "|s| <= 2", "0 <= n, m, u, v <= 2", "|a| <= 1", &comparison];
        if let Ok(format) = parse(("until eof", &lines, &constraints))
            && let Ok(generator) = format.generator()
        {
            let input = generator.input(0, 1, Scale { records: 5, ..Scale::FULL });
            prop_assert_eq!(validate(&format, &input.text), Ok(input.records));
            checked.set(checked.get() + 1);
        }
    });
    assert!(checked.get() >= 5, "only {} comparisons had inputs", checked.get());
}
