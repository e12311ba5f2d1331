//! Turns a layout into a table: names, types, bounds and structures, and the doubts about them.
//!
//! Each rule proposes constraints, and the builder keeps those that every sample meets. A rule covers
//! the words that it has accounted for. A promise with words that no rule covers becomes a doubt.

mod alphabets;
mod builder;
mod chains;
mod comparisons;
mod conditions;
mod counts;
mod graphs;
mod guesses;
mod implied;
mod kinds;
mod layout_doubts;
mod letters;
mod lines;
mod names;
mod points;
mod promises;
mod properties;
mod tidy;
mod unnamed;
mod variables;
mod wording;

use super::layout::{Clues, Layout};
use super::text::{LONGEST_PARAGRAPH, Origin, Prose};
use crate::format::syntax::Table;
use crate::statement::subtasks::Subtask;
use builder::TableBuilder;

/// `columns` has the words that the samples, `inputs`, give each field. The subtasks get
/// their constraints.
pub fn table<'a>(
    prose: &'a Prose,
    clues: &Clues,
    layout: &'a Layout,
    columns: Vec<Vec<&'a str>>,
    inputs: &'a [&'a str],
    subtasks: &mut [Subtask],
) -> Result<(Table, Vec<String>), String> {
    let variables = variables::of(layout, columns, prose);
    let mut builder = TableBuilder::new(prose, layout, variables, inputs);
    alphabets::declare_types(&mut builder);
    builder.start()?;
    let binding = || prose.binding();
    builder.apply(wording::attach_lengths, binding());
    builder.apply(wording::name_lengths, prose.from(Origin::Story));
    // A count comes first, since its test looks like a bound: "there is an i with a_i = 0".
    builder.apply(counts::attach, prose.promising());
    builder.apply(comparisons::attach, binding());
    builder.apply(wording::attach, binding());
    conditions::settle(&mut builder);
    graphs::attach(&mut builder);
    builder.apply(letters::attach, prose.promising());
    builder.apply(points::attach, prose.promising());
    builder.apply(properties::attach, prose.promising());
    // The last subtask is the largest as a rule.
    for sentence in prose.from(Origin::Story).chain(prose.from(Origin::Subtask).rev()) {
        if builder.lacks_bounds() {
            wording::attach_lengths(&mut builder, sentence);
            comparisons::attach(&mut builder, sentence);
            wording::attach(&mut builder, sentence);
        }
    }
    for sentence in prose.binding() {
        if builder.lacks_bounds() {
            unnamed::attach(&mut builder, sentence);
        }
    }
    builder.apply(comparisons::attach_orders, prose.from(Origin::Story));
    builder.apply(letters::attach_from_story, prose.from(Origin::Story));
    properties::attach_from_story(&mut builder);
    implied::attach(&mut builder);
    layout_doubts::add(&mut builder, clues);
    guesses::fill_in(&mut builder);
    promises::doubt_the_rest(&mut builder);
    let finished = builder.finish()?;
    subtasks.iter_mut().for_each(|it| constrain(&builder, it));
    Ok(finished)
}

/// Reads a subtask's conditions by the rules for any other constraint.
fn constrain(whole: &TableBuilder, subtask: &mut Subtask) {
    let mut builder = whole.for_subtask();
    let conditions = subtask.conditions.iter().filter(|it| it.len() <= LONGEST_PARAGRAPH);
    subtask.is_complete =
        !subtask.has_more && conditions.clone().count() == subtask.conditions.len();
    let sentences = conditions.flat_map(|it| whole.prose.sentences_of(it, Origin::Constraints).0);
    for (number, mut sentence) in (whole.prose.sentences.len()..).zip(sentences) {
        sentence.number = number;
        let before = builder.accepted().len();
        comparisons::attach(&mut builder, &sentence);
        wording::attach(&mut builder, &sentence);
        letters::attach(&mut builder, &sentence);
        properties::attach(&mut builder, &sentence);
        subtask.is_complete &=
            builder.accepted().len() > before && promises::uncovered(&builder, &sentence).is_none();
    }
    subtask.constraints = builder.accepted().to_vec();
}
