//! Finds what the solution needs but no bundle can hold.

use super::attributes;
use super::mentions::path_at;
use super::program::{Crate, Extern, SOLUTION};
use super::scopes::Scopes;
use super::tokens::Context;
use super::tree::NodeId;
use crate::error::{Error, Result};

pub fn check(scopes: &Scopes, kept: &[bool]) -> Result<()> {
    let tree = scopes.tree;
    for id in tree.ids().filter(|&id| kept[id]) {
        if let Some(refusal) = tree
            .program
            .crates
            .get(id)
            .and_then(|one| one.refusal.clone())
        {
            return Err(blame_user(refusal, &tree.program.crates, id));
        }
        for at in tree.own_tokens(id) {
            if let Some(refusal) = tree.program.sources.refusals.get(&at) {
                return Err(refusal.clone());
            }
            if tree.tokens.starts_with(at, &["#", "["]) {
                check_attribute(scopes, id, at + 2)?;
            }
            if tree[id].krate != SOLUTION {
                check_crate_dependence(scopes, id, at)?;
            }
        }
    }
    Ok(())
}

/// Refuses library code whose meaning depends on the crate that it is compiled in.
fn check_crate_dependence(scopes: &Scopes, id: NodeId, at: usize) -> Result<()> {
    let (tree, tokens, node) = (scopes.tree, scopes.tree.tokens, &scopes.tree[id]);
    let is_exported =
        || tokens[at].context == Context::MacroDefinition && tree.is_called_abroad(node.scope);
    let is_ambiguous = |name| {
        let items = |krate| scopes.resolve(krate, &["crate", name], false).targets;
        let (own, solutions) = (items(node.krate), items(SOLUTION));
        !own.is_empty() && solutions.iter().any(|item| !own.contains(item))
    };
    let (cause, help) = if tokens.text(at) == attributes::predicate(true) && is_exported() {
        (
            "an exported macro tests a feature of whichever crate calls it",
            "put the `#[cfg]` on the macro's definition",
        )
    } else if tokens.starts_with(at, &["crate", "::"])
        && tokens.back(at, 1) != "$"
        && is_exported()
        && is_ambiguous(tokens.name(at + 2))
    {
        (
            "this path in an exported macro names an item of both the library and the solution",
            "write `$crate` for the library's, or rename one of them",
        )
    } else if tokens.starts_with(at, &["option_env", "!"])
        && tree.program.crates[node.krate].package.folder.is_some()
        && (tokens.string(at + 3)).is_some_and(|name| name.starts_with("CARGO_"))
    {
        ("only cargo sets this variable", "write its value out")
    } else {
        return Ok(());
    };
    Err(Error::input(format!("{cause}, so it cannot be bundled"))
        .at(tree.program.sources.place(&tokens[at]))
        .help(help))
}

/// Names the solution's own library, where `refused` is a crate that the user may never have heard of.
fn blame_user(mut refusal: Error, crates: &[Crate], refused: usize) -> Error {
    // A crate is loaded after the first that names it.
    let user = |&index: &usize| {
        let is_it = |target: &Extern| matches!(*target, Extern::Bundled(other) if other == index);
        let user = crates[..index]
            .iter()
            .position(|one| one.externs.values().any(is_it));
        user.filter(|&user| user != SOLUTION)
    };
    if let Some(library) = std::iter::successors(user(&refused), user).last() {
        refusal.message += &format!("; `{}` needs it", crates[library].name);
    }
    refusal
}

/// An attribute or a derive that comes from a bundled crate can only be a procedural macro, which
/// the crate would re-export.
fn check_attribute(scopes: &Scopes, from: NodeId, at: usize) -> Result<()> {
    let tokens = scopes.tree.tokens;
    let starts = match tokens.starts_with(at, &["derive", "("]) {
        true => (tokens.split_at_commas(tokens.inside(at + 1)).iter())
            .map(|path| path.start)
            .collect(),
        false => vec![at],
    };
    for start in starts {
        let path = path_at(tokens, start);
        let resolution = scopes.resolve(from, &path, false);
        let imports = resolution.via.iter().map(|&id| scopes.resolve_import(id));
        let imports: Vec<_> = imports.collect();
        let Some(dangling) = imports
            .iter()
            .chain([&resolution])
            .find(|one| one.is_dangling)
        else {
            continue;
        };
        let krate = dangling.via.last().map_or(from, |&id| id);
        let krate = &scopes.tree.program.crates[scopes.tree[krate].krate].name;
        let name = path[path.len() - 1];
        let cause = format!("`{name}` of `{krate}` is a procedural macro, so it cannot be bundled");
        return Err(Error::input(cause)
            .at(scopes.tree.program.sources.place(&tokens[start]))
            .help(format!(
                "do without it, or pack for a judge that provides `{krate}`"
            )));
    }
    Ok(())
}
