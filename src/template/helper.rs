//! Starting a program that a spec names.

use std::path::PathBuf;

use super::code::{Fragments, filled};
use super::jury::JuryWriter;
use super::language::{family_of, template_extension, writer};
use super::python;
use super::rust::Rust;
use super::solution::Template;
use super::steps::Plan;
use crate::error::{Error, Result};
use crate::files::IfExists;
use crate::format::Format;
use crate::judging::has_questions;
use crate::workspace::{CaseStore, Family, Problem, Protocol, SpecEditor, Workspace};

/// Each role is also the key that names it, and the stem of its file.
pub const HELPER_ROLES: [&str; 5] =
    ["reference", "generator", "checker", "interactor", "validator"];

/// The role, then its template in Python and in Rust.
const TEMPLATES: [(&str, &str, &str); 4] = [
    ("generator", include_str!("text/generator.py.txt"), include_str!("text/generator.rs.txt")),
    ("checker", include_str!("text/checker.py.txt"), include_str!("text/checker.rs.txt")),
    ("interactor", include_str!("text/interactor.py.txt"), include_str!("text/interactor.rs.txt")),
    ("validator", include_str!("text/validator.py.txt"), include_str!("text/validator.rs.txt")),
];

/// Writes the helper and names it in the spec, and gives its path.
pub fn start_helper(
    workspace: &Workspace,
    id: &str,
    role: &str,
    language: Option<&str>,
) -> Result<PathBuf> {
    let mut transaction = workspace.transaction()?;
    let problem = workspace.problem(id)?;
    problem.input.as_ref().map(Format::new).transpose()?;
    let mut spec = SpecEditor::open(&problem.spec_path)?;
    if spec.document().contains_key(role) {
        let message = format!("{} names a {role} already", problem.spec_path.display());
        return Err(
            Error::input(message).help(format!("remove `{role}` from it, to start another"))
        );
    }
    if problem.protocol == Protocol::AtCoder && ["checker", "interactor"].contains(&role) {
        return Err(Error::input(format!(
            "there is no starting {role} for protocol = \"atcoder\""
        ))
        .help("name the program that comes with the contest's tools"));
    }
    let solution = workspace.find_solution(id);
    let own = solution.as_ref().and_then(|path| path.extension()?.to_str());
    let own = own.filter(|extension| writer(workspace, extension).is_some());
    let mut extension = template_extension(workspace, language.or(own), None)?;
    let (solution, family) = (Template::of_problem(&problem), family_of(workspace, &extension));
    let plan = solution.plan.clone().filter(|_| workspace.config.reading_code);
    let text = match TEMPLATES.iter().find(|template| template.0 == role) {
        None => solution.text(workspace, id, &extension)?,
        Some((_, _, rust)) if family == Some(Family::Rust) => {
            jury_program(rust, Family::Rust, role, &problem, plan)
        }
        Some((_, python, _)) if family == Some(Family::Python) || language.is_none() => {
            extension = if language.is_none() { "py".into() } else { extension };
            jury_program(python, Family::Python, role, &problem, plan)
        }
        Some(_) => {
            return Err(Error::input(format!(
                "there is no starting {role} for .{extension} files"
            ))
            .help("use `--language python` or `--language rust`"));
        }
    };
    let name = format!("{role}.{extension}");
    let path = problem.folder.join(&name);
    if path.symlink_metadata().is_ok() {
        return Err(Error::input(format!("{} already exists", path.display()))
            .help(format!("to use it, write `{role} = \"{name}\"` in the spec")));
    }
    transaction.write(&path, &text[..], IfExists::Refuse)?;
    workspace.remember_template(&text);
    spec.set(role, name)?;
    spec.save(&mut transaction)?;
    transaction.commit().map(|()| path)
}

/// A statement's dialogue is no input for an interactor. Moves such cases out of the problem's
/// cases, and gives the folder that now holds them.
pub fn set_dialogues_aside(workspace: &Workspace, problem: &Problem) -> Result<Option<PathBuf>> {
    let mut dialogues = Vec::new();
    for case in problem.cases()?.all {
        let is_sample = case.name.starts_with("sample") && case.answer.content().is_some();
        if is_sample || has_questions(&case)? {
            dialogues.push(case);
        }
    }
    if dialogues.is_empty() {
        return Ok(None);
    }
    CaseStore::set_aside(workspace, problem, &dialogues, "dialogues").map(Some)
}

fn jury_program(
    template: &str,
    family: Family,
    role: &str,
    problem: &Problem,
    plan: Option<Plan>,
) -> Vec<u8> {
    let writer = JuryWriter { is_rust: family == Family::Rust };
    let pick = |rust, python| writer.pick([rust, python]);
    let own = match role {
        "checker" => writer.checker(problem, plan),
        "interactor" => writer.interactor(plan),
        _ => {
            let plan = plan.unwrap_or_else(Plan::nothing);
            let Fragments { input, reader } = match writer.is_rust {
                true => Rust::PLAIN.fragments(&plan, None),
                false => python::fragments(&plan, None),
            };
            vec![("input", input), ("reader", reader)]
        }
    };
    let by_protocol = match problem.protocol {
        Protocol::Testlib | Protocol::AtCoder => [
            ("call", "checker INPUT OUTPUT ANSWER"),
            ("right", "0"),
            ("wrong", "1"),
            ("answer", "3"),
            (
                "output",
                pick("std::fs::read_to_string(&args[2])", "open(sys.argv[2], errors=\"replace\")"),
            ),
            ("messages", pick("eprintln!(\"{reason}\")", "sys.stderr")),
        ],
        Protocol::Icpc => [
            ("call", "checker INPUT ANSWER FEEDBACK/ < OUTPUT"),
            ("right", "42"),
            ("wrong", "43"),
            ("answer", "2"),
            (
                "output",
                pick("std::io::read_to_string(std::io::stdin())", "open(0, errors=\"replace\")"),
            ),
            (
                "messages",
                pick(
                    "std::fs::write(format!(\"{}/judgemessage.txt\", args[3]), reason).unwrap()",
                    "open(f\"{sys.argv[3]}/judgemessage.txt\", \"w\")",
                ),
            ),
        ],
    };
    let own = Vec::from_iter(own.iter().map(|(name, value)| (*name, &**value)));
    filled(template, &[&own[..], &by_protocol].concat()).into_bytes()
}
