//! Holds the source to the map in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::support::repository;

/// From the top down. A module may import only from later rows.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["commands"],
    &["report"],
    &["search", "submit"],
    &["intake"],
    &["clipboard", "pack", "template", "verify", "watch"],
    &["judging"],
    &["compile"],
    &["workspace", "exec"],
    // The pure modules, and then the base.
    &["statement", "format", "bundle", "check"],
    &["files", "content"],
    &["bisect", "notation", "verdict", "units", "text", "url"],
    &["error", "testing"],
];

/// The one import within a row.
const SIDEWAYS: (&str, &str) = ("statement", "format");

/// A module or an item, by its names from the crate's root down.
type Name = Vec<String>;

/// What one file refers to.
#[derive(Default)]
struct File {
    /// Every path in it, as it is written, with the module that it stands in.
    paths: Vec<(Name, Name)>,
    /// The paths that `pub use` passes on, by the name that they get.
    exports: BTreeMap<String, Name>,
}

/// Each file, by its module.
struct Crate(BTreeMap<Name, File>);

fn is_punct(token: Option<&TokenTree>, symbol: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}

fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), ..] if first.spacing() == Spacing::Joint)
        && is_punct(tokens.first(), ':')
        && is_punct(tokens.get(1), ':')
}

/// Reads `a::b` or `a::{b, c::d}` into `paths`, and gives the tokens after it.
fn read_path<'t>(
    tokens: &'t [TokenTree],
    mut path: Name,
    paths: &mut Vec<Name>,
) -> &'t [TokenTree] {
    match tokens {
        [TokenTree::Ident(name), rest @ ..] => {
            path.push(name.to_string());
            if starts_with_colons(rest) {
                return read_path(&rest[2..], path, paths);
            }
            paths.push(path);
            rest
        }
        [TokenTree::Group(group), rest @ ..] if group.delimiter() == Delimiter::Brace => {
            let inside = Vec::from_iter(group.stream());
            for part in inside.split(|token| is_punct(Some(token), ',')) {
                if !part.is_empty() {
                    read_path(part, path.clone(), paths);
                }
            }
            rest
        }
        rest => {
            paths.push(path);
            rest
        }
    }
}

impl File {
    fn read(&mut self, stream: TokenStream, module: &Name) {
        use TokenTree::{Group, Ident};
        let tokens = Vec::from_iter(stream);
        let (mut rest, mut is_public) = (&tokens[..], false);
        while let [first, after @ ..] = rest {
            let mut paths = Vec::new();
            rest = match rest {
                // `pub(in crate::x)` imports nothing.
                [Ident(word), Group(_), after @ ..] if word == "pub" => after,
                [Ident(word), Ident(name), Group(body), after @ ..] if word == "mod" => {
                    self.read(body.stream(), &[&module[..], &[name.to_string()]].concat());
                    after
                }
                [Ident(word), Ident(_), after @ ..] if word == "mod" => after,
                [Ident(word), after @ ..] if word == "use" && is_public => {
                    let after = read_path(after, Vec::new(), &mut paths);
                    let named = |path: Name| (path[path.len() - 1].clone(), path);
                    self.exports.extend(paths.drain(..).map(named));
                    after
                }
                [dot, Ident(_), after @ ..] if is_punct(Some(dot), '.') => after,
                [Ident(_), ..] => read_path(rest, Vec::new(), &mut paths),
                [Group(group), ..] => {
                    self.read(group.stream(), module);
                    after
                }
                _ => after,
            };
            is_public = is_word(Some(first), "pub");
            (self.paths).extend(paths.into_iter().map(|path| (module.clone(), path)));
        }
    }
}

impl Crate {
    fn of<'a>(sources: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let read = |(path, text): (&str, &str)| {
            let parts = path.trim_end_matches(".rs").split('/');
            let parts = parts.filter(|part| !["mod", "lib"].contains(part));
            let (module, mut file) = (parts.map(String::from).collect(), File::default());
            file.read(text.parse().unwrap(), &module);
            (module, file)
        };
        Self(sources.into_iter().map(read).collect())
    }

    fn on_disk() -> Self {
        let root = repository("src");
        let entries = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
        let source = |entry: walkdir::DirEntry| {
            let path = entry.path().strip_prefix(&root).ok()?.to_str()?.to_owned();
            let is_module = path.ends_with(".rs") && path != "main.rs";
            is_module.then(|| (path, std::fs::read_to_string(entry.path()).unwrap()))
        };
        let sources: Vec<_> = entries.filter_map(source).collect();
        Self::of(sources.iter().map(|(path, text)| (&**path, &**text)))
    }

    /// The file that defines what `path` names in `module`.
    fn resolve(&self, module: &Name, path: &[String]) -> Name {
        let mut at = module.clone();
        for (index, part) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(part)].concat();
            let export = self.0.get(&at).and_then(|file| file.exports.get(part));
            // A lone word is a variable, even if a module has the same name.
            let is_module = self.0.contains_key(&child) && path.len() > 1;
            match part.as_str() {
                "crate" if path.len() > 1 => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                _ if is_module => at = child,
                _ => {
                    let Some(export) = export else { break };
                    return self.resolve(&at, &[export, &path[index + 1..]].concat());
                }
            }
        }
        while !self.0.contains_key(&at) && at.pop().is_some() {}
        at
    }

    /// Each pair of a file and another that it uses. To pass on a child's item is not to use it.
    fn imports(&self, counts: impl Fn(&Name) -> bool) -> BTreeSet<(Name, Name)> {
        let mut imports = BTreeSet::new();
        for (name, file) in &self.0 {
            // Any other single word is of this file, and most words are.
            let may_lead_out = |path: &Name| {
                path.len() > 1 || path[0] == "super" || file.exports.contains_key(&path[0])
            };
            let paths =
                file.paths.iter().filter(|(module, path)| counts(module) && may_lead_out(path));
            let used = paths.map(|(module, path)| self.resolve(module, path));
            let passed_on = file.exports.values().map(|path| self.resolve(name, path));
            let others = used.chain(passed_on.filter(|other| !other.starts_with(name)));
            imports.extend(others.map(|other| (name.clone(), other)));
        }
        imports.retain(|(one, other)| one != other);
        imports
    }

    fn upward_imports(&self) -> Vec<String> {
        let layer = |name: &Name| match name.first() {
            None => 0,
            Some(top) => (LAYERS.iter().position(|row| row.contains(&top.as_str())))
                .map_or_else(|| panic!("{top} is in no layer"), |row| row + 1),
        };
        let imports = self.imports(|_| true).into_iter();
        imports
            .filter(|(one, other)| one.first() != other.first() && layer(other) <= layer(one))
            .filter(|(one, other)| {
                !(one[0] == SIDEWAYS.0 && other.starts_with(&[SIDEWAYS.1.into()]))
            })
            .map(|(one, other)| format!("{} -> {}", one.join("/"), other.join("/")))
            .collect()
    }

    /// The imports that lie on a circle between the entries of a folder. Its `mod.rs` is one entry,
    /// and each folder in it is one.
    fn circular_imports(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        // A test may use any of its neighbours.
        let is_product = |module: &Name| !module.iter().any(|it| it == "tests" || it == "testing");
        for (one, other) in self.imports(is_product) {
            let folder = one.iter().zip(&other).take_while(|(a, b)| a == b).count();
            let entry = |name: &Name| name[..name.len().min(folder + 1)].join("/");
            edges.insert((entry(&one), entry(&other), folder));
        }
        let closes_circle = |(start, next, folder): &&(String, String, usize)| {
            let (mut seen, mut open) = (BTreeSet::new(), vec![next]);
            while let Some(at) = open.pop() {
                let onward = edges.iter().filter(|edge| edge.0 == *at && edge.2 == *folder);
                open.extend(onward.map(|edge| &edge.1).filter(|to| seen.insert(*to)));
            }
            seen.contains(start)
        };
        let circular = edges.iter().filter(closes_circle);
        circular.map(|(one, other, _)| format!("{one} -> {other}")).collect()
    }
}

#[test]
fn imports_point_downward_and_form_no_circle() {
    let source = Crate::on_disk();
    let mut faults = source.upward_imports();
    faults.extend(source.circular_imports());
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn an_upward_import_is_seen_in_every_spelling() {
    for text in [
        "use crate::report::say;",
        "use crate::{error::Error, report::{self, say}};",
        "pub(crate) use crate::report::say;",
        "fn f() { g(vec![crate::report::say()]); }",
        "use super::report::*;",
        "mod inner { fn f(_: super::super::report::Line) {} }",
    ] {
        let source = Crate::of([("files.rs", text), ("report/mod.rs", ""), ("error.rs", "")]);
        assert_eq!(source.upward_imports(), ["files -> report"], "{text}");
    }
    let quoted = "// crate::report::say\nconst A: &str = \"use crate::report::say;\";";
    let source = Crate::of([("files.rs", quoted), ("report/mod.rs", "")]);
    assert_eq!(source.upward_imports(), [""; 0]);
}

#[test]
fn a_circle_is_seen_through_a_parent_that_passes_items_on() {
    let circles = |parent, a, b| {
        Crate::of([("x/mod.rs", parent), ("x/a.rs", a), ("x/b/deep.rs", b), ("x/b/mod.rs", "")])
            .circular_imports()
    };
    let parent = "mod a; mod b; pub use a::A; pub use b::deep::B; pub struct X;";
    assert_eq!(circles(parent, "use super::{B, X};", ""), [""; 0]);
    assert_eq!(
        circles(parent, "use super::B;", "fn f(_: crate::x::A) {}"),
        ["x/a -> x/b", "x/b -> x/a"]
    );
    assert_eq!(
        circles("mod a; pub use a::A; pub struct X(A);", "use super::X;", ""),
        ["x -> x/a", "x/a -> x"]
    );
}
