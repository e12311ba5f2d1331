//! Where inputs come from: the spec's `[input]` table, or a generator program.

use std::sync::OnceLock;

use super::attacks::{Weaknesses, WorstCase, worst_cases};
use super::candidate::{Call, Candidate, Design, Origin};
use super::generator::{ProgramSource, seed_for};
use super::stop::should_stop;
use crate::compile::Builder;
use crate::error::{Error, Result};

use crate::format::syntax::Repeat;
use crate::format::{Format, Generator, InputSize, Recipe, Scale, Type};
use crate::judging::{GeneratorProgram, Violation, Worker};
use crate::search::faults;
use crate::workspace::Problem;

/// The name that a generator program's size has among the sizes of an input.
pub const SIZE_NAME: &str = "SIZE";
/// How many seeds a generator program's largest size gets early in a search.
const LARGEST_CALLS: u64 = 4;

pub enum Source<'a> {
    Table(Box<TableSource<'a>>),
    Program(Box<ProgramSource<'a>>),
}

pub struct TableSource<'a> {
    pub format: &'a Format,
    pub generator: Generator<'a>,
    /// The likeliest to be slow come first.
    pub worst_cases: Vec<WorstCase>,
    pub weaknesses: Weaknesses,
    /// No input is made larger than this.
    pub cap: Scale,
}

/// The name that an input's size is told by.
pub struct MainSize {
    pub name: String,
    pub bound: u64,
    pub is_length: bool,
}

/// An input, or the call on which the generator program failed.
pub type Made = Result<Candidate, (Call, Error)>;

impl<'a> TableSource<'a> {
    pub fn new(format: &'a Format, longest: Option<u64>) -> Result<Self> {
        let generator = format.generator_until(should_stop)?;
        // A scale counts each length from its least.
        let names = format.names().into_iter();
        let lengths = names.filter(|it| (it.is_length || it.is_string()) && it.least < it.most);
        let least = lengths.filter_map(|it| u64::try_from(it.least?).ok()).max();
        let longest = longest.map(|it| it.saturating_sub(least.unwrap_or(0)));
        Ok(Self {
            format,
            worst_cases: Vec::new(),
            weaknesses: Weaknesses::default(),
            generator,
            cap: Scale { length: longest.unwrap_or(u64::MAX), ..Scale::FULL },
        })
    }

    pub fn choose_worst_cases(&mut self, weaknesses: Weaknesses) {
        self.worst_cases = worst_cases(self.format, &self.generator, &weaknesses);
        self.weaknesses = weaknesses;
    }

    pub fn build(&self, design: Design, size: InputSize) -> Candidate {
        let input =
            self.generator.make(design.recipe, &design.overrides, design.seed, size, self.cap);
        Candidate { origin: Origin::Design(design), ..input.into() }
    }

    /// The length with the greatest bound, or such a number if the format has no length.
    pub fn main_size(&self) -> Option<MainSize> {
        let names = self.format.names().into_iter();
        let sizes = names.filter_map(|variable| {
            let is_length = match variable.kind {
                Type::Integer => variable.is_length,
                Type::Real { .. } | Type::Word(_) => return None,
                _ => true,
            };
            Some(MainSize {
                bound: variable.most?.clamp(0, u64::MAX.into()) as u64,
                name: variable.name,
                is_length,
            })
        });
        // The counter of records is no size. Of equal bounds, the first counts.
        let is_counter =
            |name: &str| matches!(&self.format.table().repeat, Repeat::Times(it) if it == name);
        let sizes = sizes.filter(|it| !is_counter(&it.name));
        sizes.rev().max_by_key(|it| (it.is_length, it.bound))
    }
}

impl<'a> Source<'a> {
    /// The spec's generator program if it has one, and else its table. `size` is from `--size`.
    pub fn new(
        builder: &Builder,
        problem: &'a Problem,
        format: Option<&'a Format>,
        size: Option<u64>,
    ) -> Result<Self> {
        match (&problem.generator, format) {
            (Some(helper), format) => Ok(Self::Program(Box::new(ProgramSource {
                program: GeneratorProgram::build(builder, helper, &problem.profile)?,
                format,
                has_doubts: problem.has_doubts(),
                first_violation: OnceLock::new(),
                fixed_size: size,
            }))),
            (None, Some(format)) => Ok(Self::Table(Box::new(TableSource::new(format, size)?))),
            (None, None) => Err(faults::no_inputs(problem)),
        }
    }

    /// How the generator program first broke a table that has doubts.
    pub fn tolerated_violation(&self) -> Option<&Violation> {
        if let Self::Program(program) = self { program.first_violation.get() } else { None }
    }

    pub fn smallest(&self, worker: &mut Worker, seed: u64) -> Result<Made> {
        match self {
            Self::Table(table) => Ok(Ok(table.generator.smallest().into())),
            Self::Program(program) => call(program, worker, program.call(seed_for(seed, 0), 1)),
        }
    }

    /// Input number `index` of the sequence that this seed gives.
    pub fn ordinary(&self, worker: &mut Worker, seed: u64, index: u64, cap: Scale) -> Result<Made> {
        match self {
            Self::Table(table) => {
                let input = table.generator.input(seed, index, cap.within(table.cap));
                Ok(Ok(input.into()))
            }
            Self::Program(program) => {
                let arguments = program.ordinary_call(seed, index, cap.length);
                call(program, worker, arguments)
            }
        }
    }

    /// An input of the greatest size that `cap` allows, made by the table's recipe `number`.
    pub fn largest(&self, worker: &mut Worker, seed: u64, number: u64, cap: Scale) -> Result<Made> {
        match self {
            Self::Table(table) => {
                let input = table.generator.largest(seed, number, cap.within(table.cap));
                Ok(Ok(input.into()))
            }
            Self::Program(program) => {
                let arguments = program.call(seed_for(!seed, number), cap.length);
                call(program, worker, arguments)
            }
        }
    }

    /// An input of the greatest size that `cap` allows, with the greatest values.
    pub fn highest(&self, worker: &mut Worker, seed: u64, cap: Scale) -> Result<Made> {
        let Self::Table(table) = self else { return self.largest(worker, seed, 0, cap) };
        let cap = cap.within(table.cap);
        Ok(Ok(table.generator.make(Recipe::HIGHEST, &[], seed, InputSize::Largest, cap).into()))
    }

    pub fn worst_case_count(&self) -> u64 {
        (self.table()).map_or(LARGEST_CALLS, |table| table.worst_cases.len() as u64)
    }

    pub fn full_scale(&self) -> Scale {
        match self {
            Self::Table(table) => table.generator.full_scale().within(table.cap),
            Self::Program(program) => program.call(0, u64::MAX).scale(1),
        }
    }

    pub fn table(&self) -> Option<&TableSource<'_>> {
        match self {
            Self::Table(table) => Some(table),
            Self::Program(_) => None,
        }
    }

    pub fn format(&self) -> Option<&Format> {
        match self {
            Self::Table(table) => Some(table.format),
            Self::Program(program) => program.format,
        }
    }

    /// Whether an input may hold more than one record.
    pub fn repeats(&self) -> bool {
        self.format().is_some_and(Format::repeats)
    }

    /// How many inputs there are, if the first so many ordinary ones are all of them.
    pub fn input_count(&self) -> Option<u64> {
        let table = self.table().filter(|table| table.cap == Scale::FULL)?;
        table.generator.input_count()
    }

    /// Each name that has an upper bound, with that bound and its number of decimals.
    pub fn bounds(&self) -> Vec<(String, i128, u32)> {
        let Some(format) = self.format() else {
            return vec![(SIZE_NAME.into(), self.full_scale().length.into(), 0)];
        };
        let bounded = format.names().into_iter().filter_map(|variable| {
            let decimals = match variable.kind {
                Type::Real { decimals } => decimals,
                Type::Word(_) => return None,
                _ => 0,
            };
            Some((variable.name, variable.most?, decimals))
        });
        bounded.collect()
    }

    /// The greatest value, or length of a string, that each name has in the input.
    pub fn measure(&self, candidate: &Candidate) -> Vec<(String, i128)> {
        match (self.format(), &candidate.origin) {
            (Some(format), _) => format.measure(candidate.text()).unwrap_or_default(),
            (None, Origin::Call(call)) => vec![(SIZE_NAME.into(), call.size.into())],
            (None, _) => Vec::new(),
        }
    }
}

fn call(program: &ProgramSource, worker: &mut Worker, call: Call) -> Result<Made> {
    let made = program.run(worker, call)?;
    Ok(made.map(|made| made.0).map_err(|error| (call, error)))
}
