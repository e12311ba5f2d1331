//! What a library's attributes mean for the bundle.
//!
//! Features and `test` belong to the library's own build, so they are decided here. Every other
//! `cfg` is left for the judge's compiler.

use std::collections::BTreeSet;
use std::ops::Range;

use super::tokens::{Context, Tokens};

pub type Features = BTreeSet<String>;

/// What a run of attributes says about the item under it.
#[derive(Default)]
pub struct Facts {
    /// It is a test, or its `cfg` is false.
    pub absent: bool,
    /// Only the judge's compiler can tell whether it is there.
    pub conditional: bool,
    pub path: Option<String>,
    pub has_conditional_path: bool,
}

impl Facts {
    /// Takes in the attribute whose text, without `#[` and `]`, is `meta`.
    pub fn learn(&mut self, tokens: &Tokens, meta: Range<usize>, features: &Features) {
        let at = meta.start;
        match (tokens.text(at), tokens.text(at + 1)) {
            ("test" | "bench", _) if meta.len() == 1 => self.absent = true,
            ("path", "=") => self.path = tokens.string(at + 2),
            ("cfg", "(") => match evaluate(tokens, at + 2, features) {
                Some(holds) => self.absent |= !holds,
                None => self.conditional = true,
            },
            ("cfg_attr", "(") => {
                let holds = evaluate(tokens, at + 2, features);
                for part in conditional_parts(tokens, at) {
                    match holds {
                        Some(true) => self.learn(tokens, part, features),
                        Some(false) => {}
                        None => self.has_conditional_path |= tokens.text(part.start) == "path",
                    }
                }
            }
            _ => {}
        }
    }
}

/// Whether a library's attribute still matters once the library is a module of the bundle.
pub fn matters(tokens: &Tokens, at: usize, features: &Features, on_crate: bool) -> bool {
    match tokens.text(at) {
        "cfg" => evaluate(tokens, at + 2, features) != Some(true),
        "cfg_attr" => {
            evaluate(tokens, at + 2, features) != Some(false)
                && conditional_parts(tokens, at)
                    .any(|part| matters(tokens, part.start, features, on_crate))
        }
        // Some of rustc's own lints are errors unless they are allowed.
        "allow" | "expect" => (tokens.split_at_commas(tokens.inside(at + 1)).iter())
            .any(|lint| !matches!(tokens.text(lint.start), "clippy" | "rustdoc" | "dead_code")),
        "doc" | "warn" | "deny" | "forbid" | "path" | "rustfmt" | "clippy" => false,
        _ => !on_crate,
    }
}

/// If `feature = "…"` is at `at`, whether that feature is on.
pub fn feature_at(tokens: &Tokens, at: usize, features: &Features) -> Option<bool> {
    let name = tokens.starts_with(at, &["feature", "="]).then_some(at + 2);
    Some(features.contains(&tokens.string(name?)?))
}

/// The `cfg` predicate that takes the place of a feature's.
pub fn predicate(is_on: bool) -> &'static str {
    if is_on { "all()" } else { "any()" }
}

/// Whether a macro may make what is at `at` into a test of a feature that is on.
pub fn may_hide_feature(tokens: &Tokens, at: usize, features: &Features, is_in_cfg: bool) -> bool {
    if features.is_empty() || tokens[at].context == Context::Code || tokens.text(at + 1) != "=" {
        return false;
    }
    let may_be_feature = match tokens.back(at, 1) {
        "$" => is_in_cfg,
        "let" | "mut" | "." => false,
        _ => tokens.text(at) == "feature",
    };
    let is_on = |name| features.contains(&name);
    may_be_feature && (tokens.text(at + 2) == "$" || tokens.string(at + 2).is_some_and(is_on))
}

/// The attributes that the `cfg_attr` at `at` applies.
fn conditional_parts(tokens: &Tokens, at: usize) -> impl Iterator<Item = Range<usize>> {
    let parts = tokens.split_at_commas(tokens.inside(at + 1));
    parts.into_iter().skip(1)
}

/// The value of the `cfg` predicate at `at`, if it is the same on every judge.
fn evaluate(tokens: &Tokens, at: usize, features: &Features) -> Option<bool> {
    match (tokens.text(at), tokens.text(at + 1)) {
        ("not", "(") => evaluate(tokens, at + 2, features).map(|holds| !holds),
        (operator @ ("all" | "any"), "(") => {
            let decisive = operator == "any";
            let mut value = Some(!decisive);
            for operand in tokens.split_at_commas(tokens.inside(at + 1)) {
                match evaluate(tokens, operand.start, features) {
                    Some(holds) if holds == decisive => return Some(decisive),
                    Some(_) => {}
                    None => value = None,
                }
            }
            value
        }
        ("test" | "doc" | "doctest" | "docsrs" | "miri" | "false", _) => Some(false),
        ("true", _) => Some(true),
        _ => feature_at(tokens, at, features),
    }
}
