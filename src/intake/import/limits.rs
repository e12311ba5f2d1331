//! Limits that differ by case, as the one limit that a spec has for all its cases.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::intake::note::list;
use crate::intake::{Draft, Item};
use crate::units::{Size, show_time};

pub struct CaseLimits {
    pub case: String,
    pub time: Option<Duration>,
    pub memory: Option<Size>,
}

/// `usual` are the limits of a case that has none of its own.
pub fn take_largest(limits: &[CaseLimits], usual: (Duration, Size), draft: &mut Draft) {
    let times = limits.iter().map(|it| (&it.case, it.time));
    draft.spec.time_limit = largest(Item::TimeLimit, times, usual.0, show_time, draft);
    let sizes = limits.iter().map(|it| (&it.case, it.memory));
    draft.spec.memory_limit =
        largest(Item::MemoryLimit, sizes, usual.1, |it| it.to_string(), draft);
}

fn largest<'a, T: Ord + Copy>(
    item: Item,
    limits: impl Iterator<Item = (&'a String, Option<T>)>,
    usual: T,
    show: fn(T) -> String,
    draft: &mut Draft,
) -> Option<T> {
    let mut cases = BTreeMap::<_, Vec<_>>::new();
    limits.for_each(|(case, limit)| cases.entry(limit).or_default().push(case.clone()));
    let largest_stated = cases.keys().flatten().max().copied()?;
    if cases.len() > 1 {
        let part = |(limit, cases): (&Option<T>, &Vec<_>)| {
            format!(
                "{} for {}",
                limit.map_or_else(|| format!("an assumed {}", show(usual)), show),
                list(cases)
            )
        };
        let parts = Vec::from_iter(cases.iter().map(part)).join("; ");
        let what = format!("{item}s that differ by case ({parts})");
        draft.cannot_honour(what, "the largest holds for all");
    }
    Some(if cases.contains_key(&None) { largest_stated.max(usual) } else { largest_stated })
}
