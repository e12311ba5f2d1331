//! A draft as the text of a spec.

use super::draft::{Draft, DraftCase};
use crate::workspace::{case_entry, inferred};

const MOST_INLINE_CASES: usize = 10;
const MOST_INLINE_BYTES: usize = 2000;
const MOST_INLINE_LINES: usize = 40;

/// The input and answer of a case that reads well inside the spec.
pub(super) fn inline<'a>(draft: &Draft, case: &'a DraftCase) -> Option<(&'a str, Option<&'a str>)> {
    let input = case.input.as_text()?;
    let answer = match &case.answer {
        Some(answer) => Some(answer.as_text()?),
        None => None,
    };
    let is_small =
        |text: &str| text.len() <= MOST_INLINE_BYTES && text.lines().count() <= MOST_INLINE_LINES;
    (draft.cases.len() <= MOST_INLINE_CASES && is_small(input) && answer.is_none_or(is_small))
        .then_some((input, answer))
}

pub fn render(draft: &Draft) -> String {
    let mut paragraphs = draft.spec.paragraphs();
    if let Some(input) = &draft.spec.input {
        paragraphs.insert(1, inferred::text(input, draft.is_input_provisional));
        paragraphs.splice(2..2, draft.spec.output.iter().map(inferred::output_text));
    }
    paragraphs.extend(draft.cases.iter().filter_map(|case| {
        let (input, answer) = inline(draft, case)?;
        Some(case_entry(&case.name, input, answer))
    }));
    paragraphs.join("\n")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_spec_is_short_and_readable() {
        let mut draft = Draft::default();
        draft.spec.title = Some("Game".into());
        draft.spec.time_limit = Some(Duration::from_millis(1500));
        draft.set_samples(&[("4\n5".into(), Some("1".into()))]);
        let expected = "title = \"Game\"\ntime_limit = \"1.5s\"\n# memory_limit = \"64MB\"\n\n\
            [[case]]\nname = \"sample\"\ninput = '''\n4\n5\n'''\noutput = \"1\\n\"\n";
        assert_eq!(render(&draft), expected);
    }
}
