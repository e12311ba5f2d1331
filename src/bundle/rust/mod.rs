//! Bundles a Rust solution.
//!
//! The steps, in order: `load` reads the crates into one list of tokens; `expand` adds what the
//! `macro_rules!` calls generate; `tree` cuts that into nodes; `resolve` finds what each name means;
//! `prune` chooses the nodes to keep. Where that reaches a crate that has not been read, or where
//! `procedural` replaces a macro's call, the steps run again. Then `emit` writes the kept nodes.
//! In doubt, every step keeps too much. What stays keeps its text.

pub mod casts;
mod emit;
mod expand;
mod load;
mod optional_impls;
pub mod options;
pub mod prescan;
mod procedural;
mod prune;
mod resolve;
mod standard;
pub mod syntax;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::bundled::{Bundle, Reason};
use super::inputs::{self, DEEPEST_NESTING, Inputs};
use crate::error::Result;
use emit::{handed_crates, reasons, refusals, rewrite, writer};
use expand::expansions::Expansions;
use expand::written_calls;
use load::loader::Loader;
use options::BundleOptions;
use procedural::expander::{self, NextStep};
use prune::reachability::{self, Reachability};
use resolve::macro_names::Macros;
use resolve::scopes::Scopes;
use syntax::lexer::{self, LexError};
use tree::Tree;

/// Bundles `text`, the solution at `path`. A solution with a syntax error is no error here: the
/// compiler explains that better.
pub fn bundle(path: &Path, text: &str, options: &BundleOptions) -> Result<Bundle> {
    let written = analyse(path, text, options, |scopes, reached| {
        refusals::check_crates(scopes.tree, reached)?;
        refusals::check_code(scopes, reached)?;
        let edits = rewrite::edits(scopes, &reached.kept);
        let bundle = writer::write(scopes.tree, &reached.kept, &edits, options);
        Ok(Bundle { linked: edits.linked, ..bundle })
    })?;
    let Some((bundle, inputs)) = written else {
        return Ok(Bundle::unchanged(path, text));
    };
    Ok(match bundle.text == inputs::normalized(text) {
        true => Bundle { inputs, linked: bundle.linked, ..Bundle::unchanged(path, text) },
        false => Bundle { inputs, ..bundle },
    })
}

/// Why the items that `name` means are in that bundle.
pub fn explain(
    path: &Path,
    text: &str,
    options: &BundleOptions,
    name: &str,
) -> Result<Vec<Reason>> {
    let found = analyse(path, text, options, |scopes, reached| {
        Ok(reasons::reasons(scopes, reached, name))
    })?;
    Ok(found.map_or_else(Vec::new, |(reasons, _)| reasons))
}

/// What one pass over the code finds.
enum Pass<T> {
    Load(Vec<usize>),
    Edit(NextStep),
    Done(T),
}

/// Gives what `finish` makes of the last pass, and the files that were read. `None` if the solution
/// has a syntax error.
fn analyse<T>(
    path: &Path,
    text: &str,
    options: &BundleOptions,
    finish: impl Fn(&Scopes, &Reachability) -> Result<T>,
) -> Result<Option<(T, Inputs)>> {
    let solution = match lexer::lex(path, &inputs::normalized(text), 0) {
        Ok(solution) => solution,
        Err(LexError::Syntax(_)) => return Ok(None),
        Err(error) => return Err(error.into_error()),
    };
    let (mut loader, mut depth) = (Loader::new(options), 0);
    loader.start(path, &solution)?;
    loop {
        if loader.is_outdated() {
            loader.start(path, &solution)?;
            continue;
        }
        let expansions = expand::walker::expand(&mut loader.graph);
        // Generated code may name a crate that the written code does not.
        let mut named: BTreeMap<usize, BTreeSet<String>> = BTreeMap::new();
        for call in expansions.calls.values() {
            for name in
                call.results.iter().flat_map(|one| loader.new_names(call.krate, one.range.clone()))
            {
                named.entry(call.krate).or_default().insert(name);
            }
        }
        let pass = named.is_empty().then(|| pass(&mut loader, &expansions, options, &finish));
        loader.graph.code.tokens.truncate(expansions.first_token);
        match pass.transpose()? {
            None => named.into_iter().for_each(|(krate, names)| loader.link(krate, names)),
            Some(Pass::Load(crates)) => crates.into_iter().for_each(|krate| loader.load(krate)),
            Some(Pass::Edit(step)) => {
                let replacements = match step {
                    NextStep::Replace(replacements) => replacements,
                    NextStep::Inline(calls, refusal) => {
                        written_calls::inline_all(&mut loader.graph, &calls, &refusal)?
                    }
                };
                if depth == DEEPEST_NESTING {
                    let code = &loader.graph.code;
                    let call = &code.tokens[replacements[0].range.start];
                    return Err(inputs::too_deep(code.place(call)));
                }
                loader.replace(replacements)?;
                depth += 1;
            }
            Some(Pass::Done(result)) => return Ok(Some((result, loader.reader.inputs))),
        }
    }
}

fn pass<T>(
    loader: &mut Loader,
    expansions: &Expansions,
    options: &BundleOptions,
    finish: impl Fn(&Scopes, &Reachability) -> Result<T>,
) -> Result<Pass<T>> {
    let tree = Tree::new(&loader.graph, expansions);
    let macros = Macros::new(&tree);
    let scopes = Scopes::new(&tree, &macros)?;
    let reached = reachability::prune(&scopes, options.pruning);
    let crates = 0..loader.graph.crates.len();
    let needed: Vec<usize> =
        crates.filter(|&id| reached.kept[id] && scopes.is_deferred(id)).collect();
    if !needed.is_empty() {
        return Ok(Pass::Load(needed));
    }
    let mut step = expander::expand(&scopes, &reached.kept, options, &mut loader.reader)?;
    if let NextStep::Replace(replacements) = &mut step {
        replacements.extend(handed_crates::calls_to_inline(&scopes, &reached.kept));
        if replacements.is_empty() {
            return finish(&scopes, &reached).map(Pass::Done);
        }
    }
    Ok(Pass::Edit(step))
}
