//! Finding each error, and the user's line for it, in what a compiler printed.

use std::path::Path;

use crate::judging::SourceLine;

/// An error without a line of the user's, such as a linker's, has no place.
pub struct CompilerError {
    pub place: Option<SourceLine>,
    pub message: String,
}

/// `messages` must point at the user's files already.
pub fn find(messages: &str) -> Vec<CompilerError> {
    let lines = Vec::from_iter(messages.lines());
    let read = |at| of_rustc(&lines[at..]).or_else(|| of_gcc(&lines, at));
    let errors = Vec::from_iter((0..lines.len()).filter_map(read));
    if !errors.is_empty() {
        return errors;
    }
    // Go, like many other compilers, gives no severity.
    let bare = lines.iter().filter_map(|line| {
        let (place, message) = split_place(line)?;
        Some(CompilerError { place: Some(own(place)?), message: message.into() })
    });
    of_python(&lines).map_or_else(|| bare.collect(), |error| vec![error])
}

/// `place`, if an editor can open it and it is not in a system header or a downloaded crate.
pub fn own(place: SourceLine) -> Option<SourceLine> {
    let is_system = ["/usr/", "/opt/", "/Library/", "/Applications/"]
        .iter()
        .any(|root| place.file.starts_with(root) && place.file.contains("/include"));
    let is_foreign = ["/include/c++/", "/registry/src/", "/rustlib/", ".judge/"]
        .iter()
        .any(|folder| place.file.contains(folder));
    (!is_system && !is_foreign && Path::new(&place.file).is_file()).then_some(place)
}

/// Splits `file:line:column: text`. The file's name may hold `: ` too.
pub fn split_place(line: &str) -> Option<(SourceLine, &str)> {
    let split = |(at, _)| Some((SourceLine::parse(&line[..at])?, line[at + 2..].trim_start()));
    line.match_indices(": ").find_map(split)
}

/// `error[E0308]: text`, and below it the places and the quoted code.
fn of_rustc(lines: &[&str]) -> Option<CompilerError> {
    let (code, text) = lines[0].strip_prefix("error")?.split_once(": ")?;
    if !(code.is_empty() || code.starts_with('[')) || text.starts_with("aborting due to") {
        return None;
    }
    let body = lines[1..].iter().take_while(|line| !line.is_empty()).map(|line| line.trim());
    let places = body.clone().filter_map(|it| it.strip_prefix("--> ").or(it.strip_prefix("::: ")));
    // The label beside the carets says what was expected.
    let mut marks = body.filter_map(|line| line.strip_prefix('|')?.split_once('^'));
    let label = marks.next().map(|it| it.1.trim_start_matches(['^', '-', '_', ' ']));
    Some(CompilerError {
        place: places.filter_map(SourceLine::parse).find_map(own),
        message: match label {
            None | Some("") => text.into(),
            Some(label) => format!("{text}: {label}"),
        },
    })
}

/// `file:line:column: error: text`, as GCC, clang, javac and kotlinc write it.
fn of_gcc(lines: &[&str], at: usize) -> Option<CompilerError> {
    if let Some(start) = lines[at].find("undefined reference to") {
        return Some(CompilerError { place: None, message: lines[at][start..].into() });
    }
    let (mut place, rest) = split_place(lines[at])?;
    let mut message = rest.trim_start_matches("fatal ").strip_prefix("error: ")?.to_owned();
    // javac quotes the line, puts a caret under the column, and then names the symbol.
    if let (0, Some(caret)) = (place.column, lines.get(at + 2).filter(|it| it.trim() == "^")) {
        place.column = caret.len();
        let symbol = lines.get(at + 3).and_then(|it| it.trim().strip_prefix("symbol:"));
        message.extend(symbol.map(|symbol| format!(": {}", symbol.trim())));
    }
    // For an error in a library's template, GCC names the user's line above, and clang below.
    let caller = |line: &&str, sign| own(split_place(line).filter(|it| it.1.contains(sign))?.0);
    let above = || lines[..at].iter().rev().find_map(|it| caller(it, "required from"));
    let below = || lines[at..].iter().find_map(|it| caller(it, "requested here"));
    Some(CompilerError { place: own(place).or_else(above).or_else(below), message })
}

/// `File "a.py", line 3` above `SyntaxError: text`, or `Sorry: TabError: text (a.py, line 3)`.
fn of_python(lines: &[&str]) -> Option<CompilerError> {
    let last = lines.iter().rfind(|line| line.contains("Error: "))?;
    let (message, (file, line)) = match last.strip_prefix("Sorry: ") {
        Some(rest) => {
            let (message, place) = rest.strip_suffix(')')?.split_once(" (")?;
            (message, place.rsplit_once(", line ")?)
        }
        None => {
            let place = lines.iter().find_map(|line| line.trim().strip_prefix("File \""))?;
            (*last, place.rsplit_once("\", line ")?)
        }
    };
    let place = SourceLine::parse(&format!("{file}:{line}")).and_then(own);
    Some(CompilerError { place, message: message.into() })
}
