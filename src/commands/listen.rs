use std::sync::mpsc;
use std::thread;

use super::Context;
use crate::error::{Error, Result};
use crate::intake::{
    self, Choices, Contents, DEFAULT_PORT, Draft, LARGEST_BODY, ListenEvent, Listener, Reply,
    SaveOptions, Saved, SentPage, statement,
};
use crate::report::intake::listen::{self, ListenReport};
use crate::report::{self, terminal};
use crate::template;
use crate::verdict::Status;
use crate::workspace::scaffold;

/// Receive problems from the browser: from judge's extension, or Competitive Companion
#[derive(clap::Args)]
#[command(after_help = format!("\
`judge extension DIR` writes the extension. `judge` listens on loopback only, and refuses requests from web pages and bodies over {LARGEST_BODY}.

Examples:
  judge listen
  judge listen --fetch
  judge listen --port 10045 --language cpp"))]
pub struct Arguments {
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,

    /// Download the page of each problem from Competitive Companion, for its constraints
    #[arg(long)]
    fetch: bool,

    /// The solutions' language, by name or extension [default: `language` in judge.toml, or Rust]
    #[arg(long, visible_alias = "lang", value_name = "NAME")]
    language: Option<String>,
}

pub fn execute(arguments: Arguments, context: &Context) -> Result<Status> {
    let language = arguments.language.as_deref();
    template::template_extension(&context.workspace()?, language, None)?;
    let listener = Listener::bind(arguments.port)?;
    let cancel = context.cancel();
    listen::listening(listener.port());
    serve(listener, language, arguments.fetch, context, &|| cancel.is_set());
    Err(Error::interrupted())
}

/// Saves and reports each problem that arrives, until `stop` says so.
pub fn serve(
    listener: Listener,
    language: Option<&str>,
    fetch: bool,
    context: &Context,
    stop: &dyn Fn() -> bool,
) {
    let mut view = ListenReport::new(fetch);
    let refresh_editor = || {
        report::intake::editor(context.workspace().and_then(|it| scaffold::refresh_editor(&it)));
    };
    // Downloads have a thread of their own, so that a slow site delays no problem.
    let (sender, to_fetch) = mpsc::channel::<(String, Draft)>();
    let downloads = context.cancel().child();
    thread::scope(|scope| {
        scope.spawn(|| {
            for (id, sent) in to_fetch {
                let fill = |it| intake::fill_from_site(&id, &sent, language, &it, &downloads);
                match context.workspace().and_then(fill) {
                    _ if downloads.is_set() => break,
                    Ok((gained, draft)) => report::intake::problem::supplemented(&gained, &draft),
                    Err(error) => listen::not_fetched(&id, &sent, &error),
                }
            }
        });
        // Sending below fails only if the other side has ended.
        listener.serve(stop, &mut |event| match event {
            ListenEvent::Refused(refusal) => listen::refused(&refusal),
            ListenEvent::Page(page, replies) => {
                let reply = take_page(&page, language, context);
                if !reply.ids.is_empty() {
                    refresh_editor();
                }
                let _ = replies.send(reply);
            }
            ListenEvent::Received(mut delivery) => {
                match save_delivered(&mut delivery.draft, language, context) {
                    Ok(saved) => {
                        // First, since the report is the cue to open the solution.
                        refresh_editor();
                        view.received(&delivery, &saved);
                        if fetch {
                            let _ = sender.send((saved.id().to_owned(), delivery.draft));
                        }
                    }
                    Err(error) => terminal::error(&error),
                }
            }
        });
        downloads.cancel();
        drop(sender);
    });
}

/// A problem that cannot be saved does not keep out the others of its page.
fn take_page(page: &SentPage, language: Option<&str>, context: &Context) -> Reply {
    let (mut reply, mut errors) = (Reply::default(), Vec::new());
    match context.workspace().and_then(|workspace| Ok((workspace, page.contents()?))) {
        Ok((_, Contents::Contest(wanted))) => reply.wanted = wanted,
        Ok((workspace, Contents::Problems(drafts))) => {
            let is_one_of_many = page.asked || drafts.len() > 1;
            let choices = Choices { language, ..Choices::default() };
            for mut draft in drafts {
                match intake::take(&mut draft, &workspace, choices, &|| false) {
                    Ok(taken) => {
                        listen::taken(&taken, &draft, is_one_of_many);
                        reply.ids.push(taken.id().to_owned());
                    }
                    Err(error) => errors.push(error),
                }
            }
        }
        Err(error) => errors.push(error),
    }
    reply.errors = errors.iter().map(listen::not_taken).collect();
    reply
}

/// Saves what Competitive Companion sent.
fn save_delivered(draft: &mut Draft, language: Option<&str>, context: &Context) -> Result<Saved> {
    statement::infer_from_samples(draft);
    let workspace = context.workspace()?;
    let extension =
        template::template_extension(&workspace, language, draft.spec.judge.as_deref())?;
    // A problem is not sent twice, so one that has arrived is saved even after Ctrl-C.
    let options = SaveOptions { id: None, solution: Some(&extension), stop: &|| false };
    intake::save(draft, &workspace, options)
}
