//! Keeping a counterexample as an ordinary case.

use std::path::PathBuf;

use toml_edit::{DocumentMut, InlineTable, Item};

use super::bench::Finding;
use crate::error::{Error, Result};
use crate::files::{self, IfExists};
use crate::units::Size;
use crate::workspace::{Case, Content, Problem};

const LARGEST_SPEC: Size = Size::mib(64);
const PREFIX: &str = "stress-";

#[derive(Debug, Clone)]
pub struct Saved {
    pub name: String,
    /// `None` for a case that stands in the spec.
    pub input_file: Option<PathBuf>,
    /// False if the input was a case already.
    pub is_new: bool,
    pub is_limits_only: bool,
}

/// `spare` is for a cleaned copy of a large case.
pub fn save(problem: &Problem, finding: &Finding, spare: PathBuf) -> Result<Saved> {
    let cases = problem.cases()?.all;
    let (input, text) = (&finding.sample.input, finding.sample.input.read_all()?);
    for case in &cases {
        // UTF-16 and CRLF make a file at most four times as long.
        let is_near = case.input.size()?.0 <= 4 * text.len() as u64 + 4;
        if is_near && case.input.cleaned(&spare)?.read_all()? == text {
            return Ok(already(case));
        }
    }
    let file = |name: &str, extension| problem.cases_folder().join(format!("{name}.{extension}"));
    let is_free = |name: &String| {
        let is_on_disk = |extension| file(name, extension).symlink_metadata().is_ok();
        cases.iter().all(|case| case.name != *name)
            && !["in", "ans", "out"].into_iter().any(is_on_disk)
    };
    let mut names = (1u64..).map(|number| format!("{PREFIX}{number}"));
    let name = names.find(is_free).unwrap_or_default();
    let is_limits_only = finding.answer.is_none() && !problem.is_interactive;
    let spec = is_limits_only.then(|| marked_spec(problem, &name));
    let spec = spec.transpose()?;
    // The answer comes first, so that there is never a case without one.
    if let Some(answer) = &finding.answer {
        files::write(&file(&name, "ans"), answer.open()?, IfExists::Refuse)?;
    }
    files::write(&file(&name, "in"), input.open()?, IfExists::Refuse)?;
    if let Some(spec) = spec {
        files::write(&problem.spec_path, spec.as_bytes(), IfExists::Replace)?;
    }
    Ok(Saved {
        input_file: Some(file(&name, "in")),
        name,
        is_new: true,
        is_limits_only,
    })
}

/// Whether a search gives its cases such a name.
pub fn is_own_name(name: &str) -> bool {
    (name.strip_prefix(PREFIX)).is_some_and(|number| number.parse::<u64>().is_ok())
}

fn already(case: &Case) -> Saved {
    Saved {
        name: case.name.clone(),
        input_file: match &case.input {
            Content::File(path) => Some(path.clone()),
            Content::Bytes(_) => None,
        },
        is_new: false,
        is_limits_only: false,
    }
}

/// The spec as it is now, with a mark that the case file `name` is `limits_only`.
fn marked_spec(problem: &Problem, name: &str) -> Result<String> {
    let path = &problem.spec_path;
    let bytes = files::read(path, LARGEST_SPEC)?;
    let text = String::from_utf8(bytes).or_else(|other| files::decode(other.as_bytes(), path))?;
    with_mark(&text, name).ok_or_else(|| {
        Error::input(format!("cannot add a case to {}", path.display()))
            .help("it is no longer valid TOML; mend it, and search again with the same --seed")
    })
}

fn with_mark(spec: &str, name: &str) -> Option<String> {
    let mut document: DocumentMut = spec.parse().ok()?;
    let in_its_line_ends = |text: String| match spec.contains("\r\n") {
        true => text.replace("\r\n", "\n").replace('\n', "\r\n"),
        false => text,
    };
    // After `case = [...]`, TOML allows no `[[case]]`.
    if let Some(cases) = document.get_mut("case").and_then(Item::as_array_mut) {
        let mut mark = InlineTable::new();
        mark.insert("name", name.into());
        mark.insert("limits_only", true.into());
        cases.push(mark);
        return Some(in_its_line_ends(document.to_string()));
    }
    let gap = if spec.ends_with('\n') { "\n" } else { "\n\n" };
    let mark = format!("{gap}[[case]]\nname = \"{name}\"\nlimits_only = true\n");
    let marked = spec.to_owned() + &in_its_line_ends(mark);
    marked.parse::<DocumentMut>().is_ok().then_some(marked)
}

#[cfg(test)]
mod tests {
    use super::with_mark;

    #[test]
    fn the_mark_follows_the_specs_own_layout() {
        assert_eq!(
            with_mark("# mine\r\ntitle  =  'x'", "s").unwrap(),
            "# mine\r\ntitle  =  'x'\r\n\r\n[[case]]\r\nname = \"s\"\r\nlimits_only = true\r\n"
        );
        assert_eq!(
            with_mark("case = [{ input = '' }] # mine\n", "s").unwrap(),
            "case = [{ input = '' }, { name = \"s\", limits_only = true }] # mine\n"
        );
    }
}
