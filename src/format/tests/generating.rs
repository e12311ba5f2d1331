use std::collections::HashSet;
use std::io::Cursor;
use std::path::Path;

use super::{Spec, format, text, validate};
use crate::format::{Format, Scale};

const SHAPES: &[Spec] = &[
    ("until eof", &["n"], &["2 <= n <= 10^8"]),
    ("until 0 0", &["a b"], &["0 <= a, b < 2^64"]),
    ("t times", &["n k"], &["3 <= t <= 20", "2 <= n <= 10^8", "1 <= k < n", "k is odd"]),
    (
        "t times",
        &["n", "a[n]", "b[n]"],
        &["1 <= t <= 100", "0 <= n <= 300", "-10^9 <= a <= b <= 10^9", "sum n <= 500"],
    ),
    (
        "q times",
        &["n m", "g[n][m]"],
        &["q <= 9", "1 <= n, m <= 500", "sum n*m <= 600", "g in [.#]"],
    ),
    (
        "once",
        &["n q", "p[n]", "q times: l r"],
        &["1 <= n, q <= 300", "p is a permutation", "1 <= l < r <= n"],
    ),
    (
        "once",
        &["n m", "a[n]", "b[n]"],
        &["1 <= n <= 300", "1 <= a, b <= m <= 400", "a is increasing", "b is distinct"],
    ),
    ("until #", &["s w"], &["s, w in [a-z#]", "|w| <= |s| <= 200"]),
    (
        "once",
        &["n", "n-1 times: u v w"],
        &["1 <= n <= 300", "u v form a tree", "w in {1, 50, 1000}"],
    ),
    ("once", &["n", "p[2..n]"], &["1 <= n <= 300", "p is a parent array"]),
    (
        "once",
        &["n m", "m times: u v"],
        &["1 <= n <= 40", "m <= 500", "u < v", "u v form a simple connected graph on n"],
    ),
    ("once", &["n", "n times: k a[k]"], &["1 <= n, k <= 200", "sum k <= 300", "0 <= a <= 1"]),
    (
        "until eof",
        &["n", "k[n]", "n times: a[k_i]"],
        &["1 <= n <= 20", "0 <= k <= 9", "1 <= a <= k"],
    ),
    ("once", &["n", "n times: a[i]"], &["1 <= n <= 30", "0 <= a <= 99"]),
    ("once", &["n s", "a[n]"], &["1 <= n <= 200", "0 <= a, s <= 10^6", "sum a = s"]),
    ("once", &["n", "a[n]"], &["1 <= n <= 200", "1 <= a <= 3", "a_i != a_{i+1}", "sum a <= 450"]),
    (
        "once",
        &["n", "n times: a b"],
        &["1 <= n <= 200", "a in {-1, 1}", "b in {0, 1, 2}", "a <= b"],
    ),
    ("once", &["n m", "a[n]"], &["1 <= n <= 200", "0 <= a < m <= 250", "a is decreasing"]),
    ("t times", &["n a b"], &["t <= 300", "1 <= n <= 99", "0 <= a, b", "1 <= a+b <= n^2 - a"]),
    ("t times", &["a[3]"], &["t <= 300", "0 <= a <= 99", "sum a <= 5000", "a is sorted"]),
    ("once", &["n", "n times: x y"], &["1 <= n <= 200", "1 <= x, y <= 2", "x != 1 or y != 2"]),
    ("once", &["n", "a[3][n]"], &["1 <= n <= 200", "1 <= a <= 3*n", "a is distinct overall"]),
    (
        "once",
        &["n q", "q times: op=1 x | 2 x | 3"],
        &[
            "1 <= n, q <= 200",
            "if op = 1 then 1 <= x <= n",
            "if op != 1 then 5 <= x <= 9 and x is odd",
            "count(op = 3) >= 1",
            "count(op = 2) <= count(op = 1) in every prefix",
        ],
    ),
];

const FEW_RECORDS: Scale = Scale { records: 8, ..Scale::FULL };

fn numbers(input: &[u8]) -> Vec<i128> {
    text(input).split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn rewritten(format: &Format, input: &[u8]) -> Vec<u8> {
    let spans: Result<Vec<_>, _> = format.split(Path::new("case.in"), input).collect();
    let mut output = Vec::new();
    format.write_records(Cursor::new(input), &spans.unwrap(), &mut output).unwrap();
    output
}

/// Lines that hold nothing are no part of a record.
fn full_lines(input: &[u8]) -> Vec<&str> {
    text(input).lines().filter(|line| !line.is_empty()).collect()
}

#[test]
fn whatever_is_generated_or_shrunk_validates_and_reads_back() {
    for spec in SHAPES {
        let format = format(*spec);
        let generator = format.generator().unwrap();
        let drawn = (0..30).map(|index| generator.input(7, index * 37, FEW_RECORDS));
        let inputs: Vec<_> =
            drawn.chain((0..5).map(|index| generator.largest(7, index, Scale::FULL))).collect();
        for input in &inputs {
            assert_eq!(validate(&format, &input.text), Ok(input.records), "{spec:?}");
            assert_eq!(full_lines(&rewritten(&format, &input.text)), full_lines(&input.text));
        }
        let different: HashSet<_> = inputs.iter().map(|input| &input.text).collect();
        assert!(different.len() >= 20, "{spec:?} gave {} inputs", different.len());

        // An oracle that answers at random takes the shrinker along every kind of edit.
        let mut rng = fastrand::Rng::with_seed(7);
        for input in inputs.iter().filter(|input| (30..120).contains(&input.text.len())).take(2) {
            let mut last = input.text.clone();
            let shrunk = format.shrink(&input.text, |candidate| {
                assert!(validate(&format, candidate).is_ok(), "{spec:?}\n{}", text(candidate));
                let fails = rng.u8(..6) == 0;
                if fails {
                    last = candidate.to_vec();
                }
                Some(fails)
            });
            assert_eq!(shrunk.unwrap().text, last, "{spec:?}");
        }
    }
}

/// A run of letters has checks of its own, so they are held against plain ones.
#[test]
fn long_strings_are_valid_just_where_their_rule_holds() {
    type Holds = fn(&[u8]) -> bool;
    let cases: [(&str, Holds); 9] = [
        ("s_i != s_{i+1}", |s| s.windows(2).all(|it| it[0] != it[1])),
        ("if s_i = 'a' then s_{i+1} = 'b'", |s| {
            s.windows(2).all(|it| it[0] != b'a' || it[1] == b'b')
        }),
        ("s_i != s_{i+2}", |s| s.windows(3).all(|it| it[0] != it[2])),
        ("if i <= 90 then s_i != s_{i-1}", |s| s[..90].windows(2).all(|it| it[0] != it[1])),
        ("s_1 != 'a' and s_70 = 'b' and s_i != s_{i+1}", |s| {
            s[0] != b'a' && s[69] == b'b' && s.windows(2).all(|it| it[0] != it[1])
        }),
        ("s_150 = 'a' and count(s = 'c') = 1", |s| {
            s[149] == b'a' && s.iter().filter(|&&it| it == b'c').count() == 1
        }),
        ("count(s = 'c') = 2", |s| s.iter().filter(|&&it| it == b'c').count() == 2),
        ("count(s = 'c') = 75", |s| s.iter().filter(|&&it| it == b'c').count() == 75),
        ("count(s = 'a') = 40 and 100 <= count(s = 'b')", |s| {
            let count = |letter| s.iter().filter(|&&it| it == letter).count();
            count(b'a') == 40 && count(b'b') >= 100
        }),
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for (rule, holds) in cases {
        let format = format(("once", &["s[150]"], &["s in [abc]", rule]));
        let (generator, mut refused) = (format.generator().unwrap(), 0);
        for index in 0..30 {
            let mut letters = generator.largest(1, index, Scale::FULL).text;
            letters.pop();
            assert!(holds(&letters), "{rule}: {}", text(&letters));
            letters[rng.usize(..150)] = rng.u8(b'a'..=b'c');
            assert_eq!(validate(&format, &letters).is_ok(), holds(&letters), "{rule}");
            refused += usize::from(!holds(&letters));
        }
        assert!(refused > 0, "{rule}");
    }
}

#[test]
fn a_rule_on_one_place_or_on_the_first_letters_is_held_in_a_long_grid() {
    let constraints = ["2 <= k <= 3", "g in the first k of [a-d]", "g_{2,k} = 'a'"];
    let format = format(("once", &["k", "g[2][80]"], &constraints));
    let grid = |k: usize, at: usize, letter: &str| {
        let mut row = "a".repeat(80);
        row.replace_range(at..=at, letter);
        validate(&format, format!("{k}\n{}\n{row}\n", "b".repeat(80))).is_ok()
    };
    for at in 0..80 {
        assert_eq!(
            [grid(2, at, "b"), grid(2, at, "c"), grid(3, at, "c")],
            [at != 1, false, at != 2]
        );
    }
}

#[test]
fn a_condition_on_the_kind_of_a_line_bounds_the_values_of_that_kind() {
    let lines = &["n", "99 times: op=1 x | 2 x"];
    let [of_one, of_two] = ["if op = 1 then 1 <= x <= n", "if op = 2 then 500 <= x <= 600"];
    let bounded = format(("once", lines, &["1 <= n <= 9", of_one, of_two]));
    let input = numbers(&bounded.generator().unwrap().largest(1, 0, Scale::FULL).text);
    let range_of = |op| if op == 1 { 1..=9 } else { 500..=600 };
    assert!(input[1..].chunks(2).all(|it| range_of(it[0]).contains(&it[1])), "{input:?}");

    // No value suits the second kind, but an input may do without it.
    let one_kind = format(("once", lines, &["1 <= n, x <= 9", of_one, of_two]));
    assert_eq!(validate(&one_kind, format!("9\n{}", "1 9\n".repeat(99))), Ok(1));
    assert!(validate(&one_kind, format!("9\n{}", "2 9\n".repeat(99))).is_err());
}

#[test]
fn a_counted_letter_is_as_likely_in_each_part_of_a_string() {
    let format = format(("once", &["s[400]"], &["s in [.S]", "count(s = 'S') = 2"]));
    let (generator, mut quarters) = (format.generator().unwrap(), [0; 4]);
    for seed in 0..200 {
        let letters = generator.largest(seed, 0, Scale::FULL).text;
        (0..400).filter(|&at| letters[at] == b'S').for_each(|at| quarters[at / 100] += 1);
    }
    assert!(quarters.iter().all(|it| (70..130).contains(it)), "{quarters:?}");
}

#[test]
fn the_largest_list_of_rising_pairs_has_them_all() {
    for (order, pairs) in [("a < b", 4950), ("b <= a", 5050)] {
        let bound = format!("0 <= m <= {pairs}");
        let constraints = [&bound, "1 <= a, b <= 100", order, "(a, b) are distinct"];
        let format = format(("once", &["m", "m times: a b"], &constraints));
        let input = format.generator().unwrap().largest(1, 0, Scale::FULL).text;
        assert_eq!((numbers(&input)[0], validate(&format, &input)), (pairs, Ok(1)), "{order}");
    }
}

#[test]
fn a_sum_of_elements_alone_lets_the_lists_reach_their_bounds() {
    for (bound, lists) in [("1 <= m <= 5000", 1500), ("1 <= m <= 40", 40)] {
        let constraints = [bound, "1 <= k", "2 <= a", "sum a <= 3000"];
        let format = format(("once", &["m", "m times: k a[k]"], &constraints));
        let input = format.generator().unwrap().largest(1, 0, Scale::FULL).text;
        assert_eq!((numbers(&input)[0], validate(&format, &input)), (lists, Ok(1)));
        assert_eq!(numbers(&input).len() as i128, 1 + lists + 1500);
    }
}

#[test]
fn the_largest_list_of_long_numbers_is_not_only_its_bound() {
    let format = format(("once", &["a[100]"], &["1 <= a <= 10^50"]));
    let input = format.generator().unwrap().largest(1, 0, Scale::FULL).text;
    assert!(HashSet::<_>::from_iter(text(&input).split(' ')).len() > 50);
}

#[test]
fn long_numbers_that_equal_a_round_bound_are_read_in_one_pass() {
    let format = format(("once", &["l r"], &["0 <= l <= r <= 10^300000"]));
    let (bound, below) = (format!("1{}", "0".repeat(300_000)), "9".repeat(300_000));
    let above = format!("{}1", &bound[..300_000]);
    assert_eq!(validate(&format, format!("{bound} {bound}")), Ok(1));
    assert_eq!(validate(&format, format!("{below} {bound}")), Ok(1));
    assert!(validate(&format, format!("{bound} {above}")).is_err());
}

#[test]
fn a_seed_and_a_number_fix_an_input() {
    let format = format(SHAPES[2]);
    let [one, other] = [(); 2].map(|()| format.generator().unwrap());
    assert_eq!(one.input(5, 41, Scale::FULL), other.input(5, 41, Scale::FULL));
    assert_ne!(one.input(5, 41, Scale::FULL), one.input(6, 41, Scale::FULL));
    assert_eq!(one.input(5, 41, Scale::FULL).records, 20);
}

#[test]
fn an_unbounded_file_is_packed_and_starts_with_the_smallest_records() {
    let format = format(SHAPES[0]);
    let generator = format.generator().unwrap();
    assert!(numbers(&generator.input(1, 0, Scale::FULL).text).into_iter().take(2000).eq(2..2002));
    assert_eq!(generator.input(1, 1, Scale::FULL).records, 10_000);
    assert!(!format.bounds_records());
    assert_eq!(text(&generator.largest(1, 0, Scale::FULL).text), "100000000\n");
}

#[test]
fn a_small_space_is_exhausted() {
    let format = format(("once", &["n", "p[n]"], &["1 <= n <= 4", "p is a permutation"]));
    let generator = format.generator().unwrap();
    let inputs = (0..generator.input_count().unwrap())
        .map(|index| generator.input(1, index, Scale::FULL).text);
    assert_eq!(inputs.collect::<HashSet<_>>().len(), 1 + 2 + 6 + 24);
}

#[test]
fn lengths_and_values_are_capped_apart() {
    let format = format(("once", &["n", "a[n]"], &["1 <= n <= 500", "0 <= a <= 10^18"]));
    let generator = format.generator().unwrap();
    let greatest = |cap| {
        let inputs = (0..300).map(|index| numbers(&generator.input(3, index, cap).text));
        inputs.fold((0, 0), |(n, a), it| (n.max(it[0]), a.max(*it[1..].iter().max().unwrap())))
    };
    assert_eq!(greatest(Scale { length: 3, ..Scale::FULL }), (4, 10i128.pow(18)));
    assert_eq!(greatest(Scale { value: 9, length: 40, ..Scale::FULL }), (41, 9));
}

#[test]
fn the_largest_inputs_use_up_a_sum_in_one_record_and_in_many() {
    let format = format(("t times", &["n"], &["1 <= t <= 10", "1 <= n <= 1000", "sum n <= 1000"]));
    let generator = format.generator().unwrap();
    assert_eq!(text(&generator.largest(1, 0, Scale::FULL).text), "1\n1000\n");
    let spread = numbers(&generator.largest(1, 4, Scale::FULL).text);
    assert_eq!(spread[0], 10);
}
