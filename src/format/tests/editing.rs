//! Recipes, exact sizes, written inputs, and edits of the value tree.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Spec, format, text, validate};
use crate::error::Error;
use crate::format::{Dictionary, InputSize, Override, Pattern, Recipe, Request, Scale};

const QUERIES: Spec =
    ("once", &["n q", "q times: 1 x | 2 l r"], &["1 <= n, q <= 500", "x = 7", "1 <= l <= r <= n"]);

fn made(spec: Spec, recipe: &str, size: u64) -> String {
    let format = format(spec);
    let generator = format.generator().unwrap();
    let recipe = *(generator.recipes().iter().find(|it| it.name == recipe)).unwrap();
    text(&generator.make(recipe, &[], 1, InputSize::Exactly(size), Scale::FULL).text).into()
}

#[test]
fn queries_come_in_telling_mixes() {
    let kinds = |recipe| -> String {
        made(QUERIES, recipe, 6).lines().skip(1).map(|line| &line[..1]).collect()
    };
    let mixes = ["one-kind-1", "one-kind-2", "updates-first", "alternating", "one-question"];
    assert_eq!(mixes.map(kinds), ["111111", "222222", "111222", "121212", "111112"]);
    let ranges = |recipe| -> Vec<String> {
        made(QUERIES, recipe, 9)
            .lines()
            .filter_map(|it| it.strip_prefix("2 "))
            .map(Into::into)
            .collect()
    };
    let (whole, points) = (ranges("whole-ranges"), ranges("points"));
    assert!(!whole.is_empty() && whole.iter().all(|it| it == "1 500"), "{whole:?}");
    assert!(
        !points.is_empty()
            && points.iter().all(|it| it.split_once(' ').is_some_and(|(l, r)| l == r))
    );
}

#[test]
fn a_size_is_met_exactly_or_as_nearly_as_allowed() {
    let tree: Spec =
        ("t times", &["n", "n-1 times: u v"], &["t <= 9", "1 <= n <= 4", "u v form a tree"]);
    assert_eq!(made(tree, "path", 3), "1\n3\n1 2\n2 3\n");
    assert_eq!(made(tree, "star", 99), "1\n4\n1 2\n1 3\n1 4\n");
    assert_eq!(made(tree, "many-records", 3), "3\n1\n1\n1\n");
    assert_eq!(made(("once", &["x"], &["1 <= x <= 10^9"]), "random", 777), "777\n");
}

#[test]
fn a_format_of_three_inputs_has_three() {
    let format = format(("once", &["n"], &["1 <= n <= 3"]));
    let generator = format.generator().unwrap();
    assert_eq!(generator.input_count(), Some(3));
    let inputs = [0, 1, 2].map(|index| generator.input(5, index, Scale::FULL).text);
    assert_eq!(inputs, [b"1\n", b"2\n", b"3\n"]);
}

#[test]
fn a_far_bound_is_reached_and_a_huge_count_of_records_is_refused() {
    let far = format(("once", &["x"], &["1 <= x <= 10^35"]));
    let mut written = Vec::new();
    let outcome = far.generator().unwrap().write(Request::Largest, 1, &mut written).unwrap();
    assert_eq!((text(&written), outcome.is_capped), (&*format!("1{}\n", "0".repeat(35)), false));
    let many = format(("t times", &["x"], &["t = 6000000", "1 <= x <= 9"]));
    assert!(many.generator().unwrap_err().message.starts_with("`t` is at least 6000000"));
}

#[test]
fn an_override_sets_one_name_and_yields_to_the_rules() {
    let lines = ["n s", "p[n]", "n-1 times: u v", "k"];
    let constraints =
        ["1 <= k <= n <= 9", "s in [a-z]", "|s| <= 4", "p is a permutation", "u v form a tree"];
    let format = format(("once", &lines, &constraints));
    let overrides = [
        ("n", Pattern::Half),
        ("s", Pattern::LastDiffers),
        ("p", Pattern::OrganPipe),
        ("u", Pattern::Lowest),
        ("v", Pattern::Lowest),
        ("k", Pattern::Prime),
    ];
    let overrides = overrides.map(|(name, pattern)| Override::Values(name.into(), pattern));
    let generator = format.generator().unwrap();
    let input = generator.make(Recipe::RANDOM, &overrides, 1, InputSize::Largest, Scale::FULL).text;
    assert_eq!(text(&input), "4 aaaz\n1 3 4 2\n1 2\n1 3\n1 4\n3\n");
    let measured = format.measure(&input[..]).unwrap();
    assert_eq!(measured[..2], [("n".into(), 4), ("s".into(), 4)]);
}

#[test]
fn a_stopped_generator_gives_up_a_long_input() {
    static IS_STOPPED: AtomicBool = AtomicBool::new(false);
    let format = format(("once", &["n", "a[n]"], &["1 <= n <= 10^7", "a = 1"]));
    let generator = format.generator_until(|| IS_STOPPED.load(Ordering::Relaxed)).unwrap();
    IS_STOPPED.store(true, Ordering::Relaxed);
    assert_eq!(generator.write(Request::Largest, 1, &mut Vec::new()), Err(Error::interrupted()));
    assert_eq!(generator.largest(1, 0, Scale::FULL), generator.smallest());
}

#[test]
fn mutation_brings_in_the_dictionary_and_near_copies() {
    let format =
        format(("once", &["n x", "s[n]"], &["1 <= n <= 30", "1 <= x <= 10^9", "s in [a-z]"]));

    let dictionary = Dictionary { words: vec![b"Hello".into()], numbers: vec![998_244_353] };
    let near_copies = ["heello", "hllo", "hlelo"];
    for (seeds, words) in [(80, &["hello", " 998244353\n"][..]), (2000, &near_copies)] {
        let mutate = |seed| format.mutate(b"3 5\nabc\n", seed, &dictionary, Scale::FULL);
        let inputs = (0..seeds).filter_map(mutate);
        let inputs: Vec<_> = inputs.map(|input| text(&input.text).to_owned()).collect();
        assert!(inputs.iter().all(|input| validate(&format, input).is_ok()));
        for wanted in words {
            assert!(inputs.iter().any(|input| input.contains(wanted)), "{wanted}");
        }
    }
}

#[test]
fn a_format_whose_every_input_is_too_large_says_so() {
    let format = format(("t times", &["n", "a[n][n]"], &["t = 9", "n = 3000", "a = 1"]));
    let error = format.generator().unwrap_err();
    assert!(error.message.contains("at least 81000009 numbers"), "{error}");
}

#[test]
fn each_counted_letter_may_stand_anywhere() {
    let constraints = ["s in [.ST]", "count(s = 'S') = 1", "count(s = 'T') = 1"];
    let format = format(("once", &["s[200]"], &constraints));
    let generator = format.generator().unwrap();
    let made = |seed| generator.make(Recipe::RANDOM, &[], seed, InputSize::Largest, Scale::FULL);
    let texts = Vec::from_iter((0..40).map(|seed| made(seed).text));
    for letter in [b'S', b'T'] {
        let late = texts.iter().filter(|it| it[100..].contains(&letter));
        assert!((10..=30).contains(&late.count()), "{}", char::from(letter));
    }
}

/// The edges of a long list are written as they were drawn, without the check that reading does.
#[test]
fn long_lists_of_edges_are_valid() {
    let kinds = [
        "tree",
        "forest",
        "connected DAG",
        "simple DAG",
        "simple connected graph",
        "simple directed graph",
        "bipartite graph",
        "simple connected bipartite graph",
    ];
    let bounds =
        ["n <= 18", "n <= 70", "n <= 400", "u < v, n <= 70", "u != 2, n <= 70", "u != v, n <= 70"];
    for (kind, bound) in kinds.iter().flat_map(|kind| bounds.map(|it| (kind, it))) {
        let graph = format!("u v form a {kind} on n vertices");
        let constraints = ["n >= 3", "m <= 80", bound, &graph];
        let format = format(("once", &["m n", "m times: u v"], &constraints));
        let generator = format.generator().unwrap();
        for number in 0..4 {
            let input = generator.largest(1, number, Scale::FULL);
            assert_eq!(validate(&format, input.text), Ok(1), "{constraints:?}");
        }
    }
}

/// Most letters of a long string are written without the check that reading does.
#[test]
fn long_strings_and_long_numbers_are_valid() {
    let grid = ["h w", "h times: g[w]"];
    let tables: [(&[&str], &[&str]); 8] = [
        (&grid, &["g in [.#SG]", "count(g = 'S') = 1", "count(g = 'G') = 1"]),
        (&grid, &["g in [.#]", "count(g = '#') <= 20"]),
        (&grid, &["g in [a-z]", "count(g = 'q') >= 3", "count(g = 'a') <= h"]),
        (&grid, &["g in [01]", "count(g = '1') = count(g = '0')"]),
        (&["h w", "x[h]"], &["1 <= x <= 10^50"]),
        (&["h w", "x[h]"], &["-10^45 <= x <= 3*10^60 + 7"]),
        (&["h w", "x[h]"], &["10^59 <= x < 10^60"]),
        (&["h w", "h times: l r"], &["-2*10^50 <= l <= r <= -10^49"]),
    ];
    for (lines, rules) in tables {
        let constraints = [&["2 <= h <= 40", "2 <= w <= 300"], rules].concat();
        let format = format(("once", lines, &constraints));
        let generator = format.generator().unwrap();
        for number in 0..12 {
            let input = generator.largest(1, number, Scale::FULL);
            assert_eq!(validate(&format, input.text), Ok(1), "{constraints:?}");
        }
    }
}
