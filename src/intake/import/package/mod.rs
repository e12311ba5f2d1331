//! ICPC problem packages, in the legacy and the 2025-09 format.

mod data;
mod demand;
mod launch;
mod limits;
mod submissions;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::programs::{headers_beside, is_header, is_source};
use super::tree::Tree;
use super::yaml::{self, Node};
use crate::error::Result;
use crate::intake::content::{Content, LARGEST_TEXT};
use crate::intake::note::list;
use crate::intake::{Comparison, Draft, Note, Protocol, names};

const VALIDATOR_FOLDERS: [&str; 2] = ["output_validator/", "output_validators/"];

const NO_SCORES: &str = "every case has to pass, and no score is given";

/// The keys of `problem.yaml` that are read here, or that have no bearing on a verdict.
const KNOWN_KEYS: &str = "problem_format_version type name validation validator_flags limits \
    constants languages allow_file_writing grading scoring uuid version credits author source \
    source_url license rights_owner embargo_until keywords";

/// The parts of a package that only a contest system or a problem setter has use for.
const UNUSED_FOLDERS: [&str; 6] = [
    "input_validators/",
    "input_format_validators/",
    "data/invalid_input/",
    "data/invalid_output/",
    "data/valid_output/",
    "attachments/",
];

struct Package<'a> {
    tree: &'a Tree,
    /// `problem.yaml`.
    about: Node,
    is_legacy: bool,
    /// What stands for `{{name}}` in programs and settings.
    constants: HashMap<String, String>,
}

/// The folders of `tree` that are packages, each with its last `/`.
pub fn roots(tree: &Tree) -> Vec<String> {
    let root = |path: &str| {
        let at = path
            .find("data/secret/")
            .or_else(|| path.find("data/sample/"))?;
        let root = &path[..at];
        let is_described = || tree.get(&format!("{root}problem.yaml")).is_some();
        let is_package = path[at..].starts_with("data/secret/") || is_described();
        ((root.is_empty() || root.ends_with('/')) && is_package).then(|| root.to_owned())
    };
    let roots: BTreeSet<_> = tree.paths().filter_map(root).collect();
    if roots.contains("") {
        vec![String::new()]
    } else {
        roots.into_iter().collect()
    }
}

pub fn read(tree: &Tree) -> Result<Draft> {
    tree.require_links(|path| {
        matches!(path, "problem.yaml" | ".timelimit" | "domjudge-problem.ini")
            || ["data", "output_validator"]
                .iter()
                .any(|start| path.starts_with(start))
    })?;
    let mut draft = Draft {
        profile: Some("kattis".into()),
        protocol: Protocol::Icpc,
        ..Draft::default()
    };
    let package = Package::open(tree, &mut draft)?;
    package.read_title(&mut draft)?;
    package.read_validation(&mut draft)?;
    data::read(&package, &mut draft)?;
    let timed = submissions::read(&package, &mut draft)?;
    limits::read(&package, timed, &mut draft)?;
    package.name_the_rest(&mut draft)?;
    Ok(draft)
}

impl<'a> Package<'a> {
    fn open(tree: &'a Tree, draft: &mut Draft) -> Result<Self> {
        let about = match tree.get("problem.yaml") {
            Some(file) => yaml::read(file)?.into_map()?,
            None => yaml::parse(Path::new("problem.yaml"), "")?,
        };
        let version = about.text_at("problem_format_version").unwrap_or("legacy");
        let is_legacy = version.starts_with("legacy");
        if !is_legacy && !version.starts_with("2025-09") && !version.starts_with("2023-07") {
            draft.cannot_honour(
                format!("the format `{version:.40}`"),
                "it is read as 2025-09",
            );
        }
        let mut constants = HashMap::new();
        for (name, value) in about
            .get("constants")
            .map(Node::entries)
            .unwrap_or_default()
        {
            let plain = value.as_text().map(|_| ("value", value));
            for (variant, value) in value.entries().into_iter().chain(plain) {
                if variant == "value" {
                    constants.insert(name.to_owned(), value.text()?.to_owned());
                }
                constants.insert(format!("{name}.{variant}"), value.text()?.to_owned());
            }
        }
        Ok(Self {
            tree,
            about,
            is_legacy,
            constants,
        })
    }

    fn words(&self, key: &str) -> Result<Vec<String>> {
        self.about.get(key).map_or(Ok(Vec::new()), Node::words)
    }

    fn read_title(&self, draft: &mut Draft) -> Result<()> {
        let named = self.about.get("name").and_then(|name| {
            let first = || name.entries().first()?.1.as_text();
            name.as_text().or(name.text_at("en")).or_else(first)
        });
        draft.title = named.map(str::to_owned);
        let statement = ["problem.en.tex", "problem.tex"]
            .iter()
            .find_map(|name| self.tree.get(&format!("problem_statement/{name}")));
        if let (None, Some(statement)) = (named, statement) {
            let tex = String::from_utf8_lossy(&statement.read_bytes()?).into_owned();
            let name = tex
                .split_once("\\problemname{")
                .and_then(|(_, rest)| rest.lines().next());
            draft.title = name.and_then(|name| Some(name.rsplit_once('}')?.0.trim().to_owned()));
        }
        Ok(())
    }

    fn read_validation(&self, draft: &mut Draft) -> Result<()> {
        let kinds = [self.words("type")?, self.words("validation")?].concat();
        let is = |kind: &str| kinds.iter().any(|word| word == kind);
        for kind in &kinds {
            let effect = match &**kind {
                "pass-fail" | "default" | "custom" | "interactive" => continue,
                "scoring" | "score" => NO_SCORES,
                "multi-pass" => "only the first pass is run, so AC means little",
                _ => "it is judged as an ordinary problem",
            };
            draft.cannot_honour(format!("the type `{kind}`"), effect);
        }
        draft.interactive = is("interactive");

        let mut programs = self.validators();
        if self.is_legacy && !is("custom") && !draft.interactive {
            draft
                .notes
                .extend(Note::listing(std::mem::take(&mut programs), Note::Unused));
        }
        let Some((first, others)) = programs.split_first() else {
            if let Some(node) = self.about.get("validation").filter(|_| is("custom")) {
                return Err(node
                    .error("validation is custom, but there is no output validator")
                    .help("put it in output_validators/"));
            }
            draft.comparison = Some(Comparison::Icpc);
            return Ok(());
        };
        if !others.is_empty() {
            draft.cannot_honour(
                format!("the validators {}", list(others)),
                "only the first is run",
            );
        }
        if !self.is_runnable(first)? {
            let effect = "its language is unknown; add that to judge.toml";
            draft.cannot_honour(format!("{first} yet"), effect);
        }
        self.take_program(first, draft)?;
        let role = if draft.interactive {
            &mut draft.interactor
        } else {
            &mut draft.checker
        };
        *role = Some(first.clone());
        Ok(())
    }

    fn validators(&self) -> Vec<String> {
        let mut programs = Vec::new();
        for folder in VALIDATOR_FOLDERS {
            let children = self.tree.children(folder);
            // `output_validator/` is itself the program, though drafts of the format nested it.
            let holds_files = children.iter().any(|child| self.tree.get(child).is_some());
            if folder == VALIDATOR_FOLDERS[0] && holds_files {
                programs.push(folder.trim_end_matches('/').to_owned());
            } else {
                let is_text = |path: &str| matches!(names::extension(path), "md" | "txt");
                let children = children
                    .into_iter()
                    .filter(|path| !is_header(path) && !is_text(path));
                programs.extend(children.map(str::to_owned));
            }
        }
        programs
    }

    /// The one file at `program`, or all files of that folder.
    fn files_of(&self, program: &'a str) -> Vec<(&'a str, &'a Content)> {
        match self.tree.get(program) {
            Some(file) => vec![(program, file)],
            None => self.tree.under(&format!("{program}/")).collect(),
        }
    }

    fn is_runnable(&self, program: &str) -> Result<bool> {
        for (path, content) in self.files_of(program) {
            // The format tells Python 2 from 3 by the first line.
            let is_python_2 = names::extension(path) == "py" && {
                let text = String::from_utf8_lossy(&content.read_bytes()?).into_owned();
                text.lines()
                    .next()
                    .is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
            };
            if is_script(program, path) || (is_source(path) && !is_python_2) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Copies a program into the draft under the path that it has in the package.
    fn take_program(&self, program: &str, draft: &mut Draft) -> Result<()> {
        let mut files = self.files_of(program);
        if self.tree.get(program).is_some() && !program.starts_with("submissions/") {
            files.extend(headers_beside(self.tree, program));
        }
        for (path, content) in files {
            let mut content = self.with_constants(content)?;
            // Archives made on Windows lose the mode.
            content.executable = is_script(program, path) || names::extension(path) == "sh";
            draft.helpers.insert(path.to_owned(), content);
        }
        Ok(())
    }

    fn with_constants(&self, file: &Content) -> Result<Content> {
        let may_hold_some = !self.constants.is_empty() && file.size() <= LARGEST_TEXT.0;
        let bytes = if may_hold_some {
            file.read_bytes()?
        } else {
            Vec::new()
        };
        Ok(match str::from_utf8(&bytes) {
            Ok(text) if text.contains("{{") => Content::of_text(self.substitute(text)?),
            _ => file.clone(),
        })
    }

    fn substitute(&self, text: &str) -> Result<String> {
        let mut result = String::new();
        for piece in text.split_inclusive("}}") {
            let sequence = piece
                .strip_suffix("}}")
                .and_then(|piece| piece.rsplit_once("{{"));
            match sequence.and_then(|(before, name)| Some([before, self.constants.get(name)?])) {
                Some(parts) => result.extend(parts),
                None => result.push_str(piece),
            }
            if result.len() as u64 > LARGEST_TEXT.0 {
                let cause = format!("the constants make a file of over {LARGEST_TEXT}");
                return Err(self.about.error(&cause).help("shorten them"));
            }
        }
        Ok(result)
    }

    /// A YAML file of the package, with its constants filled in.
    fn settings(&self, file: &Content) -> Result<Node> {
        yaml::parse(&file.origin(), &self.substitute(&file.read_text()?)?)?.into_map()
    }

    fn name_the_rest(&self, draft: &mut Draft) -> Result<()> {
        let has = |folder: &str| self.tree.under(folder).next().is_some();
        for (key, _) in self.about.entries() {
            if !KNOWN_KEYS.split_whitespace().any(|known| known == key) {
                draft.cannot_honour(
                    format!("`{key}` in problem.yaml"),
                    "the format has no such key",
                );
            }
        }
        if self
            .words("languages")?
            .iter()
            .any(|language| language != "all")
        {
            draft.cannot_honour("`languages`", "every language is taken");
        }
        for key in ["grading", "scoring"] {
            if self.about.get(key).is_some() {
                draft.cannot_honour(format!("`{key}` in problem.yaml"), NO_SCORES);
            }
        }
        let writing = self.about.text_at("allow_file_writing");
        if writing.is_some_and(|value| value.eq_ignore_ascii_case("false")) {
            let effect = "a solution may always write in its own scratch folder";
            draft.cannot_honour("`allow_file_writing: false`", effect);
        }
        for (folder, effect) in [
            ("include/", "its files are not added to solutions"),
            ("graders/", NO_SCORES),
            ("static_validator/", "source code is not checked"),
        ] {
            if has(folder) {
                draft.cannot_honour(folder, effect);
            }
        }
        let unused = UNUSED_FOLDERS.into_iter().filter(|folder| has(folder));
        draft.notes.extend(Note::listing(
            unused.map(Into::into).collect(),
            Note::Unused,
        ));
        Ok(())
    }
}

fn is_script(program: &str, path: &str) -> bool {
    matches!(path.strip_prefix(program), Some("/build" | "/run"))
}
