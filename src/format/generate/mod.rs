//! Makes up valid inputs. Each is a pure function of a seed, its number and a cap on its scale.

mod draw;
pub(super) mod enumerate;
mod scale;
mod schedule;
mod shape;
mod style;

use fastrand::Rng;

use super::expr::Interval;
use super::model::{Kind, Model, Repeat, Role};
use super::state::State;
use super::walk::Stop;
use super::write::Composer;
use crate::error::{Error, Result};
use draw::{Aim, Draw};
use enumerate::{Enumeration, Listed};
pub use scale::Scale;
use schedule::{Batch, MOST_RECORDS};

/// No input has more numbers and letters than this.
const MOST_VALUES: usize = 5_000_000;
/// A random input takes no further record once it has this many values.
const ENOUGH_VALUES: usize = 30_000;
/// A record of this many values takes less time than starting a process.
const SHORT_RECORD: usize = 8192;
/// How many of the smallest records are listed.
const LISTED_RECORDS: usize = 2048;
/// How often a record is begun before it is given up.
const ATTEMPTS: usize = 48;

/// A valid input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Input {
    pub text: Vec<u8>,
    pub records: usize,
    /// The limits under which it was made, cut down to those of the format.
    pub scale: Scale,
}

/// The source of a format's inputs. Threads can share one.
#[derive(Debug)]
pub struct Generator<'f> {
    model: &'f Model,
    enumeration: Enumeration,
    batches: Vec<Batch>,
    /// Stands in for an input that could not be completed.
    smallest: Input,
}

/// What an input is to hold.
struct Order {
    scale: Scale,
    /// The records that the sums must leave room for.
    least_records: usize,
    /// No record is added after so many values.
    enough_values: usize,
    /// The most values in one record.
    longest_record: usize,
}

impl<'f> Generator<'f> {
    pub(super) fn new(model: &'f Model) -> Result<Self> {
        check_bounds(model)?;
        let enumeration = Enumeration::of(model, LISTED_RECORDS);
        let mut generator = Self {
            model,
            batches: schedule::batches(model, &enumeration),
            enumeration,
            smallest: Input {
                text: Vec::new(),
                records: 0,
                scale: Scale::FULL,
            },
        };
        generator.smallest = generator.find_smallest()?;
        Ok(generator)
    }

    /// Input number `index` of the search with this seed, no larger than `cap`.
    ///
    /// Even numbers list every small record and then sweep each variable through its first
    /// thousand values, until that is done. The others are random, and grow.
    pub fn input(&self, seed: u64, index: u64, cap: Scale) -> Input {
        let mut rng = rng_for(seed, index);
        let batch = usize::try_from(index / 2)
            .ok()
            .and_then(|number| self.batches.get(number));
        let scheduled = batch
            .filter(|_| index.is_multiple_of(2))
            .and_then(|batch| self.batch(batch, rng.fork(), cap));
        let input = scheduled.or_else(|| {
            let scale = schedule::random_scale(&mut rng, index / 2).within(cap);
            let order = Order {
                scale,
                least_records: 1,
                enough_values: ENOUGH_VALUES,
                // Nested lists multiply their lengths, which only the rare full scale may do freely.
                longest_record: self.room_for(scale.length.saturating_mul(32)),
            };
            self.fill(Composer::new(self.model), rng, order, |_| Aim::Variety)
                .ok()
        });
        input.unwrap_or_else(|| self.smallest.clone())
    }

    /// An input of the greatest size that the format and `cap` allow, or of five million values. The first
    /// eight hold the usual worst cases: a path, a star, and sorted, constant and random lists.
    /// Where nothing bounds the number of records, it has one.
    pub fn largest(&self, seed: u64, index: u64, cap: Scale) -> Input {
        let number = (index % (1 << 20)) as usize;
        let most = self.model.record_range().hi.min(MOST_VALUES as i128 / 4) as usize;
        let records = if bounds_records(self.model) { most } else { 1 };
        let records = records.min(cap.records);
        let order = Order {
            scale: Scale { records, ..cap },
            // A sum goes to as few records as can take it, or is spread over as many.
            least_records: if number % 5 == 4 { records } else { 1 },
            longest_record: MOST_VALUES,
            enough_values: MOST_VALUES / 2,
        };
        let input = self.fill(
            Composer::new(self.model),
            rng_for(seed, !index),
            order,
            |_| Aim::Largest(number),
        );
        input.unwrap_or_else(|_| self.smallest.clone())
    }

    /// An input that is as small as any that could be found.
    pub fn smallest(&self) -> Input {
        self.smallest.clone()
    }

    /// The greatest length and value that the format has a use for.
    pub fn full_scale(&self) -> Scale {
        self.reachable(Scale::FULL)
    }

    /// If the format has so few records that all are listed: the number of inputs, uncapped, after
    /// which each of them has been tried.
    pub fn exhausted_after(&self) -> Option<u64> {
        self.enumeration
            .is_complete
            .then_some(2 * self.batches.len() as u64)
    }

    fn batch(&self, batch: &Batch, rng: Rng, cap: Scale) -> Option<Input> {
        let mut composer = Composer::new(self.model);
        let (scale, records, sweep) = match batch {
            Batch::Listed(numbers) => {
                let mut scale = Scale::uniform(0);
                for (values, reach) in &self.enumeration.records[numbers.clone()] {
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
            Batch::Swept(sweep, steps) => (
                schedule::sweep_scale(*sweep),
                steps.len(),
                Some((*sweep, steps.start)),
            ),
        };
        let order = Order {
            scale: Scale { records, ..scale }.within(cap),
            least_records: 1,
            enough_values: MOST_VALUES / 2,
            longest_record: self.room_for(0),
        };
        let aim = |record| {
            sweep.map_or(Aim::Variety, |(sweep, first)| Aim::Sweep {
                sweep,
                step: first + record,
            })
        };
        (records > 0).then(|| self.fill(composer, rng, order, aim).ok())?
    }

    /// Adds drawn records to `composer` until the order is met or no more fit.
    fn fill(
        &self,
        mut composer: Composer,
        rng: Rng,
        order: Order,
        aim: impl Fn(usize) -> Aim,
    ) -> Result<Input, Stop> {
        let allowed = self.model.record_range();
        let least = allowed.lo.min(MOST_VALUES as i128) as usize;
        let most = self.record_count_near(order.scale.records);
        let planned = order
            .least_records
            .clamp(least, most.max(least))
            .min(self.room_for_records().max(least));
        let mut draw = Draw::new(self.model, rng, order.scale);
        let mut stop = Stop::Source;
        while composer.records < most
            && (composer.values < order.enough_values || !self.may_end_at(composer.records, least))
        {
            draw.aim = aim(composer.records);
            draw.share.records_to_come = planned.saturating_sub(composer.records + 1);
            draw.share.is_even = match draw.aim {
                Aim::Largest(number) => number % 5 >= 3,
                _ => draw.rng.bool(),
            };
            let allowance =
                MOST_VALUES.saturating_sub(composer.values) / (draw.share.records_to_come + 1);
            if let Err(cause) = add_record(
                &mut composer,
                &mut draw,
                allowance.min(order.longest_record),
            ) {
                stop = cause;
                break;
            }
        }
        let records = composer.records;
        let scale = self.reachable(Scale {
            records,
            ..order.scale
        });
        let text = composer.finish().ok_or(stop)?;
        Ok(Input {
            text,
            records,
            scale,
        })
    }

    /// `values`, raised to what a short record and the format's shortest both fit in.
    fn room_for(&self, values: u64) -> usize {
        let values = values.clamp(SHORT_RECORD as u64, MOST_VALUES as u64) as usize;
        values.max(2 * self.smallest.text.len())
    }

    fn may_end_at(&self, records: usize, least: usize) -> bool {
        records >= least && self.record_count_near(records) == records
    }

    /// The allowed number of records that is nearest to `wish`.
    fn record_count_near(&self, wish: usize) -> usize {
        let (range, wish) = (self.model.record_range(), wish as i128);
        let count = match self.model.repeat {
            Repeat::Counted(counter) => State::new(self.model).fit(counter, range, wish),
            _ => None,
        };
        count
            .unwrap_or(range.nearest(wish))
            .min(MOST_VALUES as i128) as usize
    }

    /// How many of the smallest records the sums allow.
    fn room_for_records(&self) -> usize {
        let sums = self
            .model
            .sums
            .iter()
            .filter(|sum| !sum.per_record && sum.term_range.lo > 0);
        let room = sums
            .filter_map(|sum| Some(self.model.range_of(sum.most.as_ref()?).hi / sum.term_range.lo));
        room.fold(MOST_VALUES as i128, i128::min).max(1) as usize
    }

    /// `scale`, without the room that no variable can use.
    fn reachable(&self, scale: Scale) -> Scale {
        let mut used = Scale {
            length: 0,
            value: 0,
            ..scale
        };
        for (_, var) in self.model.record_vars() {
            let distance = (var.range.reach() - var.range.nearest(0).abs()) as u128;
            match var.role {
                Role::Length => used.length = used.length.max(distance.min(u64::MAX.into()) as u64),
                Role::Value if var.kind == Kind::Number => used.value = used.value.max(distance),
                _ => {}
            }
        }
        used.within(scale)
    }

    /// Proves that the format has an input, trying ever wider scales.
    fn find_smallest(&self) -> Result<Input> {
        let first = self
            .enumeration
            .records
            .first()
            .map(|_| Batch::Listed(0..1));
        if let Some(input) = first.and_then(|batch| self.batch(&batch, rng_for(0, 0), Scale::FULL))
        {
            return Ok(input);
        }
        let mut rule = None;
        for (index, reach) in [1, 4, 16, 64, 1024].into_iter().enumerate() {
            for value in [reach.into(), u128::MAX] {
                let order = Order {
                    scale: Scale {
                        length: reach,
                        value,
                        records: MOST_RECORDS,
                    },
                    least_records: 1,
                    enough_values: 1,
                    longest_record: MOST_VALUES,
                };
                match self.fill(
                    Composer::new(self.model),
                    rng_for(0, index as u64),
                    order,
                    |_| Aim::Variety,
                ) {
                    Ok(input) => return Ok(input),
                    Err(Stop::Breach(breach, _)) => rule = Some(breach.rule),
                    Err(Stop::Source) => {}
                }
            }
        }
        let place = rule.map_or(&self.model.place, |rule| &self.model.rules[rule].place);
        let help = format!(
            "check that they agree, and allow an input of at most {MOST_VALUES} values; \
             if few inputs meet them, give the spec a `generator`"
        );
        Err(
            Error::input("found no input that meets all the constraints")
                .at(place.clone())
                .help(help),
        )
    }
}

/// Draws one record, with shorter lengths after each attempt that comes out too long.
fn add_record(composer: &mut Composer, draw: &mut Draw, allowance: usize) -> Result<(), Stop> {
    let (scale, aim) = (draw.scale, draw.aim);
    let mut outcome = Err(Stop::Source);
    // Failed attempts at a long record share a few times its allowance.
    let mut effort = 0;
    for attempt in 0..ATTEMPTS {
        draw.start_record(allowance);
        outcome = composer.add(draw, &mut ());
        effort += allowance - draw.allowance;
        if outcome.is_ok() || effort > 3 * MOST_VALUES {
            break;
        }
        if draw.overran {
            draw.scale.length = (draw.scale.length.min(2 * allowance as u64) as f64 * 0.7) as u64;
        } else if attempt >= 2 {
            draw.aim = Aim::Variety;
            draw.share.is_even = attempt % 2 == 0;
        }
    }
    (draw.scale, draw.aim) = (scale, aim);
    outcome
}

/// Whether a counter or a sum limits the number of records in a file.
pub(super) fn bounds_records(model: &Model) -> bool {
    let mut sums = model.sums.iter();
    model.record_range().hi < Interval::ANY.hi
        || sums.any(|sum| !sum.per_record && sum.most.is_some() && sum.term_range.lo > 0)
}

/// A guessed bound would give counterexamples that the real judge never asks.
fn check_bounds(model: &Model) -> Result<()> {
    for (_, var) in model.record_vars() {
        // A bound that merely follows from the limit on all numbers is none.
        let side = match var.range {
            Interval { hi, .. } if hi > Interval::ANY.hi / 1000 => "upper",
            Interval { lo, .. } if lo < Interval::ANY.lo / 1000 => "lower",
            _ => continue,
        };
        let error = Error::input(format!(
            "`{}` has no {side} bound, so inputs cannot be generated",
            var.name
        ));
        let help = format!(
            "add one to `constraints`, as in `1 <= {} <= 10^5`",
            var.name
        );
        return Err(error.at(var.place.clone()).help(help));
    }
    Ok(())
}

/// Neighbouring seeds and numbers must give unrelated streams.
fn rng_for(seed: u64, index: u64) -> Rng {
    let mixed = |number| Rng::with_seed(number).u64(..);
    Rng::with_seed(mixed(mixed(seed) ^ index))
}
