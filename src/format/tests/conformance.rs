//! What every structure in [`KINDS`] must do. A new one is tested from its `example` and its words.

use super::{parse, text, validate};
use crate::format::mutate::EditedTree;
use crate::format::structures::{KINDS, StructureKind};
use crate::format::syntax::{Constraint, Offset, Part, Predicate, Property};
use crate::format::{Dictionary, Format, Input, Rigor, Scale, Sequence};

/// The example of `kind`, and then the example with each further word that the kind knows.
fn phrases(kind: &StructureKind) -> Vec<Property> {
    let Ok(Constraint::Property(example)) = kind.example.parse() else {
        panic!("`{}` is no property", kind.example);
    };
    let with = |word: &&str| {
        let mut property = example.clone();
        let Predicate::Described(_, parts) = &mut property.predicate else { unreachable!() };
        parts.insert(0, Part::Word((*word).into(), Offset::default()));
        property
    };
    let words = kind.names.iter().chain(kind.adjectives).filter(|it| !kind.example.contains(*it));
    [example.clone()].into_iter().chain(words.map(with)).collect()
}

/// `m` rows of the subjects, under loose bounds and then `more`. A graph may have `n` vertices.
/// The longest lists take the generator's fast path.
fn table(kind: &StructureKind, property: &Property, more: &[&str]) -> Option<Format> {
    let names = Vec::from_iter(property.subjects.iter().map(ToString::to_string));
    let (rows, values) = match kind.alphabet {
        Some(it) => (format!("{}[m]", names[0]), format!("{} in [{}]", names[0], text(it))),
        None => {
            (format!("m times: {}", names.join(" ")), format!("0 <= {} <= 999", names.join(", ")))
        }
    };
    let constraints = [&["1 <= n <= 70", "1 <= m <= 80", &values], more].concat();
    parse(("once", &["n m", &rows], &constraints)).ok()
}

fn inputs(format: &Format) -> Vec<Input> {
    let generator = format.generator().unwrap();
    let random = (20..32).map(|turn| generator.input(1, Sequence::Random.index(turn), Scale::FULL));
    random.chain((0..8).map(|number| generator.largest(1, number, Scale::FULL))).collect()
}

/// Calls `test` with each phrase, the table that has it last, and the table without it.
fn for_each_phrase(test: impl Fn(&str, &Format, &Format)) {
    for kind in KINDS {
        for property in &phrases(kind) {
            let phrase = Constraint::Property(property.clone()).to_string();
            match table(kind, property, &[&phrase]) {
                Some(format) => test(&phrase, &format, &table(kind, property, &[]).unwrap()),
                // These words need a value.
                None => {
                    assert!(["root"].iter().any(|it| phrase.contains(it)), "`{phrase}` is refused")
                }
            }
        }
    }
}

#[test]
fn a_phrase_is_printed_as_it_is_parsed() {
    for kind in KINDS {
        assert_eq!(kind.example.parse::<Constraint>().unwrap().to_string(), kind.example);
    }
}

#[test]
fn generated_inputs_are_valid_and_reach_long_lists() {
    for_each_phrase(|phrase, format, _| {
        let inputs = inputs(format);
        for input in &inputs {
            assert_eq!(validate(format, &input.text), Ok(1), "{phrase}\n{}", text(&input.text));
        }
        let rows = |input: &Input| format.measure(&input.text[..]).unwrap()[1].1;
        assert!(inputs.iter().map(rows).max() >= Some(64), "{phrase}");
    });
}

#[test]
fn arbitrary_rows_are_refused_and_can_be_repaired() {
    for_each_phrase(|phrase, format, loose| {
        let (mut refused, mut repaired) = (0, 0);
        for input in inputs(loose) {
            let Err(mismatch) = format.check(&input.text, Rigor::Constraints) else { continue };
            refused += usize::from(mismatch.error.message.contains(phrase));
            let cells = loose.cells(&input.text).unwrap();
            if let Some((mended, _)) = EditedTree::of(cells).repair(&format.model) {
                assert_eq!(validate(format, &mended), Ok(1), "{phrase}\n{}", text(&mended));
                repaired += 1;
            }
        }
        assert!(refused > 0 && repaired > 0, "{phrase}: {refused} refused, {repaired} repaired");
    });
}

#[test]
fn repair_keeps_a_valid_input_and_mutation_gives_another() {
    for_each_phrase(|phrase, format, _| {
        let mut mutated = 0;
        for (seed, input) in (0..).zip(inputs(format)) {
            let kept = EditedTree::of(format.cells(&input.text).unwrap()).repair(&format.model);
            assert_eq!(kept.as_ref().map(|it| text(&it.0)), Some(text(&input.text)), "{phrase}");
            if let Some(edited) =
                format.mutate(&input.text, seed, &Dictionary::default(), Scale::FULL)
            {
                assert_eq!(validate(format, &edited.text), Ok(1), "{phrase}");
                mutated += usize::from(edited.text != input.text);
            }
        }
        assert!(mutated >= 5, "{phrase}: {mutated} mutated");
    });
}

#[test]
fn shrinking_stays_valid_and_ends_at_the_fewest_rows_that_fail() {
    for_each_phrase(|phrase, format, _| {
        let rows = |input: &[u8]| format.measure(input).unwrap()[1].1;
        let largest = format.generator().unwrap().largest(1, 2, Scale::FULL).text;
        let shrunk = format.shrink(&largest, |input| {
            assert_eq!(validate(format, input), Ok(1), "{phrase}\n{}", text(input));
            Some(rows(input) >= 6)
        });
        assert_eq!(rows(&shrunk.unwrap().text), 6, "{phrase}");
    });
}
