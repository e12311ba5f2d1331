//! What was read from a statement, as the lines that the rules' fixtures expect.

use crate::format::Phrase;
use crate::format::syntax::Repeat;
use crate::statement::Statement;

fn joined<T: ToString>(parts: &[T], separator: &str) -> String {
    Vec::from_iter(parts.iter().map(T::to_string)).join(separator)
}

/// The layout, the constraints, each doubt, and each subtask.
pub fn table(statement: &Statement) -> Vec<String> {
    let mut lines = Vec::new();
    match &statement.input {
        Some(Ok(inferred)) => {
            let table = &inferred.table;
            let repeat = (table.repeat != Repeat::Once).then(|| format!("{} / ", table.repeat));
            lines.push(repeat.unwrap_or_default() + &joined(&table.lines, " / "));
            lines.push(joined(&table.constraints, "; "));
            lines.extend(inferred.doubts.iter().map(|it| format!("? {it}")));
        }
        Some(Err(reason)) => lines.push(format!("no table: {reason}")),
        None => {}
    }
    lines.extend(statement.subtasks.iter().map(|it| {
        let more = if it.is_complete { "" } else { " ..." };
        format!("{} points: {}{more}", it.points, joined(&it.constraints, "; ")).trim().into()
    }));
    lines
}

/// The lines of `[output]`, and then each of its other entries.
pub fn output(statement: &Statement) -> Vec<String> {
    let Some(table) = &statement.output else { return vec!["no table".into()] };
    let texts = |mark: &str, all: &[Phrase]| {
        Vec::from_iter(all.iter().map(|it| format!("{mark}{}", it.text)))
    };
    [
        vec![texts("", &table.record.lines).join(" / ")],
        texts("", &table.record.constraints),
        texts("or ", &table.alternatives),
        texts("unique ", &table.unique),
        table.record.doubts.iter().map(|it| format!("? {it}")).collect(),
    ]
    .concat()
}

/// Everything else, and the table unless it comes from the samples alone.
pub fn whole(statement: &Statement) -> Vec<String> {
    let Statement { header, answers, .. } = statement;
    let facts = [
        header.title.as_ref().map(|it| format!("title {it}")),
        header.time_limit.as_ref().map(|it| format!("time {it:?}")),
        header
            .memory_limit
            .as_ref()
            .map(|it| format!("memory {:?}", it.as_ref().map(|it| it.exact()))),
        header.input_file.as_ref().map(|it| format!("reads {it}")),
        header.output_file.as_ref().map(|it| format!("writes {it}")),
        header.likely_judge.map(|it| format!("judge {it}")),
        answers.is_interactive.then(|| "interactive".into()),
        answers.ignores_case.then(|| "any case".into()),
        answers.has_several.then(|| "several answers".into()),
        answers.error.absolute.map(|it| format!("absolute error {it:e}")),
        answers.error.relative.map(|it| format!("relative error {it:e}")),
    ];
    let mut lines: Vec<String> = facts.into_iter().flatten().collect();
    lines.extend(statement.addresses.iter().map(|it| format!("address {it}")));
    let one_line = |text: &str| joined(&Vec::from_iter(text.lines()), " / ");
    lines.extend(statement.samples.iter().map(|it| {
        let answer = it.answer.as_deref().map_or("?".into(), one_line);
        format!("sample {} => {answer}", one_line(&it.input)).trim().into()
    }));
    lines.extend(statement.guesses.iter().map(|it| format!("! {it}")));
    if statement.input.iter().flatten().any(|it| !it.is_from_samples_alone) {
        lines.extend(table(statement));
    }
    lines
}
