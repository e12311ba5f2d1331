use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::Context;
use crate::clipboard::{self, Flavour};
use crate::error::{Error, IoContext, Result};
use crate::intake::page::{self, LARGEST_PAGE, Page};
use crate::intake::{self, Choices, Draft, Item, Note, Taken, site, statement};
use crate::report::Commands;
use crate::report::intake::{self as report, prompt};
use crate::template;
use crate::url::Url;
use crate::verdict::Status;
use crate::workspace::{Problem, Workspace, check_id, scaffold};

/// Start a problem: a spec, and a solution that reads the input
#[derive(clap::Args)]
#[command(after_help = format!("\
A statement may be HTML, Markdown or plain text, of up to {LARGEST_PAGE}. If the problem exists, the \
statement only fills in what is missing. To use your own template, save it as template.rs, \
template.cpp and so on, beside judge.toml.

Examples:
  judge new https://codeforces.com/contest/1900/problem/A
  judge new cf1900a --paste --judge codeforces
  judge new zoj2290 --from statement.html
  judge new zoj2290 --helper reference --language python"))]
pub struct Arguments {
    /// The problem's ID, or the URL of its page [default: from the statement's URL or title]
    #[arg(value_name = "ID", required_unless_present_any = ["from", "paste"])]
    id: Option<String>,

    /// Take the limits, samples and input format from a statement (- is stdin)
    #[arg(long, value_name = "FILE|URL")]
    from: Option<PathBuf>,

    /// Take the statement from the clipboard
    #[arg(long, conflicts_with = "from")]
    paste: bool,

    /// The judge's profile, such as codeforces or atcoder
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// The solution's language, by name or extension [default: `language` in judge.toml, or Rust]
    #[arg(long, visible_alias = "lang", value_name = "NAME")]
    language: Option<String>,

    /// Write only a starting solution, for a problem that exists
    #[arg(long, conflicts_with_all = ["from", "judge", "paste"])]
    solution_only: bool,

    /// Write a starting program for this role, and name it in the problem's spec
    #[arg(long, value_name = "ROLE", value_parser = template::HELPER_ROLES)]
    #[arg(conflicts_with_all = ["from", "judge", "paste", "solution_only"])]
    helper: Option<String>,
}

pub fn execute(mut arguments: Arguments, context: &Context) -> Result<Status> {
    let workspace = context.workspace()?;
    let language = arguments.language.as_deref();
    let id = arguments.id.clone().unwrap_or_default();
    if let Some(role) = &arguments.helper {
        let problem = workspace.target(&id)?.problem;
        start_helper(&workspace, &problem, (role, language), &context.commands())?;
    } else if arguments.solution_only {
        let problem = workspace.problem(&id)?;
        let extension =
            template::template_extension(&workspace, language, problem.judge.as_deref())?;
        let solution = intake::save_solution(&problem, &workspace, &extension)?;
        report::problem::solution_started(&problem.id, &solution);
        report::editor(scaffold::refresh_editor(&workspace));
    } else {
        if arguments.from.is_none() && !arguments.paste && Url::parse(&id).is_some() {
            arguments.from = arguments.id.take().map(PathBuf::from);
        }
        create(&arguments, &workspace, context)?;
    }
    Ok(Status::Holds)
}

pub(super) fn start_helper(
    workspace: &Workspace,
    problem: &Problem,
    (role, language): (&str, Option<&str>),
    commands: &Commands,
) -> Result<()> {
    let path = template::start_helper(workspace, &problem.id, role, language)?;
    report::problem::helper_started(&problem.id, role, &path);
    if role == "interactor"
        && let Some(folder) = template::set_dialogues_aside(workspace, problem)?
    {
        report::problem::dialogues_set_aside(&problem.id, &folder, commands);
    }
    Ok(())
}

fn create(arguments: &Arguments, workspace: &Workspace, context: &Context) -> Result<()> {
    let language = arguments.language.as_deref();
    // Whatever can be refused is refused before a statement is pasted.
    template::template_extension(workspace, language, None)?;
    let has_source = arguments.from.is_some() || arguments.paste;
    if let Some(id) = &arguments.id {
        check_new_id(id, has_source, workspace)?;
    }
    let profile = (arguments.judge.as_deref()).map(|name| workspace.config.profile(name));
    let profile = profile.transpose()?.and_then(|profile| profile.name);

    let mut drafts = match &arguments.from {
        Some(source) => statement::drafts(&read_page(source, context)?)?,
        None if arguments.paste => pasted()?,
        None => vec![Draft::default()],
    };
    let ids = (arguments.id.as_deref()).map_or(Vec::new(), |id| site::ids_in_contest(id, &drafts));
    let cancel = context.cancel();
    let mut first = None;
    for (index, draft) in drafts.iter_mut().enumerate() {
        cancel.check()?;
        let id = ids.get(index).map(String::as_str);
        let choices = Choices { id, judge: profile.as_deref(), language };
        let taken = intake::take(draft, workspace, choices, &|| cancel.is_set())?;
        match &taken {
            Taken::Filled(gained) => report::problem::supplemented(gained, draft),
            Taken::Saved(saved) => {
                let mut notes = draft.summary();
                // A title matters only where it gives the ID.
                notes.retain(|it| {
                    has_source && (id.is_none() || *it != Note::NotFound(Item::Title))
                });
                report::problem::saved(saved, draft, &notes, None);
            }
        }
        first.get_or_insert(taken.id().to_owned());
    }
    report::editor(scaffold::refresh_editor(workspace));
    if let Some(id) = first {
        let problem = workspace.problem(&id)?;
        // An ID is too weak a sign to choose a profile, which also changes how outputs are compared.
        if let (None, Some(profile)) = (&problem.profile.name, site::profile_of_id(&id)) {
            report::problem::lacks_profile(&id, profile);
        }
        let has_cases = !drafts[0].cases.is_empty() || !problem.cases()?.all.is_empty();
        report::problem::next_step_for(&id, has_cases, true, &context.commands());
    }
    Ok(())
}

fn check_new_id(id: &str, has_source: bool, workspace: &Workspace) -> Result<()> {
    check_id(id)?;
    if has_source && workspace.spec_path(id).is_file() {
        return workspace.problem(id).map(drop);
    }
    let free = intake::choose_id(&Draft::default(), workspace, Some(id));
    let is_listed = workspace.ids().is_ok_and(|ids| ids.iter().any(|it| it == id));
    if let Err(error) = free {
        return Err(match is_listed && workspace.find_solution(id).is_none() {
            true => error.help(format!("`judge new {id} --solution-only` starts its solution")),
            false => error,
        });
    }
    let words = match id.rsplit_once('.') {
        Some((stem, "toml")) => stem.to_owned(),
        Some((_, "html" | "htm" | "md" | "txt")) if !has_source && Path::new(id).is_file() => {
            return Err(Error::input(format!("`{id}` is a file's name, not an ID"))
                .help(format!("to read the statement in it: `judge new --from {id}`")));
        }
        // `1900.C` is problem C of a contest.
        Some((_, letter)) if letter.len() == 1 => return Ok(()),
        Some((stem, extension)) if workspace.config.language_of(Path::new(id)).is_some() => {
            format!("{stem} --language {extension}")
        }
        _ => return Ok(()),
    };
    Err(Error::input(format!("`{id}` is a file's name, not an ID"))
        .help(format!("leave out the extension: `judge new {words}`")))
}

fn read_page(source: &Path, context: &Context) -> Result<Page> {
    if let Some(url) = source.to_str().and_then(Url::parse) {
        let cancel = context.cancel();
        report::problem::downloading(&url.to_string());
        return page::download(&site::with_statements(&url).unwrap_or(url), cancel);
    }
    match source.to_str() {
        Some("-") if prompt::is_possible() => typed(),
        Some("-") => Page::read(io::stdin().lock(), "the statement"),
        _ => Page::read(File::open(source).cannot("read", source)?, &source.display().to_string()),
    }
}

fn typed() -> Result<Page> {
    let hint = "paste it, then press Ctrl-D on an empty line";
    Page::read(&prompt::ask("Statement", hint, "--from")?[..], "the statement")
}

/// The clipboard's HTML keeps the exponents, so its text is the second choice.
fn pasted() -> Result<Vec<Draft>> {
    let read = |flavour| {
        let bytes = clipboard::read(flavour)?;
        Some(Page::read(&bytes[..], "the clipboard").and_then(|page| statement::drafts(&page)))
    };
    let has_samples = |drafts: &[Draft]| drafts.iter().any(|draft| !draft.cases.is_empty());
    match read(Flavour::Html) {
        Some(Ok(drafts)) if has_samples(&drafts) => Ok(drafts),
        from_html => match read(Flavour::Text).or(from_html) {
            Some(drafts) => drafts,
            None if prompt::is_possible() => statement::drafts(&typed()?),
            None => Err(Error::input(
                "cannot paste: the clipboard is empty, or no clipboard tool works",
            )
            .help("copy the statement, and install wl-clipboard or xclip; or use `--from FILE`")),
        },
    }
}
