//! The language beyond plain numbers and lists, and its printed form.

use proptest::prelude::*;

use super::{Spec, format, parse, validate};
use crate::format::syntax::{
    Constraint, Entry, First, Formula, GraphTraits, Item, Line, Name, Quality, Table,
};
use crate::format::{Format, InputTable, Rigor};

/// Lines, constraints, an input that meets them, and one that does not.
type Case<'a> = (&'a [&'a str], &'a [&'a str], &'a str, &'a str);

const ARRAY: &[&str] = &["n", "a[n]"];

#[rustfmt::skip]
const CASES: &[Case] = &[
    // A comma parts two things wherever one would not do.
    (&["n m"], &["0<=m<=min(n(n-1)/2,100)"], "20 100", "20 101"),
    (&["n m"], &["0<=m<=min(n+1,100)"], "1 2", "1 101"),
    (&["x"], &["1<=x<=min(5,100)"], "5", "6"),
    (&["x"], &["x<=min(200,000, 10^6)"], "200000", "200001"),
    (&["x"], &["x<=max(100,000,500)"], "100000", "100001"),
    (&["x"], &["x<=min(10^5,100,200,000)"], "100000", "100001"),
    (&["x y"], &["1<=x<=5,100<=y<=200"], "5 100", "6 100"),
    (&["x y"], &["1<=x<=10^9,100<=y<=1,500"], "7 1500", "7 99"),
    (&["x y"], &["1 <= x <= 1,000 <= y"], "1000 1000", "1 999"),
    (&["n m x"], &["x<=min(n,m-1,100)"], "500 200 100", "500 200 101"),
    (&["n x"], &["x<=min(n,32,767)"], "40000 32767", "40000 32768"),
    (&["n x"], &["x<=min(n, n-1,500)"], "2000 500", "2000 501"),
    (&["x"], &["x in [1,100]"], "100", "101"),
    (&["x"], &["x in [1,100,000]"], "100000", "100001"),
    (&["x"], &["x in [1,500, 2,500]"], "2500", "1499"),
    (&["x"], &["x in [1..32,767]"], "32767", "32768"),
    (&["x"], &["x in {100,200}"], "200", "100200"),
    (&["s"], &["s in ['a'-'z', '-', '_']"], "b-_", "a'"),
    (&["s"], &["s in ['L','R']"], "LRL", "L,"),
    (&["s"], &["s in [!-~]"], "x{9", "é"),
    (&["s"], &["s in [+-/*]"], "+-/*", ","),
    (&["s"], &["s in [^v<>]"], "^v<>", "a"),
    (&["s"], &["s in [a-z,.]"], "z,.", "-"),
    (&["s"], &["s in [a-z, A-Z]"], "aZ", "a,"),
    (&["s"], &["s in [A,C,G,T]"], "GATC", "G,"),
    (&["a b x"], &["x in [a-b, a]"], "5 2 3", "5 2 2"),
    // A declared name wins over a new word or an index.
    (&["count a_1 a[2]"], &["count(a_1 - 1) = 6", "count(a > 0) = 1"], "3 3 0 9", "3 3 9 9"),
    (&["has if records"], &["has < if", "records is even"], "1 2 4", "1 2 3"),
    (&["k", "a[2]"], &["a_k > 0"], "1\n1 1", "1\n1 0"),
    (&["2 times: 1 100 | 'a b' x | -1"], &["x > 0"], "1 100\na b 5", "-1\na b 0"),
    (&["3 times: 1 x | 2 y x"], &["x is increasing", "sum x <= 9"], "1 2\n2 0 3\n1 4", "1 2\n2 0 2\n1 4"),
    (&["2 times: x | x y | 'end'"], &["x <= y"], "5\nend", "5 4\n5"),
    (&["2 times: t=1 x | 2 x"], &["if t = 2 then x is odd"], "1 4\n2 5", "1 4\n2 4"),
    (&["a[2]", "2 times: 1 i x | 2"], &["x != a_i"], "7 8\n1 1 8\n2", "7 8\n1 2 8\n2"),
    (&["k (x y)[k]"], &["x < y"], "2 1 2 3 4", "2 1 2 4 3"),
    (&["a[?k] 'end'", "?m times: b"], &["k = m"], "1 2 end\n3\n4", "1 2 end\n3"),
    (&["a[3]", "b[count(a = 0)]"], &[], "0 1 0\n5 5", "0 1 0\n5"),
    (&["p"], &["0 <= p <= 1.5", "p has at most 3 decimals"], "1.500", "1.501"),
    (&["p"], &["p has at most 3 decimals"], "-12", "0.1234"),
    (&["p"], &["1e-2 <= p < 1/3", "p has exactly 2 digits after the point"], "0.33", "0.3"),
    (&["n p[n]"], &["p has at most 2 decimals", "sum p = 1"], "2 0.25 0.75", "2 0.25 0.7"),
    (&["n"], &["n <= 2.5*10^5"], "250000", "2.5"),
    (&["x"], &["-10^40 < x <= 2^130"], "1361129467683753853853498429727072845824", "1361129467683753853853498429727072845825"),
    (&["x"], &["|x| <= 10^40", "x is odd"], "-11", "-011"),
    (&["k x"], &["1 <= k <= 9", "k < x <= 10^99", "len(x) <= 2"], "9 10", "9 9"),
    (&["k s"], &["s matches /[a-z]+( [a-z]+)*/"], "1 to be \r\n", "1 to  be"),
    (&["g[2][3]"], &["g matches /[ #]+/", "g_{1,1} = ' '"], " #\n# #", "#\n# #"),
    (&["s"], &["s matches /[a-z]{2,100000}/"], "ab", "a"),
    (&["s t"], &["s, t in [a-z]", "s < t"], "ab b", "b ab"),
    (&["s"], &["s in [a-z]", "s is distinct"], "abc", "aba"),
    (&["2 times: s"], &["s in [a-z]", "s has distinct letters"], "ab\nab", "ab\nbb"),
    (&["s"], &["s in [a-z]", "s_i != s_{i+1}", "s_1 in [a-c]"], "aba", "dab"),
    (&["g[2][2]"], &["g is distinct"], "1 2\n2 1", "1 2\n2 2"),
    (&["g[2][2]"], &["g is a permutation overall"], "1 2\n4 3", "1 2\n2 1"),
    (&["g[2][2]"], &["g_{i,j} < g_{i+1,j}"], "1 5\n2 6", "1 5\n6 5"),
    (&["g[2][2]"], &["g in [.#]", "count(g = '#') <= 1 per line"], "#.\n.#", "..\n##"),
    (ARRAY, &["0 = a_1 < a_2 < ... < a_n = 9"], "3\n0 4 9", "3\n0 4 8"),
    (ARRAY, &["a_1 + a_n <= 9"], "3\n4 9 5", "3\n5 0 5"),
    (ARRAY, &["a_i <= a_n"], "2\n4 5", "2\n6 5"),
    (ARRAY, &["a_{a_i} = i"], "3\n3 2 1", "3\n2 3 1"),
    (ARRAY, &["|a_i - a_{i-1}| <= 1"], "3\n4 5 4", "3\n4 5 7"),
    (ARRAY, &["count(a is even) = 1 or count(a is odd) = 1"], "4\n1 3 4 5", "4\n1 2 4 5"),
    (&["n", "a[n]", "k[n-1]"], &["a_i + k_i <= a_{i+1}"], "2\n1 3\n2", "2\n1 3\n3"),
    (&["2 times: x p", "a[2]"], &["x_i <= a_{p_i}"], "5 2\n1 1\n1 5", "5 1\n1 1\n1 5"),
    (&["a[2] s"], &["sum a = s"], "1 2 3", "1 2 4"),
    (&["n k"], &["n is a multiple of k", "n is not prime", "k is a perfect square"], "8 4", "6 3"),
    (&["3 times: x y"], &["(x, y) form a clockwise convex polygon"], "0 0\n0 1\n1 0", "0 0\n1 0\n0 1"),
    (&["5 times: x y"], &["(x, y) form a convex polygon"], "0 0\n4 0\n5 3\n2 5\n-1 3", "0 0\n5 3\n-1 3\n4 0\n2 5"),
];

#[test]
fn each_constraint_accepts_and_rejects_and_prints_as_it_is_meant() {
    for &(lines, constraints, good, bad) in CASES {
        let written = format(("once", lines, constraints));
        let table = written.table();
        let lines: Vec<_> = table.lines.iter().map(ToString::to_string).collect();
        let constraints: Vec<_> = table.constraints.iter().map(ToString::to_string).collect();
        let [lines, constraints] =
            [&lines, &constraints].map(|it| it.iter().map(String::as_str).collect::<Vec<_>>());
        let printed = format(("once", &lines, &constraints));
        assert_eq!(printed.table(), table);
        for format in [&written, &printed] {
            assert_eq!(validate(format, good), Ok(1), "{constraints:?}");
            assert!(validate(format, bad).is_err(), "{constraints:?}");
        }
    }
}

#[test]
fn the_records_before_a_sentinel_can_be_bounded() {
    let format = format(("until 0", &["n"], &["1 <= n <= 9", "records <= 2"]));
    assert_eq!(validate(&format, "1\n2\n0\n"), Ok(2));
    let error = validate(&format, "1\n2\n3\n0\n").unwrap_err();
    assert!(error.message.ends_with("records = 3"), "{error}");
}

#[test]
fn a_mistake_gets_the_nearest_spelling_or_a_pointer_to_the_validator() {
    let cases: &[(Spec, &str)] = &[
        (("once", ARRAY, &["a is a permutaton"]), "as in `p is a permutation`"),
        (("once", ARRAY, &["n is prim"]), "did you mean `prime`?"),
        (("once", ARRAY, &["n is real"]), "at most 3 decimals"),
        (("once", ARRAY, &["the answer exists"]), "`validator`"),
        (("once", ARRAY, &["a has a majority element"]), "`validator`"),
        (("once", ARRAY, &["it is guaranteed that an answer exists!"]), "`validator`"),
        (("once", ARRAY, &["n <= 0.5"]), "at most 3 decimals"),
        (("once", ARRAY, &["n<=min(1,100,200)"]), "a blank after the comma"),
        (("once", &["s n"], &["s matches /.+/"]), "`[!-~]`"),
        (("once", &["1 x | 1 y"], &[]), "its own number or word"),
        (("once", &["1 x | 2 y"], &["x < y"]), "the values of one line"),
    ];
    for (spec, remedy) in cases {
        let error = parse(*spec).unwrap_err();
        assert!(error.help.as_ref().is_some_and(|help| help.contains(remedy)), "{error:?}");
    }
}

#[test]
fn a_table_built_by_code_prints_as_toml_and_names_the_broken_constraint() {
    let value = |name| Item::Value(Name::new(name), Vec::new());
    let table = Table {
        repeat: "t times".parse().unwrap(),
        lines: vec![Entry(vec![Line::Items(vec![value("n"), value("s")])])],
        constraints: [r"$1 \le n \le 2\cdot10^5$", r"s matches /\d+/"]
            .map(|it| it.parse().unwrap())
            .into(),
    };
    let printed = InputTable::printed(&table, Vec::new()).constraints.into_iter().map(|it| it.text);
    assert_eq!(Vec::from_iter(printed), ["1 <= n <= 2*10^5", r"s matches /\d+/"]);
    let format = Format::from_table(&table).unwrap();
    let broken =
        |text: &str| format.check(text.as_bytes(), Rigor::Constraints).unwrap_err().constraint;
    assert_eq!(["1\n0 5", "1\n5 x", "1\n5"].map(broken), [Some(0), Some(1), None]);
    assert_eq!(format.check(b"1\n0 x", Rigor::Layout), Ok(1));
}

#[test]
fn a_product_of_unbounded_lengths_has_no_bound() {
    let lines = ["n l", "s[n*l]"].map(|it| it.parse().unwrap()).to_vec();
    let constraints = vec!["s in [a-z]".parse().unwrap()];
    let format = Format::from_table(&Table { lines, constraints, ..Table::default() }).unwrap();
    assert_eq!(format.names()[2].most, None);
}

#[test]
fn pasted_formulas_have_one_spelling() {
    for (pasted, plain) in [
        (r"\frac{n(n-1)}{2}", "n*(n-1)/2"),
        ("𝑎ᵢ × 10⁻⁶", "a_i*10^-6"),
        (r"\min(a[p[i]], 2\,000)", "min(a_{p_i}, 2000)"),
        ("200'000 + ２００", "200000+200"),
        ("2 ✕ 100 + 2 x 10^5", "2*100+2*10^5"),
        (r"\mathrm{N} \ast \left\lfloor n/2 \right\rfloor \bmod 2ⁿ", "N*(n/2) % 2^n"),
    ] {
        assert_eq!(pasted.parse::<Formula>().unwrap().to_string(), plain);
    }
    assert_eq!(r"1\len \textless 9".parse::<Constraint>().unwrap().to_string(), "1 <= n < 9");
    assert_eq!("2.5·10^5 - 1".parse::<Formula>().unwrap().constant(), Some(249_999));
}

const LAYOUT: &str = r"((n|m|a|s|x|t=1|2|'w'|\?k?|times:|until 0|[|;(),]|\[(n|2|i|\?|2\.\.n|a_1|count\(a=0\))\]|\PC) ?){1,7}";
const CONSTRAINT: &str = concat!(
    r"((n|a|s|g|x|p|t|u v|i|j|a_(1|n|i|\{i\+1\}|\{a_i\})|g_\{[1ijn],[1ijn]\}|s_1|\|s\||0|2|1\.5|10\^(36|99)|'a'|\.\.\.|",
    r"<=|<|=|!=|[-+*/%^(),|]|(sum|or|and|if|then|per line|in every prefix|count\(|min\()|\PC|",
    r"is (a |not )?(prime|sorted|distinct|tree|dag on n|permutation|parent|convex|disjoint|bracket|power of n)( overall)?|",
    r"in (\{1, 'a'\}|\[a-z\]|\[1, n\]|the first n letters)|matches /[a.*|( )+]{0,4}/|has at most 2 decimals) ?){1,7}",
);

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn no_text_makes_the_parser_panic_and_what_parses_prints_back(line in LAYOUT, constraint in CONSTRAINT, noise in r"\PC{0,12}") {
        let lines = ["n s", "a[n]", "g[n][n]", "n times: u v p", "n times: t=1 x | 2"];
        let specs: [Spec; 3] = [("once", &["n", &line], &["s in [ab]"][..usize::from(line.replace("times", "").contains('s'))]), ("once", &lines, &["s in [ab]", &constraint]), (&noise, &[&noise], &[&noise])];
        for spec in specs {
            match parse(spec) {
                Ok(format) => drop(validate(&format, "1 a\n1\n1\n1 1 1\n1 1\n")),
                Err(error) => prop_assert!(error.place.is_some()),
            }
        }
        if let Ok(entry) = line.parse::<Entry>() {
            prop_assert_eq!(entry.to_string().parse(), Ok(entry));
        }
        if let Ok(printed) = constraint.parse::<Constraint>().map(|it| it.to_string()) {
            prop_assert_eq!(printed.parse::<Constraint>().map(|it| it.to_string()), Ok(printed));
        }
    }
}

#[test]
fn each_quality_that_code_can_build_has_a_meaning_and_prints_back() {
    use Quality::*;
    let n = || Formula::name("n");
    let traits =
        GraphTraits { is_simple: true, is_connected: true, is_directed: true, is_acyclic: true };
    let mut uses = vec![
        ("n", vec![Even, Odd, Prime, PowerOfTwo, MultipleOf(Formula::number(3))]),
        ("a", vec![Distinct, Increasing, Sorted, Decreasing, NonIncreasing]),
        ("g", vec![DistinctOverall]),
        ("s", vec![DistinctLetters, Balanced]),
        ("u v", vec![Coprime, DistinctTuples, ConvexPolygon, ClockwiseConvexPolygon]),
    ];
    for first in [First::Zero, First::One] {
        uses.push(("a", vec![Permutation(first), Parents(first)]));
        uses.push(("u v", vec![Tree(first), Forest(n(), first), Graph(traits, n(), first)]));
    }
    let lines = ["n s", "a[n-1]", "g[n][n]", "n-1 times: u v"].map(|it| it.parse().unwrap());
    for (subjects, qualities) in uses {
        for quality in qualities {
            let constraint = quality.of(subjects.split(' ').map(Formula::name).collect());
            assert_eq!(constraint.to_string().parse().as_ref(), Ok(&constraint));
            let constraints = vec!["s in [()]".parse().unwrap(), constraint];
            Format::from_table(&Table { lines: lines.to_vec(), constraints, ..Table::default() })
                .unwrap();
        }
    }
}
