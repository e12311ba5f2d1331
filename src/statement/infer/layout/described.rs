//! The layout that a sketch describes, for an input of which there is no sample.

use std::rc::Rc;

use super::clues::Clues;
use super::frontier::resolve;
use super::model::{Cell, Field, Group, Layout, Row, Shape, Times};
use crate::statement::infer::sketch::{Count, Mention, Sketch};
use crate::statement::lexicon::layout::Hint;

/// `None` unless the sketch names every value and every count.
pub fn described_layout(sketch: &Sketch, clues: &Clues) -> Option<Layout> {
    let mut layout = Layout::default();
    for step in sketch.steps.iter().filter(|it| it.width > 0 || !it.mentions.is_empty()) {
        let mut cells: Vec<Cell> = Vec::new();
        let is_new = |name: Option<String>| layout.fields().all(|it| it.name() != name);
        // "The second line has the position x and y" declares nothing, yet names its values.
        let is_loose = !step.mentions.iter().any(|it| it.is_declared);
        let is_value = |it: &&Rc<Mention>| (it.is_declared || is_loose) && is_new(it.name());
        for mention in step.mentions.iter().filter(is_value) {
            let earlier = Vec::from_iter(cells.iter().flat_map(|it| &it.fields));
            let (shape, first) = match &mention.length {
                None => (Shape::One, 1),
                Some(Count::Unknown) => return None,
                Some(Count::Known(length, first)) => {
                    let length = resolve(length, &[layout.scalars(), earlier.clone()].concat())?;
                    match mention.hint {
                        Hint::String | Hint::Character => (Shape::Word(length), 1),
                        _ => (Shape::List(Some(length)), *first),
                    }
                }
            };
            let numbers = layout.field_count() + earlier.len()..;
            let fields = numbers.zip(&mention.symbols).map(|(number, symbol)| Field {
                number,
                symbol: Some(symbol.clone()),
                hint: mention.hint,
                sentences: step.sentences.clone(),
                first,
            });
            let fields = Some(Vec::from_iter(fields)).filter(|it| !it.is_empty())?;
            cells.push(Cell { fields, shape });
        }
        let times = match &step.times {
            _ if cells.is_empty() => continue,
            None => Times::Once,
            Some(Count::Unknown) => return None,
            Some(Count::Known(count, _)) => Times::Count(resolve(count, &layout.scalars())?),
        };
        // "n lines with a_1, ..., a_n" hold one value each.
        for cell in &mut cells {
            if matches!((&cell.shape, &times), (Shape::List(Some(length)), Times::Count(count)) if length == count)
            {
                cell.shape = Shape::One;
            }
        }
        if let ([_], [counter]) = (&layout.rows[..], &layout.scalars()[..])
            && clues.has_several_tests
            && times == Times::Once
        {
            layout.groups.push(Group { start: 1, end: None, count: counter.reference() });
        }
        layout.rows.push(Rc::new(Row { times, forms: vec![cells], is_guessed: false }));
    }
    (!layout.rows.is_empty()).then_some(layout)
}
