//! Makes one file of a solution and the parts of its libraries that it can reach.
//!
//! The steps, in order: `program` finds the crates (`packages`) and reads them into one run of
//! tokens (`splice`); `tree` cuts that into nodes; `macros` and `scopes` work out what each name
//! means; `prune` chooses the nodes to keep; `rewrite` corrects their paths; `emit` writes them.
//! Every step errs towards keeping too much, and what stays keeps its text.

mod attributes;
mod cargo;
mod comments;
mod directives;
mod emit;
mod excerpt;
mod facts;
mod globs;
mod impls;
mod includes;
mod inputs;
mod items;
mod lexer;
mod macros;
mod matcher;
mod mentions;
mod output;
mod packages;
mod program;
mod provided;
mod prune;
mod refusals;
mod rewrite;
mod scopes;
mod source_map;
mod sources;
mod splice;
mod standard;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use cargo::{Cargo, RegistryCrate};
pub use includes::inline_includes;
pub use inputs::Inputs;
pub use packages::{Library, Source};
pub use provided::{ProvidedCrate, link_flags};
pub use prune::Pruning;
pub use source_map::{BUNDLE_FILE, SourceMap};

use crate::error::Result;
use lexer::Rejection;

/// How many items [`Bundle::largest_items`] lists.
const LARGEST_ITEMS: usize = 10;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub libraries: &'a [Library],
    /// The judge's own crates, by their names in `use`. They are not bundled.
    pub provided: &'a [String],
    /// The edition that the bundle will be compiled in.
    pub edition: &'a str,
    pub pruning: Pruning,
    /// Whether to take the libraries' layout out.
    pub squeeze: bool,
    pub cargo: Cargo<'a>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle {
    pub text: String,
    pub map: SourceMap,
    /// What it depends on, beside the solution's text and the options.
    pub inputs: Inputs,
    pub libraries: Vec<LibrarySize>,
    /// The libraries' largest items, the largest first.
    pub largest_items: Vec<ItemSize>,
    /// What the user should know, a line each.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LibrarySize {
    pub name: String,
    pub bytes: usize,
    /// The library's edition, where it is not the bundle's.
    pub other_edition: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemSize {
    pub name: String,
    pub path: PathBuf,
    pub line: usize,
    pub bytes: usize,
}

impl Bundle {
    pub fn unchanged(path: &Path, text: &str) -> Self {
        Self {
            text: text.to_owned(),
            map: SourceMap::identity(path),
            ..Self::default()
        }
    }
}

/// Whether `word` stands anywhere in `text`, comments and literals included.
pub fn has_word(text: &str, word: &str) -> bool {
    after_word(text, word).next().is_some()
}

/// If this is false, [`bundle`] gives the solution unchanged. It parses nothing.
pub fn may_need_bundling(text: &str, libraries: &[Library]) -> bool {
    let is_inline = |rest: &str| {
        let rest = rest.trim_start().trim_start_matches(is_word_part);
        rest.trim_start().starts_with('{')
    };
    let includes = ["include", "include_str", "include_bytes"];
    libraries
        .iter()
        .any(|library| has_word(text, &library.name))
        || includes.iter().any(|name| has_word(text, name))
        || !after_word(text, "mod").all(is_inline)
}

/// Bundles `text`, the solution at `path`. A solution with a syntax error is no error here: the
/// compiler explains that better.
pub fn bundle(path: &Path, text: &str, options: &Options) -> Result<Bundle> {
    if !may_need_bundling(text, options.libraries) {
        return Ok(Bundle::unchanged(path, text));
    }
    let source = inputs::normalized(text);
    let solution = match lexer::lex(path, &source, 0, false) {
        Ok(solution) => solution,
        Err(Rejection::Syntax(_)) => return Ok(Bundle::unchanged(path, text)),
        Err(Rejection::Other(error)) => return Err(error),
    };
    let mut reader = inputs::Reader::default();
    let program = program::gather(path, &solution.tokens, options, &mut reader)?;
    let mut tree = tree::Tree::new(&program);
    let macros = macros::Macros::new(&mut tree);
    let scopes = scopes::Scopes::new(&tree, &macros)?;
    let kept = prune::prune(&scopes, options.pruning);
    refusals::check(&scopes, &kept)?;
    let edits = rewrite::edits(&scopes, &kept, options.provided);
    let mut bundle = emit::emit(&tree, &kept, &edits, &solution.tail, options);
    if bundle.text == source {
        bundle = Bundle::unchanged(path, text);
    }
    bundle.inputs = reader.inputs;
    Ok(bundle)
}

fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The text after each place where `word` stands.
fn after_word<'a>(text: &'a str, word: &str) -> impl Iterator<Item = &'a str> {
    text.match_indices(word).filter_map(|(at, word)| {
        let rest = &text[at + word.len()..];
        (!text[..at].ends_with(is_word_part) && !rest.starts_with(is_word_part)).then_some(rest)
    })
}
