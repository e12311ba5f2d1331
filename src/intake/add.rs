//! Adding one case to a problem.

use std::fs;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, value};

use super::amend;
use super::spec::LARGEST_SPEC;
use crate::error::{Error, IoContext, Result};
use crate::files::{self, IfExists};
use crate::format::Format;
use crate::text::decode;
use crate::workspace::{Answer, Case, Content, Problem, check_case_name};

/// Where an input is going to be.
pub struct Slot {
    pub name: String,
    /// The spec, for a case that stands in it.
    pub input_path: PathBuf,
    /// The case that has this input already, and gets only its answer.
    pub twin: Option<Case>,
    /// The case that has this input but for trailing blanks, and stays as it is.
    pub near_twin: Option<String>,
}

/// What comes with an input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Nothing,
    LimitsOnly,
    Answer,
}

/// A problem's cases, as they are before one is added.
pub struct Shelf<'a> {
    problem: &'a Problem,
    cases: Vec<Case>,
    /// The name that the user chose.
    name: Option<&'a str>,
    /// Whether a known answer may be replaced, and an input be new by its trailing blanks alone.
    is_forced: bool,
}

impl<'a> Shelf<'a> {
    /// Refuses a bad name at once, before an input has been typed for nothing.
    pub fn open(problem: &'a Problem, name: Option<&'a str>, is_forced: bool) -> Result<Self> {
        let shelf = Self {
            problem,
            cases: problem.cases()?.all,
            name: name.map(without_extension),
            is_forced,
        };
        // Whether the name is that of the case to correct, only the input can tell.
        if let Some(name) = shelf
            .name
            .filter(|name| !(is_forced && shelf.has_case(name)))
        {
            shelf.check_name(name)?;
        }
        Ok(shelf)
    }

    fn has_case(&self, name: &str) -> bool {
        self.cases.iter().any(|case| case.name == name)
    }

    fn check_name(&self, name: &str) -> Result<()> {
        check_case_name(name)?;
        let (id, folder) = (&self.problem.id, self.problem.cases_folder());
        let help = "choose another name, or leave out `--name`";
        if self.is_taken(name) {
            let help = match (self.has_case(name), self.is_forced) {
                (true, false) => format!("{help}; to change that case's answer, add `--force`"),
                (true, true) => {
                    format!("its input is another, and `--force` replaces only answers; {help}")
                }
                (false, _) => help.into(),
            };
            return Err(Error::input(format!("`{id}` has a case `{name}` already")).help(help));
        }
        let groups = Path::new(name).ancestors().skip(1);
        let mut groups = groups.filter(|group| *group != Path::new(""));
        match groups.find(|group| folder.join(group).is_symlink()) {
            Some(link) => {
                let link = folder.join(link);
                let message = format!("`{name}` would follow the link {}", link.display());
                Err(Error::input(message).help(help))
            }
            None => Ok(()),
        }
    }

    /// A stray answer counts: it would become the new case's.
    fn is_taken(&self, name: &str) -> bool {
        let exists = |extension| self.file(name, extension).symlink_metadata().is_ok();
        self.has_case(name) || ["in", "ans", "out"].into_iter().any(exists)
    }

    fn file(&self, name: &str, extension: &str) -> PathBuf {
        (self.problem.cases_folder()).join(format!("{name}.{extension}"))
    }

    /// Finds a place for a cleaned input. One that is there already gets none, unless it is
    /// offered an answer that it may take. `spare` is a scratch path.
    pub fn slot(&self, input: &Content, offer: Offer, spare: &Path) -> Result<Slot> {
        let Some(twin) = self.twin(input, spare)? else {
            let near_twin = self.near_twin(input, spare)?;
            self.name.map(|name| self.check_name(name)).transpose()?;
            let name = self.name.map_or_else(|| self.free_name(), str::to_owned);
            return Ok(Slot {
                input_path: self.file(&name, "in"),
                name,
                twin: None,
                near_twin,
            });
        };
        let (id, name) = (&self.problem.id, &twin.name);
        let place = match &twin.input {
            Content::File(path) => path,
            Content::Bytes(_) => &self.problem.spec_path,
        };
        let is_answered = twin.answer.content().is_some();
        let is_welcome = match offer {
            Offer::Nothing => false,
            Offer::LimitsOnly => matches!(
                (&twin.answer, &twin.input),
                (Answer::Missing, Content::File(_))
            ),
            Offer::Answer => !is_answered || self.is_forced,
        };
        if is_welcome && self.name.is_none_or(|chosen| chosen == name) {
            return Ok(Slot {
                name: name.clone(),
                input_path: place.clone(),
                twin: Some(twin.clone()),
                near_twin: None,
            });
        }
        let no_name = self.name.map_or("", |_| ", and no `--name`");
        let remedy = match is_answered {
            true => format!(
                "; to replace its answer, use `--force` with `--output FILE` or `--accept`{no_name}"
            ),
            false if self.problem.is_interactive => String::new(),
            false => format!("; to give it an answer, use `--output FILE` or `--accept`{no_name}"),
        };
        let help = format!("it is in {}{remedy}", place.display());
        Err(Error::input(format!("`{id}` has this input already, as case `{name}`")).help(help))
    }

    fn free_name(&self) -> String {
        let mut names = (1..).map(|number| format!("added-{number}"));
        names.find(|name| !self.is_taken(name)).unwrap_or_default()
    }

    fn twin(&self, input: &Content, spare: &Path) -> Result<Option<&Case>> {
        let (size, wanted) = (input.size()?, digest(input)?);
        // Of two cases with one input, the name picks one.
        let named = self
            .cases
            .iter()
            .filter(|case| Some(&*case.name) == self.name);
        for case in named.chain(&self.cases) {
            let other = case.input.cleaned(spare)?;
            if other.size()? == size && digest(&other)? == wanted {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// A paste often adds trailing blanks. They can be the point of a case, but that takes force.
    fn near_twin(&self, input: &Content, spare: &Path) -> Result<Option<String>> {
        for Case {
            name, input: other, ..
        } in &self.cases
        {
            let other = other.cleaned(spare)?;
            if !agree_but_for_blanks(input.open()?, other.open()?).cannot("read", other.path())? {
                continue;
            } else if self.is_forced {
                return Ok(Some(name.clone()));
            }
            let id = &self.problem.id;
            return Err(Error::input(format!(
                "`{id}` has this input already, as case `{name}`, apart from trailing blanks"
            ))
            .help("if those blanks matter, `--force` adds it as a case of its own"));
        }
        Ok(None)
    }

    /// Writes the whole case or none of it, and gives the files that were written.
    pub fn put(&self, slot: &Slot, input: &Content, answer: &Answer) -> Result<Vec<PathBuf>> {
        if let (Some(twin), Answer::Known(answer)) = (&slot.twin, answer) {
            return amend::set_answer(self.problem, twin, answer);
        }
        let marked_spec = match answer {
            Answer::LimitsOnly => Some(with_limits_only(&self.problem.spec_path, &slot.name)?),
            _ => None,
        };
        // The answer goes first, so that nobody sees the case without it.
        let answer = (answer.content()).map(|answer| (self.file(&slot.name, "ans"), answer));
        let input = slot
            .twin
            .is_none()
            .then(|| (slot.input_path.clone(), input));
        let mut written = Vec::new();
        let write = || {
            for (path, content) in answer.into_iter().chain(input) {
                files::write(&path, content.open()?, IfExists::Refuse)?;
                written.insert(0, path);
            }
            let spec = &self.problem.spec_path;
            marked_spec.map_or(Ok(()), |text| {
                files::write(spec, text.as_bytes(), IfExists::Replace)
            })
        };
        if let Err(error) = write() {
            // The error that led here is the one to report.
            written.iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(error);
        }
        Ok(written)
    }
}

/// `x.in` is the file of the case `x`.
fn without_extension(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, "in" | "ans" | "out")) if !stem.is_empty() => stem,
        _ => name,
    }
}

/// The spec with a mark for the case `name` at its end. Every byte before it stays.
fn with_limits_only(spec: &Path, name: &str) -> Result<String> {
    let entry = format!("[[case]]\nname = {}\nlimits_only = true\n", value(name));
    let text = String::from_utf8(files::read(spec, LARGEST_SPEC)?).ok();
    let marked = text.map(|text| {
        let line_end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end));
        let line_end = line_end.unwrap_or("\n");
        let gap = if text.ends_with(line_end) {
            "\n"
        } else {
            "\n\n"
        };
        text + &format!("{gap}{entry}").replace('\n', line_end)
    });
    let is_sound = |text: &String| {
        decode(text.as_bytes()).is_some_and(|text| text.parse::<DocumentMut>().is_ok())
    };
    marked.filter(is_sound).ok_or_else(|| {
        Error::input(format!("cannot add a [[case]] to {}", spec.display()))
            .help("save it as UTF-8, with a [[case]] heading for each case")
    })
}

fn digest(content: &Content) -> Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    io::copy(&mut content.open()?, &mut hasher).cannot("read", content.path())?;
    Ok(hasher.finalize())
}

/// Whether two texts differ at most in blanks at the ends of lines, and empty lines at the end.
fn agree_but_for_blanks(one: impl BufRead, other: impl BufRead) -> io::Result<bool> {
    let (mut one, mut other) = (one.split(b'\n'), other.split(b'\n'));
    loop {
        let lines = [one.next().transpose()?, other.next().transpose()?];
        if lines == [None, None] {
            return Ok(true);
        }
        let [left, right] = lines.map(Option::unwrap_or_default);
        if left.trim_ascii_end() != right.trim_ascii_end() {
            return Ok(false);
        }
    }
}

/// How `input` breaks the spec's `[input]`, or why that table cannot tell.
pub fn breach(problem: &Problem, input: &Content) -> Option<Breach> {
    let format = match Format::new(problem.input.as_ref()?) {
        Ok(format) => format,
        Err(error) => return Some(Breach::Unchecked(error)),
    };
    let checked = (input.open()).and_then(|reader| format.validate(input.path(), reader));
    checked.err().map(Breach::Found)
}

pub enum Breach {
    /// Its place is in the input.
    Found(Error),
    /// Its place is in the spec.
    Unchecked(Error),
}
