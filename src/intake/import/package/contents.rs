//! A package's files: its settings and its programs, with the constants filled in.

use std::collections::HashMap;

use crate::error::Result;
use crate::intake::blob::{Blob, LARGEST_TEXT};
use crate::intake::import::programs::{headers_beside, is_source};
use crate::intake::import::tree::Tree;
use crate::intake::import::yaml::{self, Yaml};
use crate::intake::{Draft, paths};

pub const NOT_SCORING: &str = "the package's `type` is not `scoring`, so no score is given";

pub struct Package<'a> {
    pub tree: &'a Tree,
    /// `problem.yaml`.
    pub about: Yaml,
    pub is_legacy: bool,
    /// What stands for `{{name}}` in programs and settings.
    constants: HashMap<String, String>,
}

impl<'a> Package<'a> {
    pub fn open(tree: &'a Tree, draft: &mut Draft) -> Result<Self> {
        let about = match tree.get("problem.yaml") {
            Some(file) => yaml::read(file)?.into_map()?,
            None => Yaml::default(),
        };
        let version = about.text_at("problem_format_version").unwrap_or("legacy");
        let is_legacy = version.starts_with("legacy");
        if !is_legacy && !version.starts_with("2025-09") && !version.starts_with("2023-07") {
            draft.cannot_honour(format!("the format `{version:.40}`"), "it is read as 2025-09");
        }
        let mut constants = HashMap::new();
        for (name, value) in about.get("constants").map(Yaml::entries).unwrap_or_default() {
            let plain = value.as_text().map(|_| ("value", value));
            for (variant, value) in value.entries().into_iter().chain(plain) {
                if variant == "value" {
                    constants.insert(name.to_owned(), value.text()?.to_owned());
                }
                constants.insert(format!("{name}.{variant}"), value.text()?.to_owned());
            }
        }
        Ok(Self { tree, about, is_legacy, constants })
    }

    pub fn words(&self, key: &str) -> Result<Vec<String>> {
        self.about.get(key).map_or(Ok(Vec::new()), Yaml::words)
    }

    pub fn is_scoring(&self) -> Result<bool> {
        Ok(self.words("type")?.iter().any(|kind| kind == "scoring"))
    }

    /// The one file at `program`, or all files of that folder.
    pub fn files_of(&self, program: &'a str) -> Vec<(&'a str, &'a Blob)> {
        match self.tree.get(program) {
            Some(file) => vec![(program, file)],
            None => self.tree.under(&format!("{program}/")).collect(),
        }
    }

    pub fn is_runnable(&self, program: &str) -> Result<bool> {
        for (path, content) in self.files_of(program) {
            // The format tells Python 2 from 3 by the first line.
            let is_python_2 = paths::extension(path) == "py" && {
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
    pub fn take_program(&self, program: &str, draft: &mut Draft) -> Result<()> {
        let mut files = self.files_of(program);
        if self.tree.get(program).is_some() && !program.starts_with("submissions/") {
            files.extend(headers_beside(self.tree, program));
        }
        for (path, content) in files {
            let mut content = self.with_constants(content)?;
            // Archives made on Windows lose the mode.
            content.executable = is_script(program, path) || paths::extension(path) == "sh";
            draft.helpers.insert(path.to_owned(), content);
        }
        Ok(())
    }

    fn with_constants(&self, file: &Blob) -> Result<Blob> {
        let may_hold_some = !self.constants.is_empty() && file.size() <= LARGEST_TEXT.0;
        let bytes = if may_hold_some { file.read_bytes()? } else { Vec::new() };
        Ok(match str::from_utf8(&bytes) {
            Ok(text) if text.contains("{{") => Blob::of_text(self.substitute(text)?),
            _ => file.clone(),
        })
    }

    fn substitute(&self, text: &str) -> Result<String> {
        let mut result = String::new();
        for piece in text.split_inclusive("}}") {
            let sequence = piece.strip_suffix("}}").and_then(|piece| piece.rsplit_once("{{"));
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
    pub fn settings(&self, file: &Blob) -> Result<Yaml> {
        yaml::parse(&file.origin(), &self.substitute(&file.read_text()?)?)?.into_map()
    }
}

fn is_script(program: &str, path: &str) -> bool {
    matches!(path.strip_prefix(program), Some("/build" | "/run"))
}
