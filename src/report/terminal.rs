//! The two streams: results on stdout; progress, warnings and errors on stderr.

use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use indicatif::{ProgressBar, ProgressStyle};

use super::style::{BAD, BOLD, DIM, HINT, WARY, paint, safe};
use crate::compile::BuildEvent;
use crate::error::{Error, Fault, IoContext, Place, Result};
use crate::text;
use crate::workspace::Content;

const QUOTED_COLUMNS: usize = 100;

static PROGRESS: Mutex<Option<ProgressBar>> = Mutex::new(None);
static STDOUT_FAILURE: OnceLock<io::Error> = OnceLock::new();

fn progress() -> MutexGuard<'static, Option<ProgressBar>> {
    PROGRESS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Prints above the progress line, if there is one.
fn above_progress(print: impl FnOnce()) {
    match &*progress() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Writes bytes as they are. A reader that has gone, as `head` does, is no error.
pub fn write_stdout(bytes: &[u8]) {
    above_progress(|| {
        let mut stdout = io::stdout().lock();
        if let Err(error) = stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            STDOUT_FAILURE.get_or_init(|| error);
        }
    });
}

pub fn has_stdout_failed() -> bool {
    STDOUT_FAILURE.get().is_some()
}

/// Fails if results were lost, to a full disk for instance.
pub fn check_stdout() -> Result<()> {
    match STDOUT_FAILURE.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        Some(error) => Err(Error::system(format!("cannot write to stdout: {error}"))),
        None => Ok(()),
    }
}

fn rendered(painted: &str, choice: ColorChoice) -> String {
    match choice {
        ColorChoice::Never => format!("{}\n", anstream::adapter::strip_str(painted)),
        _ => format!("{painted}\n"),
    }
}

/// Prints a result. Whatever is not `judge`'s own text must have gone through `paint` or `safe`.
pub fn say(painted: impl AsRef<str>) {
    static CHOICE: OnceLock<ColorChoice> = OnceLock::new();
    let choice = CHOICE.get_or_init(|| AutoStream::choice(&io::stdout()));
    write_stdout(rendered(painted.as_ref(), *choice).as_bytes());
}

/// Like [`say`], on stderr.
pub fn tell(painted: impl AsRef<str>) {
    let text = rendered(painted.as_ref(), AutoStream::choice(&io::stderr()));
    // There is nowhere left to report a failure here.
    above_progress(|| drop(io::stderr().write_all(text.as_bytes())));
}

/// Like [`tell`], but the cursor stays on the line, for the user to type there.
pub fn prompt(painted: impl AsRef<str>) {
    let text = rendered(painted.as_ref(), AutoStream::choice(&io::stderr()));
    let _ = io::stderr().write_all(text.trim_end_matches('\n').as_bytes());
}

/// All of a program's output: byte for byte into a file or a pipe, and harmless on a terminal.
pub fn show_output(output: &Content) -> Result<()> {
    const PIECE: u64 = 64 << 10;
    let is_terminal = io::stdout().is_terminal();
    let (mut reader, mut piece) = (output.open()?, Vec::new());
    let mut is_line_open = false;
    loop {
        piece.clear();
        let mut window = io::Read::take(&mut reader, PIECE);
        let read = match is_terminal {
            true => window.read_until(b'\n', &mut piece),
            false => io::Read::read_to_end(&mut window, &mut piece),
        };
        if read.cannot("read", output.path())? == 0 {
            break;
        }
        is_line_open = !piece.ends_with(b"\n");
        match is_terminal {
            true => write_stdout(safe(&String::from_utf8_lossy(&piece)).as_bytes()),
            false => write_stdout(&piece),
        }
    }
    if is_terminal && is_line_open {
        write_stdout(b"\n");
    }
    Ok(())
}

fn labelled(style: Style, label: &str, message: &str) -> String {
    format!("{} {}", paint(style, format_args!("{label}:")), safe(message))
}

pub fn warning(message: impl AsRef<str>) {
    tell(labelled(WARY, "warning", message.as_ref()));
}

pub fn note(message: impl AsRef<str>) {
    tell(labelled(HINT, "note", message.as_ref()));
}

/// For a command that is about to read stdin.
pub fn hint_if_typing(hint: &str) {
    if io::stdin().is_terminal() {
        tell(paint(DIM, hint));
    }
}

pub fn error(error: &Error) {
    end_progress();
    if error.fault == Fault::Interrupted {
        return tell(paint(DIM, "interrupted"));
    }
    let mut lines = vec![labelled(BAD, "error", &error.to_string())];
    lines.extend(error.place.as_ref().and_then(quote));
    lines.extend(error.help.as_ref().map(|help| labelled(HINT, " help", help)));
    tell(lines.join("\n"));
}

/// The line at `place`, with a caret under its column.
fn quote(place: &Place) -> Option<String> {
    let bytes = crate::files::read(&place.path, crate::units::Size::mib(4)).ok()?;
    let text = text::decode(&bytes, None)?;
    let line = text.lines().nth(place.line.checked_sub(1)?)?;
    let skipped = place.column.saturating_sub(QUOTED_COLUMNS * 3 / 4);
    let shown = |count| {
        text::visible(line.chars().skip(skipped).take(count).collect::<String>().as_bytes())
    };
    let before = shown(place.column.saturating_sub(skipped + 1));
    let caret = " ".repeat(unicode_width::UnicodeWidthStr::width(before.as_str()));
    let gutter = |label: &str| paint(DIM, format_args!("{label:>5} |"));
    let (number, blank) = (gutter(&place.line.to_string()), gutter(""));
    Some(format!("{number} {}\n{blank} {caret}{}", shown(QUOTED_COLUMNS), paint(BOLD, "^")))
}

fn begin_progress(make: impl FnOnce() -> ProgressBar, template: &str, message: &str) {
    end_progress();
    if io::stderr().is_terminal() {
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = make().with_style(style.progress_chars("=> ")).with_message(safe(message));
        bar.enable_steady_tick(Duration::from_millis(100));
        *progress() = Some(bar);
    }
}

/// On a terminal, a line that says what is going on, until the next one or [`end_progress`].
pub fn begin_activity(message: &str) {
    if let Some(spinner) = progress().as_ref().filter(|bar| bar.length().is_none()) {
        return spinner.set_message(safe(message));
    }
    begin_progress(ProgressBar::new_spinner, "    {spinner}  {wide_msg}{prefix}", message);
}

/// Painted lines that stay under the activity's line, until others take their place or it ends.
pub fn show_below_activity(lines: &[String]) {
    if let Some(spinner) = progress().as_ref() {
        let text = rendered(&lines.join("\n"), AutoStream::choice(&io::stderr()));
        spinner.set_prefix(format!("\n{text}").trim_end().to_owned());
    }
}

/// On a terminal, a bar of `total` steps.
pub fn begin_steps(total: usize, message: &str) {
    let template = "       [{bar:30}] {pos}/{len} {wide_msg}";
    begin_progress(|| ProgressBar::new(total as u64), template, message);
}

pub fn step() {
    progress().iter().for_each(|bar| bar.inc(1));
}

pub fn end_progress() {
    progress().take().iter().for_each(ProgressBar::finish_and_clear);
}

pub fn build_progress(event: BuildEvent) {
    match event {
        BuildEvent::Compiling(path) => begin_activity(&format!("building {}", path.display())),
        BuildEvent::Compiled => end_progress(),
        BuildEvent::Uses(_) => {}
        BuildEvent::Warning(message) => warning(message),
    }
}

/// Whether results and messages both go to a terminal that can be redrawn.
pub fn is_screen() -> bool {
    io::stdout().is_terminal()
        && io::stderr().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// False if there is no screen to clear.
pub fn clear_screen() -> bool {
    end_progress();
    is_screen() && send_control("\x1b[H\x1b[2J")
}

/// How many of `lines` fit into the terminal, with `spare` rows left. All do where there is none.
pub fn fitting<'a>(lines: impl Iterator<Item = &'a str>, spare: usize) -> usize {
    let Some((width, height)) = terminal_size::terminal_size_of(io::stdout()) else {
        return lines.count();
    };
    let mut rows = spare;
    let fits = |line: &&str| {
        rows += unicode_width::UnicodeWidthStr::width(*line).div_ceil(width.0.into()).max(1);
        rows <= height.0.into()
    };
    lines.take_while(fits).count()
}

/// Writes a control sequence to the stream that is a terminal. False if neither is.
pub fn send_control(sequence: &str) -> bool {
    if io::stderr().is_terminal() {
        return io::stderr().write_all(sequence.as_bytes()).is_ok();
    }
    let is_terminal = io::stdout().is_terminal();
    if is_terminal {
        write_stdout(sequence.as_bytes());
    }
    is_terminal
}
