//! From the `[input]` table to a [`Model`].

mod alphabet;
mod chain;
mod cursor;
mod formula;
mod layout;
mod lexer;
mod property;
mod relate;

use super::model::{Model, Repeat, RuleId};
use crate::error::{Error, Result};
use crate::workspace::input_table::{InputTable, Phrase};
use cursor::Cursor;

const MOST_PHRASES: usize = 100;

pub fn parse(table: &InputTable) -> Result<Model> {
    let at_table = |message: String| Error::input(message).at(table.place.clone());
    if table.lines.is_empty() {
        let help = r#"describe one record, as in `lines = ["n", "a[n]"]`"#;
        return Err(at_table("`[input]` has no `lines`".into()).help(help));
    }
    if table.lines.len().max(table.constraints.len()) > MOST_PHRASES {
        let message = format!("`[input]` has more than {MOST_PHRASES} lines or constraints");
        return Err(at_table(message).help("write lines that are alike as `n times: a b`"));
    }
    let mut model = Model {
        place: table.place.clone(),
        repeat: Repeat::Once,
        body: Vec::new(),
        vars: Vec::new(),
        loops: Vec::new(),
        relations: Vec::new(),
        sums: Vec::new(),
        distincts: Vec::new(),
        rules: Vec::new(),
    };
    // An alphabet makes a name a string, which decides how its line is laid out.
    let mut strings = Vec::new();
    let mut others = Vec::new();
    for phrase in &table.constraints {
        match alphabet::parse(&mut Cursor::new(phrase)?)? {
            Some(named) => strings.extend(named),
            None => others.push(phrase),
        }
    }
    if let Some(phrase) = &table.repeat {
        model.repeat = layout::repeat(phrase, &mut model)?;
    }
    for phrase in &table.lines {
        let rule = add_rule(&mut model, phrase);
        layout::line(&mut Cursor::new(phrase)?, &mut model, &strings, rule)?;
    }
    alphabet::check_names(&strings, &model)?;
    for phrase in others {
        let rule = add_rule(&mut model, phrase);
        let mut cursor = Cursor::new(phrase)?;
        if property::is_one(&cursor) {
            property::parse(&mut cursor, &mut model, rule)?;
        } else {
            chain::parse(&mut cursor, &mut model, rule)?;
        }
        cursor.finish()?;
    }
    Ok(model)
}

fn add_rule(model: &mut Model, phrase: &Phrase) -> RuleId {
    model.rules.push(phrase.clone());
    model.rules.len() - 1
}
