//! Writes inferred tables into a spec, and tells whether the user has edited `[input]`.

use toml_edit::{DocumentMut, Item};

use super::write::quoted;
use crate::format::{InputTable, OutputTable, Phrase};

/// A list that is longer than this goes on one line for each entry.
const WIDEST_LINE: usize = 100;

/// The table's keys and values, without the heading.
pub fn body(table: &InputTable) -> String {
    body_with(table, &[])
}

pub fn output_body(table: &OutputTable) -> String {
    body_with(&table.record, &[("or", &table.alternatives), ("unique", &table.unique)])
}

pub fn output_text(table: &OutputTable) -> String {
    format!("[output]\n{}", output_body(table))
}

fn body_with(table: &InputTable, more: &[(&str, &[Phrase])]) -> String {
    let list = |key: &str, entries: Vec<String>, is_stacked: bool| {
        let line = format!("{key} = [{}]\n", entries.join(", "));
        match entries.len() {
            0 if key != "lines" => String::new(),
            _ if line.len() <= WIDEST_LINE && !is_stacked => line,
            _ => format!("{key} = [\n    {},\n]\n", entries.join(",\n    ")),
        }
    };
    let strings = |phrases: &[Phrase]| phrases.iter().map(|it| quoted(&it.text)).collect();
    let repeat = table.repeat.as_ref().map(|it| format!("repeat = {}\n", quoted(&it.text)));
    [
        repeat.unwrap_or_default(),
        list("lines", strings(&table.lines), false),
        list("constraints", strings(&table.constraints), false),
        more.iter().map(|(key, phrases)| list(key, strings(phrases), false)).collect(),
        // The user deletes them one by one.
        list("doubts", table.doubts.iter().map(|it| quoted(it)).collect(), true),
    ]
    .concat()
}

/// A provisional table carries a digest of its text, which shows whether it was edited.
pub fn text(table: &InputTable, is_provisional: bool) -> String {
    let body = body(table);
    match is_provisional {
        true => format!("[input]  {}\n{body}", remark(&body)),
        false => format!("[input]\n{body}"),
    }
}

fn remark(body: &str) -> String {
    let digest = &blake3::hash(body.as_bytes()).to_hex()[..6];
    format!("# from the samples alone; a statement replaces it until you edit it ({digest})")
}

/// Whether the spec's table was made from samples alone, and is still as it was written.
pub fn is_provisional(spec: &DocumentMut) -> bool {
    spec.get("input").and_then(Item::as_table).is_some_and(|table| {
        let comment = table.decor().suffix().and_then(|text| text.as_str());
        comment.map(str::trim) == Some(&remark(&table.to_string()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_edit_makes_a_table_the_users_own() {
        let input = InputTable {
            place: Default::default(),
            repeat: Some(Phrase::printed(&"t times")),
            lines: vec![Phrase::printed(&"n")],
            constraints: vec![Phrase::printed(&"1 <= n <= 9")],
            doubts: vec!["a \"guess\"\n[x]".into(), "another".into()],
        };
        let text = format!("title = 'a'\n\n{}\n[[case]]\ninput = ''\n", text(&input, true));
        let is_provisional = |text: &str| is_provisional(&text.parse().unwrap());
        assert!(is_provisional(&text) && is_provisional(&text.replace("'a'", "'b'")));
        for (old, new) in
            [("<= 9", "<= 8"), ("    \"another\",\n", ""), ("\"n\"]", "\"n\"] # mine")]
        {
            assert!(!is_provisional(&text.replace(old, new)), "{new}");
        }
        assert!(!is_provisional(&super::text(&input, false)));
    }
}
