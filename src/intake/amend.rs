//! Giving an answer to a case that is there already, in its file or in the spec.

use std::io::Read;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, TableLike, Value};

use super::spec::LARGEST_SPEC;
use crate::error::{Error, Result};
use crate::files::{self, IfExists};
use crate::workspace::{Case, Content, Problem};

/// Gives the files that were written.
pub(super) fn set_answer(problem: &Problem, case: &Case, answer: &Content) -> Result<Vec<PathBuf>> {
    if let Content::Bytes(_) = case.input {
        let spec = &problem.spec_path;
        let text = amended_spec(spec, &case.name, answer)?;
        files::write(spec, text.as_bytes(), IfExists::Replace)?;
        return Ok(vec![spec.clone()]);
    }
    let file = |extension| (problem.cases_folder()).join(format!("{}.{extension}", case.name));
    // A case may have both an `.ans` and an `.out`, which must agree.
    let mut paths = Vec::from(["ans", "out"].map(file));
    paths.retain(|path| path.is_file());
    let known = case.answer.content().map(|old| old.path().to_owned());
    paths.extend(known.filter(|path| !paths.contains(path)));
    if paths.is_empty() {
        paths.push(file("ans"));
    }
    for path in &paths {
        files::write(path, answer.open()?, IfExists::Replace)?;
    }
    Ok(paths)
}

fn amended_spec(spec: &Path, name: &str, answer: &Content) -> Result<String> {
    let text = String::from_utf8(files::read(spec, LARGEST_SPEC)?).ok();
    let mut output = String::new();
    let read = (answer.open()?.take(LARGEST_SPEC.0 + 1)).read_to_string(&mut output);
    let amended =
        (text.filter(|_| read.is_ok())).and_then(|text| with_output(&text, name, &output));
    let fits = |text: &String| text.len() as u64 <= LARGEST_SPEC.0;
    amended.filter(fits).ok_or_else(|| {
        let spec = spec.display();
        Error::input(format!("cannot write the answer of `{name}` into {spec}")).help(format!(
            "both must be UTF-8, and within {LARGEST_SPEC}; or remove that [[case]], and add it anew"
        ))
    })
}

fn with_output(spec: &str, name: &str, output: &str) -> Option<String> {
    let mut document: DocumentMut = spec.parse().ok()?;
    let case = entry(document.get_mut("case")?, name)?;
    case.remove("limits_only");
    let mut new = Value::from(output);
    match case.get_mut("output").and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => drop(case.insert("output", new.into())),
    }
    let text = document.to_string();
    Some(match spec.contains("\r\n") {
        true => text.replace("\r\n", "\n").replace('\n', "\r\n"),
        false => text,
    })
}

fn entry<'a>(cases: &'a mut Item, name: &str) -> Option<&'a mut dyn TableLike> {
    let is_named = |index: usize| {
        let own = cases.get(index)?.get("name").and_then(Item::as_value);
        Some(match own {
            Some(Value::String(own)) => own.value() == name,
            Some(number) => number.clone().decorated("", "").to_string() == name,
            None => name == format!("case-{}", index + 1),
        })
    };
    let index = (0..).map_while(is_named).position(|is_it| is_it)?;
    cases.get_mut(index)?.as_table_like_mut()
}

#[cfg(test)]
mod tests {
    use super::with_output;

    #[test]
    fn only_the_answer_changes_in_the_spec() {
        for (spec, name, expected) in [
            (
                "# mine\r\n[[case]]\r\nname = 7\r\noutput  = '1' # why\r\n",
                "7",
                "# mine\r\n[[case]]\r\nname = 7\r\noutput  = \"2\" # why\r\n",
            ),
            (
                "case = [{output='0'}, {output='1'}]\n",
                "case-2",
                "case = [{output='0'}, {output=\"2\"}]\n",
            ),
            (
                "[[case]]\nname = 'a'\nlimits_only = true\n",
                "a",
                "[[case]]\nname = 'a'\noutput = \"2\"\n",
            ),
        ] {
            assert_eq!(with_output(spec, name, "2").unwrap(), expected);
        }
    }
}
