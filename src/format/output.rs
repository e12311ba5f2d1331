//! A spec's `[output]` table: one record's output, in the language of `[input]`.
//!
//! The two tables resolve to one model, in which the output's lines follow the input's. So a
//! constraint of the output sees the input's values as it would see any earlier value.

use std::io::Read;

use super::model::{Model, VarId, VarKind};
use super::read::{Gist, Manner, OutputFormat, OutputReader, Reading};
use super::{InputTable, Phrase, resolve};
use crate::error::{Error, Result};

#[derive(Debug, Clone)]
pub struct OutputTable {
    /// The lines, constraints and doubts. It has no `repeat`.
    pub record: InputTable,
    /// Lines of which one may be a record's whole output, such as `-1`.
    pub alternatives: Vec<Phrase>,
    /// The names that have the same value in every right output, such as a least cost.
    pub unique: Vec<Phrase>,
    /// Whatever meets the table is right.
    pub is_complete: bool,
}

impl OutputTable {
    /// One table in which this one's lines and constraints follow those of `input`.
    pub fn after(&self, input: Option<&InputTable>) -> InputTable {
        let Some(input) = input else { return self.record.clone() };
        InputTable {
            repeat: input.repeat.clone(),
            lines: [&input.lines[..], &self.record.lines].concat(),
            constraints: [&input.constraints[..], &self.record.constraints].concat(),
            ..self.record.clone()
        }
    }

    /// Whether an output that meets the table must still agree with the answer in something.
    pub fn needs_answer(&self) -> bool {
        !self.alternatives.is_empty() || !self.unique.is_empty()
    }
}

impl OutputFormat {
    /// An error points at the mistake in the spec.
    pub fn new(
        input: Option<&InputTable>,
        table: &OutputTable,
        ignores_case: bool,
    ) -> Result<Self> {
        let own = &table.record;
        if own.lines.is_empty() {
            let help = r#"describe one record's output, as in `lines = ["k", "a[k]"]`"#;
            return Err(Error::input("`[output]` has no `lines`").at(own.place.clone()).help(help));
        }
        let (lines, constraints) =
            input.map_or((0, 0), |it| (it.lines.len(), it.constraints.len()));
        let both = table.after(input);
        resolve::check_size(own, "[output]")?;
        input.map_or(Ok(()), |it| resolve::check_size(it, "[input]"))?;
        let (parsed, sizes) = (resolve::parse(&both)?, (lines, constraints));
        let model = resolve::resolve(&parsed, &both, sizes, resolve::Unstatable::LeaveOut)?;
        let unique = table.unique.iter().map(|name| single_value(&model, name));
        Ok(Self {
            unique: unique.collect::<Result<_>>()?,
            alternatives: table.alternatives.iter().map(words).collect::<Result<_>>()?,
            input_constraints: both.lines.len()..both.lines.len() + constraints,
            manner: Manner { is_output: true, minds_lines: false, ignores_case },
            model,
        })
    }

    /// With line breaks just where the table has them. Most judges do not ask for that.
    pub fn minding_lines(self) -> Self {
        Self { manner: Manner { minds_lines: true, ..self.manner }, ..self }
    }

    /// Memory is bounded by one record, and a gist for each.
    pub fn read(&self, input: impl Read, output: impl Read) -> Reading {
        OutputReader::new(self, input, output).read()
    }

    /// Why an output that fits cannot be right, beside an answer that fits.
    pub fn contradiction(&self, output: &[Gist], answer: &[Gist]) -> Option<String> {
        let at = output.iter().zip(answer).position(|(own, right)| own != right)?;
        let line = |number: usize| format!("`{}`", self.alternatives[number].join(" "));
        let (own, right) = match (&output[at], &answer[at]) {
            (Gist::Values(own), Gist::Values(right)) => {
                let at = own.iter().zip(right).position(|(own, right)| own != right)?;
                let (var, model) = (self.unique[at], &self.model);
                let show =
                    |value| format!("{} = {}", model.vars[var].name, model.spell(var, value));
                (show(own[at]), show(right[at]))
            }
            (Gist::Alternative(own), Gist::Alternative(right)) => (line(*own), line(*right)),
            (Gist::Alternative(own), _) => (line(*own), "a solution".into()),
            (_, Gist::Alternative(right)) => ("a solution".into(), line(*right)),
        };
        let record = if output.len() > 1 { format!("record {}: ", at + 1) } else { String::new() };
        Some(format!("{record}the output has {own}, but the answer has {right}"))
    }
}

fn words(line: &Phrase) -> Result<Vec<String>> {
    let words = Vec::from_iter(line.text.split_ascii_whitespace().map(String::from));
    match words.is_empty() {
        true => Err(Error::input("an entry of `or` is empty")
            .at(line.place.clone())
            .help(r#"write the whole line, as in `or = ["-1"]`"#)),
        false => Ok(words),
    }
}

fn single_value(model: &Model, name: &Phrase) -> Result<VarId> {
    let is_single = |&var: &VarId| {
        let spec = &model.vars[var];
        var >= model.first_output_var
            && (spec.parent.is_none() && spec.arm.is_none())
            && !matches!(spec.kind, VarKind::Real { .. })
    };
    model.find(name.text.trim()).filter(is_single).ok_or_else(|| {
        Error::input(format!("`{}` is not one whole number or word of the output", name.text))
            .at(name.place.clone())
            .help("`unique` takes names from the `lines` of [output] that are in no list")
    })
}
