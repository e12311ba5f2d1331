//! Which names the lengths of a layout mention.

use crate::format::syntax::{Extent, Item, Line, Name};
use crate::format::{Format, InputTable, OutputTable};

pub fn names_in(extent: &Extent) -> Vec<&Name> {
    match extent {
        Extent::Count(count) => count.names(),
        Extent::Range(first, last) => [first.names(), last.names()].concat(),
        Extent::Open(_) => Vec::new(),
    }
}

fn extents(lines: &[Line]) -> Vec<&Extent> {
    fn of_item(item: &Item) -> Vec<&Extent> {
        match item {
            Item::Value(_, extents) => extents.iter().collect(),
            Item::Literal(..) => Vec::new(),
            Item::Group(items, extent) => items.iter().flat_map(of_item).chain([extent]).collect(),
        }
    }
    fn of_line(line: &Line) -> Vec<&Extent> {
        match line {
            Line::Items(items) => items.iter().flat_map(of_item).collect(),
            Line::Either(all) => all.iter().flatten().flat_map(of_item).collect(),
            Line::Times { count, body, .. } => [vec![count], extents(body)].concat(),
        }
    }
    lines.iter().flat_map(of_line).collect()
}

/// The declared names that `name` may mean, the likeliest first: `max_n` itself, or the `k` of
/// `k_i` and `ki`.
pub fn meanings(name: &Name) -> Vec<String> {
    let mut all = vec![name.to_string(), name.text.clone()];
    all.extend(name.text.strip_suffix('i').map(str::to_owned));
    all.dedup();
    all
}

/// Each name that a length in `lines` may mean.
pub fn uses(lines: &[Line]) -> Vec<String> {
    extents(lines).into_iter().flat_map(names_in).flat_map(meanings).collect()
}

/// Each name that a length in `output` may mean. A broken table has none.
pub fn uses_of_output(input: &InputTable, output: &OutputTable) -> Vec<String> {
    let Ok(format) = Format::new(&output.after(Some(input))) else { return Vec::new() };
    format.table().lines.iter().skip(input.lines.len()).flat_map(|entry| uses(&entry.0)).collect()
}

pub fn is_open_length(lines: &[Line], name: &Name) -> bool {
    (extents(lines).iter()).any(|extent| matches!(extent, Extent::Open(Some(own)) if own == name))
}
