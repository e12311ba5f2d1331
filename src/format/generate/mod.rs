//! Makes up valid inputs. Each is a pure function of a seed and of what is asked for.
//!
//! [`Generator`] is the way in. An input is made value by value, in reading order, and never
//! checked as a whole: each value is a random *target*, moved to the nearest one that the rules
//! allow. A row or a record that cannot be completed is drawn again.
//!
//! Start reading at `source`, which does that for one value. `target` picks the target, from the
//! record's `recipe`, the variable's `pattern` and any `overrides`. `plan` draws a list ahead where
//! its values depend on each other, and `quota` spreads what a count asks for. `fast_path` and
//! `letters` spare long lists and strings most checks. `records` adds records until the input is
//! large enough. `enumerate` and `sweep` make the systematic inputs.

mod bounded;
mod draw;
pub(super) mod enumerate;
mod fast_path;
mod input;
mod letters;
mod overrides;
pub(super) mod pattern;
mod plan;
mod quota;
mod recipe;
mod records;
mod schedule;
mod sequences;
mod source;
mod sweep;
mod target;

use std::io;
use std::io::Write;
use std::sync::OnceLock;

use fastrand::Rng;
use typed_index_collections::TiVec;

use super::model::{Composer, Model, Scale, VarId, WalkError};
use crate::error::{Error, IoContext, Result};
use bounded::check_bounds;
use draw::{Draw, Goal};
use enumerate::{Enumeration, Listed, MOST_STEPS};
use fast_path::FastPath;
use overrides::Overrides;
use recipe::Spread;
use records::{Budget, add_records};
use schedule::{Batch, MOST_RECORDS};

pub use input::Input;
pub use overrides::{EdgePattern, Override};
pub use pattern::Pattern;
pub use recipe::{InputSize, Recipe};
pub use records::bounds_records;
pub use schedule::Sequence;

/// No input in memory has more numbers and letters than this, nor a written one than the next.
const MOST_VALUES: usize = 12_000_000;
pub const CAP: &str = "a generated input has at most 12 million numbers and letters, or about 2.5 million over several records";
const MOST_WRITTEN_VALUES: usize = 50_000_000;
pub const STREAM_CAP: &str = "a generated input has at most 50 million numbers and letters";
/// A largest input in memory takes no further record once it has this many values.
const MANY_VALUES: usize = 2_500_000;
/// A random input takes no further record once it has this many values.
const ENOUGH_VALUES: usize = 30_000;
/// A record of this many values takes less time than starting a process.
const SHORT_RECORD: usize = 8192;
/// How many of the smallest records are listed.
const LISTED_RECORDS: usize = 2048;

/// Which input [`Generator::write`] makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Request {
    /// One that is short enough to read, where the format allows that.
    Random,
    Largest,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Written {
    /// [`STREAM_CAP`] kept the input below the format's bounds.
    pub is_capped: bool,
    /// No largest input was found, so the smallest was written.
    pub is_stand_in: bool,
}

/// The source of a format's inputs. Threads can share one.
#[derive(Debug)]
pub struct Generator<'f> {
    model: &'f Model,
    /// Once this gives true, the smallest input stands in for any other.
    should_stop: fn() -> bool,
    /// Made on first use, since it takes a few milliseconds and only a search needs it.
    listing: OnceLock<(Enumeration, Vec<Batch>)>,
    recipes: Vec<Recipe>,
    paths: TiVec<VarId, Option<FastPath>>,
    /// Stands in for an input that could not be completed.
    smallest: Input,
}

impl<'f> Generator<'f> {
    pub(super) fn new(model: &'f Model, should_stop: fn() -> bool) -> Result<Self> {
        check_bounds(model, MOST_WRITTEN_VALUES)?;
        let mut generator = Self {
            model,
            should_stop,
            listing: OnceLock::new(),
            recipes: Recipe::all_for(model),
            paths: model.vars.keys().map(|var| FastPath::of(model, var)).collect(),
            smallest: Input { text: Vec::new(), records: 0, scale: Scale::FULL, is_capped: false },
        };
        generator.smallest = generator.find_smallest()?;
        Ok(generator)
    }

    /// Input number `index` of the search with this seed, no larger than `cap`.
    ///
    /// Systematic, tiny and random inputs take turns, as [`Sequence`] says. The random ones grow.
    pub fn input(&self, seed: u64, index: u64, cap: Scale) -> Input {
        let mut rng = rng_for(seed, index);
        let is_listed = self.input_count().is_some_and(|count| index < count);
        let (sequence, turn) = Sequence::at(index);
        let number = if is_listed {
            Some(index)
        } else {
            (sequence == Sequence::Systematic).then_some(turn)
        };
        let (enumeration, batches) = self.listing();
        let batch = number.and_then(|it| batches.get(usize::try_from(it).ok()?));
        let input =
            batch.and_then(|it| self.batch(enumeration, it, rng.fork(), cap)).or_else(|| {
                // Without lists, the tiny inputs are among the systematic ones.
                let (scale, goal) = match sequence == Sequence::Tiny && !self.model.loops.is_empty()
                {
                    true => (schedule::tiny_scale(&mut rng), Goal::Tiny),
                    false => (schedule::random_scale(self.model, &mut rng, turn), Goal::Random),
                };
                let budget = self.random_budget(scale.within(cap));
                self.filled(Composer::new(self.model), self.draw(rng), budget, |_| goal).ok()
            });
        Input { is_capped: false, ..input.unwrap_or_else(|| self.smallest()) }
    }

    /// Record number `number` among the smallest ones, as an input of its own.
    pub fn listed(&self, number: usize) -> Option<Input> {
        let (enumeration, _) = self.listing();
        enumeration.records.get(number)?;
        let batch = Batch::Listed(number..number + 1);
        self.batch(enumeration, &batch, rng_for(0, 0), Scale { records: 1, ..Scale::FULL })
    }

    /// The recipes that make a difference to this format, the likeliest worst cases first.
    pub fn recipes(&self) -> &[Recipe] {
        &self.recipes
    }

    /// An input by this recipe, no larger than `cap`. Where nothing bounds the number of records,
    /// the largest has one.
    pub fn make(
        &self,
        recipe: Recipe,
        overrides: &[Override],
        seed: u64,
        size: InputSize,
        cap: Scale,
    ) -> Input {
        let (budget, size) = self.sized_budget(recipe, size, cap, MANY_VALUES, MOST_VALUES);
        let overrides = &Overrides::new(self.model, overrides, size, seed);
        let draw = Draw { overrides, ..self.draw(rng_for(seed, u64::MAX)) };
        let input =
            self.filled(Composer::new(self.model), draw, budget, |_| Goal::Sized(recipe, size));
        input.unwrap_or_else(|_| self.smallest())
    }

    /// An input of the greatest size that the format and `cap` allow. The first eight hold the
    /// usual worst cases: a path, a star, and sorted, constant and random lists.
    pub fn largest(&self, seed: u64, number: u64, cap: Scale) -> Input {
        self.make(
            Recipe::in_turn(number),
            &[],
            rng_for(seed, !number).u64(..),
            InputSize::Largest,
            cap,
        )
    }

    /// Writes one input. A long one waits in a temporary file until it is known to be valid.
    pub fn write(&self, request: Request, seed: u64, output: &mut impl Write) -> Result<Written> {
        let mut rng = rng_for(seed, u64::MAX - 1);
        let (budget, goal) = match request {
            Request::Random => {
                (self.random_budget(schedule::readable_scale(&mut rng)), Goal::Random)
            }
            Request::Largest => {
                let (recipe, most) = (Recipe::RANDOM, MOST_WRITTEN_VALUES);
                let (budget, size) = self.sized_budget(
                    recipe,
                    InputSize::Largest,
                    Scale::FULL,
                    most - most / 16,
                    most,
                );
                (budget, Goal::Sized(recipe, size))
            }
        };
        let mut composer = Composer::spilling(self.model);
        let filled = add_records(&mut composer, self.draw(rng), budget, |_| goal);
        self.check_stop()?;
        let written = match filled {
            Ok(_) => composer.write_to(output),
            Err(_) => output.write_all(&self.smallest.text),
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            other => other.or_system("write the input")?,
        }
        Ok(Written {
            is_capped: request == Request::Largest && filled == Ok(true),
            is_stand_in: request == Request::Largest && filled.is_err(),
        })
    }

    /// An input that is as small as any that could be found.
    pub fn smallest(&self) -> Input {
        self.smallest.clone()
    }

    /// The greatest length and value that the format has a use for.
    pub fn full_scale(&self) -> Scale {
        self.reachable(Scale::FULL)
    }

    /// How many inputs the format has, if they are so few that the first ones, uncapped, are all.
    pub fn input_count(&self) -> Option<u64> {
        let (enumeration, batches) = self.listing();
        let is_known = enumeration.is_complete && self.model.record_range().hi == 1;
        is_known.then_some(batches.len() as u64)
    }

    fn draw(&self, rng: Rng) -> Draw<'_> {
        Draw::new(self.model, &self.paths, rng, self.should_stop)
    }

    fn check_stop(&self) -> Result<()> {
        if (self.should_stop)() { Err(Error::interrupted()) } else { Ok(()) }
    }

    fn listing(&self) -> &(Enumeration, Vec<Batch>) {
        self.listing.get_or_init(|| {
            let enumeration = Enumeration::of(self.model, usize::MAX, LISTED_RECORDS, MOST_STEPS);
            let batches = schedule::batches(self.model, &enumeration);
            (enumeration, batches)
        })
    }

    fn random_budget(&self, scale: Scale) -> Budget {
        Budget {
            scale,
            least_records: 1,
            enough_values: ENOUGH_VALUES,
            // Nested lists multiply their lengths, which only the rare full scale may do freely.
            longest_record: self.room_for(scale.length.saturating_mul(32)),
            most_values: MOST_VALUES,
        }
    }

    /// Also gives the size of each record.
    fn sized_budget(
        &self,
        recipe: Recipe,
        size: InputSize,
        cap: Scale,
        enough: usize,
        most: usize,
    ) -> (Budget, InputSize) {
        let is_spread = recipe.spread == Spread::ManyRecords;
        let bound = if bounds_records(self.model) { self.model.record_range().hi } else { 1 };
        let (records, size) = match size {
            InputSize::Exactly(count) if is_spread => (count.into(), InputSize::Exactly(1)),
            InputSize::Exactly(_) => (1, size),
            InputSize::Largest => (bound, size),
        };
        let records = usize::try_from(records).unwrap_or(usize::MAX).min(cap.records);
        // A value takes two bytes or more, so this leaves each record room for a few times its least.
        let affordable = enough / (self.smallest.text.len() / self.smallest.records).max(2);
        let budget = Budget {
            scale: Scale { records, ..cap },
            least_records: if is_spread { records.min(affordable) } else { 1 },
            enough_values: enough,
            longest_record: most,
            most_values: if is_spread && records > 1 { enough.max(self.room_for(0)) } else { most },
        };
        (budget, size)
    }

    fn batch(&self, listed: &Enumeration, batch: &Batch, rng: Rng, cap: Scale) -> Option<Input> {
        let mut composer = Composer::new(self.model);
        let (scale, records, sweep) = match batch {
            Batch::Listed(numbers) => {
                let mut scale = Scale::uniform(0);
                for (values, reach) in &listed.records[numbers.clone()] {
                    let needs = self.reachable(Scale::uniform(*reach));
                    let fits = needs.length <= cap.length
                        && needs.value <= cap.value
                        && composer.records < cap.records;
                    if fits && composer.add(&mut Listed(values.iter()), &mut ()).is_ok() {
                        scale = needs;
                    }
                }
                (scale, composer.records, None)
            }
            Batch::Swept(sweep, steps) => {
                (schedule::sweep_scale(*sweep), steps.len(), Some((*sweep, steps.start)))
            }
        };
        let budget = Budget {
            scale: Scale { records, ..scale }.within(cap),
            least_records: 1,
            enough_values: MANY_VALUES,
            longest_record: self.room_for(0),
            most_values: MOST_VALUES,
        };
        let goal = |record| {
            sweep.map_or(Goal::Random, |(sweep, first)| Goal::Swept(sweep, first + record))
        };
        (records > 0).then(|| self.filled(composer, self.draw(rng), budget, goal).ok())?
    }

    fn filled(
        &self,
        mut composer: Composer,
        draw: Draw,
        budget: Budget,
        goal: impl Fn(usize) -> Goal,
    ) -> Result<Input, WalkError> {
        let is_capped = add_records(&mut composer, draw, budget, goal)?;
        let records = composer.records;
        Ok(Input {
            text: composer.into_text(),
            records,
            scale: self.reachable(Scale { records, ..budget.scale }),
            is_capped,
        })
    }

    /// `values`, raised to what a short record and the format's shortest both fit in.
    fn room_for(&self, values: u64) -> usize {
        let values = values.clamp(SHORT_RECORD as u64, 2 * MANY_VALUES as u64) as usize;
        values.max(2 * self.smallest.text.len())
    }

    /// `scale`, without the room that no variable can use.
    fn reachable(&self, scale: Scale) -> Scale {
        let ends =
            self.model.record_vars().flat_map(|(id, var)| [(id, var.range.lo), (id, var.range.hi)]);
        Scale { records: scale.records, ..Scale::of(self.model, ends) }.within(scale)
    }

    /// Proves that the format has an input, trying ever wider scales.
    fn find_smallest(&self) -> Result<Input> {
        /// About a millisecond. Where that finds no record, a draw usually finds one sooner.
        const FEW_STEPS: usize = 3000;
        let listed = |steps| {
            let first = Enumeration::of(self.model, 1, LISTED_RECORDS, steps);
            first.records.first()?;
            self.batch(&first, &Batch::Listed(0..1), rng_for(0, 0), Scale::FULL)
        };
        if let Some(input) = listed(FEW_STEPS) {
            return Ok(input);
        }
        let mut rule = None;
        for (index, reach) in [1, 4, 16, 64, 1024].into_iter().enumerate() {
            for value in [reach.into(), u128::MAX] {
                let budget = Budget {
                    scale: Scale { length: reach, value, records: MOST_RECORDS },
                    least_records: 1,
                    enough_values: 1,
                    longest_record: MOST_WRITTEN_VALUES,
                    most_values: MOST_WRITTEN_VALUES,
                };
                let draw = self.draw(rng_for(0, index as u64));
                match self.filled(Composer::new(self.model), draw, budget, |_| Goal::Random) {
                    Ok(input) => return Ok(Input { is_capped: false, ..input }),
                    Err(WalkError::Breach(breach)) => rule = Some(breach.0.rule),
                    Err(WalkError::Source) => self.check_stop()?,
                }
            }
        }
        let place = rule.map_or(&self.model.place, |rule| &self.model.rules[rule].place);
        let help = format!(
            "check that they agree ({STREAM_CAP}); if few inputs meet them, give the spec a `generator`"
        );
        let error = Error::input("found no input that meets all the constraints");
        listed(MOST_STEPS).ok_or(error.at(place.clone()).help(help))
    }
}

/// A seed for a user who gave none. It is short enough to type.
pub fn random_seed() -> u64 {
    fastrand::u64(1..1_000_000)
}

/// Neighbouring seeds and numbers must give unrelated streams.
fn rng_for(seed: u64, index: u64) -> Rng {
    let mixed = |number| Rng::with_seed(number).u64(..);
    Rng::with_seed(mixed(mixed(seed) ^ index))
}
