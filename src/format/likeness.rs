//! What all the samples of a problem show, though its table does not say so.
//!
//! A table with doubts probably lacks a constraint. The samples meet that constraint, so an input
//! that shares their traits is far likelier to be valid than one that does not.

use super::syntax::{Constraint, First, Formula, Quality, Sign, Table};
use super::{Format, Rigor, Scale, Type, Variable};

/// A trait counts only if one of so many small inputs of the table lacks it.
const PROBES: u64 = 48;
const PROBE_SCALE: Scale = Scale { length: 12, records: 3, ..Scale::FULL };
const MOST_TRAITS: usize = 16;
/// In a larger alphabet, a letter is in every sample by chance.
const SMALL_ALPHABET: usize = 8;

/// A table with the samples' traits as further constraints.
#[derive(Debug, Clone)]
pub struct Likeness {
    pub format: Format,
    /// Where the traits start among its constraints.
    first_trait: usize,
}

impl Likeness {
    /// `None` if the samples, which must be valid, show nothing that `format` does not say.
    pub fn of(format: &Format, samples: &[&[u8]], should_stop: fn() -> bool) -> Option<Self> {
        let generator = format.generator_until(should_stop).ok().filter(|_| !samples.is_empty())?;
        let probes = (0..PROBES).map(|index| generator.input(1, index, PROBE_SCALE).text);
        let probes: Vec<_> = probes.collect();
        let mut likeness =
            Self { format: format.clone(), first_trait: format.table.constraints.len() };
        let with = |table: &Table, constraint: &Constraint| {
            let mut table = table.clone();
            table.constraints.push(constraint.clone());
            Format::from_table(&table).ok()
        };
        for rivals in candidates(&format.names()) {
            let shown = rivals.iter().find_map(|constraint| {
                let alone = with(&format.table, constraint)?;
                let holds = |text: &[u8]| alone.check(text, Rigor::Constraints).is_ok();
                let is_news = || !probes.iter().all(|probe| holds(probe));
                samples.iter().all(|sample| holds(sample)).then(|| is_news().then_some(constraint))
            });
            let narrower = shown.flatten().and_then(|it| with(&likeness.format.table, it));
            if let Some(narrower) = narrower.filter(|it| it.generator_until(should_stop).is_ok()) {
                likeness.format = narrower;
            }
            if likeness.traits().len() == MOST_TRAITS {
                break;
            }
        }
        (!likeness.traits().is_empty()).then_some(likeness)
    }

    pub fn traits(&self) -> &[Constraint] {
        &self.format.table.constraints[self.first_trait..]
    }

    /// The first trait that an input of the wider table lacks.
    pub fn missing_trait(&self, input: &[u8]) -> Option<&Constraint> {
        let broken = self.format.check(input, Rigor::Constraints).err()?.constraint;
        // A trait may also narrow the range of another name, whose own constraint then breaks.
        let index = broken.and_then(|it| it.checked_sub(self.first_trait));
        self.traits().get(index.unwrap_or(0))
    }
}

/// Groups of traits. Only the first trait of a group that holds counts.
fn candidates(names: &[Variable]) -> Vec<Vec<Constraint>> {
    let is_number = |it: &&Variable| it.kind == Type::Integer;
    let mut groups = Vec::new();
    for (at, variable) in names.iter().enumerate() {
        let name = || Formula::name(&variable.name);
        let is = |qualities: &[Quality]| {
            Vec::from_iter(qualities.iter().map(|it| it.clone().of(vec![name()])))
        };
        match &variable.kind {
            Type::Integer if variable.depth > 0 && !variable.is_length => {
                groups.push(is(&[
                    Quality::Permutation(First::One),
                    Quality::Increasing,
                    Quality::Distinct,
                    Quality::Sorted,
                ]));
                let lengths = names[..at].iter().filter(|it| it.is_length && it.depth == 0);
                let at_most =
                    |it: &Variable| name().compared(Sign::AtMost, Formula::name(&it.name));
                groups.push(lengths.rev().map(at_most).collect());
            }
            Type::String { alphabet } | Type::Line { alphabet } => {
                groups.extend((variable.depth > 0).then(|| is(&[Quality::Distinct])));
                if let Some(before) =
                    names[..at].last().filter(|it| it.is_string() && it.depth == variable.depth)
                {
                    groups.push(vec![
                        Formula::name(&before.name).abs().compared(Sign::Equal, name().abs()),
                    ]);
                }
                for &letter in alphabet.iter().filter(|_| alphabet.len() <= SMALL_ALPHABET) {
                    let is_it = name().compared(Sign::Equal, Formula::text(char::from(letter)));
                    let count = Formula::Count(Box::new(is_it));
                    let to_one = |sign| count.clone().compared(sign, Formula::number(1));
                    groups.push([Sign::Equal, Sign::AtLeast].map(to_one).into());
                }
            }
            _ => {}
        }
        if is_number(&variable) {
            groups.push(vec![name().compared(Sign::Unequal, Formula::number(0))]);
            let before = names[..at].last().filter(is_number);
            if let Some(before) = before.filter(|it| it.depth == variable.depth && it.depth > 0) {
                let related = |sign| Formula::name(&before.name).compared(sign, name());
                groups.push([Sign::Less, Sign::AtMost, Sign::Unequal].map(related).into());
            }
        }
    }
    groups
}
