//! Adding tasks to VS Code's `tasks.json`. The user's text stays, with its comments and layout.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::error::{Error, Place, Result};
use crate::files::{self, IfExists};
use crate::units::Size;
use crate::workspace::Workspace;

const TASK: &str = include_str!("vscode_task.json");
const EMPTY: &str = "{\n  \"version\": \"2.0.0\",\n  \"tasks\": [\n  ]\n}\n";
/// Each command, and the group whose default task it becomes if that has none.
const COMMANDS: [(&str, &str); 2] = [("run", "build"), ("stress", "test")];

/// Gives the file, and whether it lacked a task.
pub fn add_vscode_tasks(workspace: &Workspace) -> Result<(PathBuf, bool)> {
    let path = workspace.path(".vscode/tasks.json");
    let is_present = path.symlink_metadata().is_ok();
    let bytes = if is_present { files::read(&path, Size::mib(4))? } else { Vec::new() };
    let text = String::from_utf8(bytes).map_err(|_| refusal(&path, "it is not UTF-8"))?;
    let Some(text) = with_tasks(if text.trim().is_empty() { EMPTY } else { &text }, &path)? else {
        return Ok((path, false));
    };
    let if_exists = if is_present { IfExists::Replace } else { IfExists::Refuse };
    files::write(&path, text.as_bytes(), if_exists).map(|()| (path, true))
}

fn refusal(path: &Path, cause: &str) -> Error {
    Error::input(format!("cannot add tasks to {}: {cause}", path.display()))
        .help("the file is unchanged; mend it or move it away, and try again")
}

/// `None` if `text` has all the tasks.
fn with_tasks(text: &str, path: &Path) -> Result<Option<String>> {
    let (json, list_start) = plain_json(text);
    let document: Value = serde_json::from_slice(&json).map_err(|error| {
        let place = Place { path: path.into(), line: error.line(), column: error.column().max(1) };
        refusal(path, "it is not valid JSON").at(place)
    })?;
    let object = document.as_object().ok_or_else(|| refusal(path, "it is no JSON object"))?;
    let present = match (object.get("tasks"), list_start) {
        (Some(Value::Array(tasks)), Some(_)) => &tasks[..],
        (None, _) => &[],
        _ => return Err(refusal(path, "its `tasks` is no list")),
    };
    let mut tasks = Vec::new();
    for (command, kind) in COMMANDS {
        if present.iter().all(|task| task["label"] != format!("judge {command}")) {
            let is_default =
                |it: &Value| it["group"]["kind"] == kind && it["group"]["isDefault"] == true;
            let is_free = !present.iter().any(is_default);
            let group = format!("{{ \"kind\": \"{kind}\", \"isDefault\": {is_free} }}");
            let task = TASK.replace("{{command}}", command).replace("{{group}}", &group);
            tasks.push(format!("\n{}", task.trim_end()).replace('\n', "\n    "));
        }
    }
    if tasks.is_empty() {
        return Ok(None);
    }
    // At the start of a list or an object, no comma of the user's is in the way.
    let comma = |is_last| if is_last { "" } else { "," };
    let (at, added) = match list_start {
        Some(at) => (at, tasks.join(",") + comma(present.is_empty())),
        None => (
            memchr::memchr(b'{', &json).map_or(0, |at| at + 1),
            format!("\n  \"tasks\": [{}\n  ]{}", tasks.join(","), comma(object.is_empty())),
        ),
    };
    let added = if text.contains("\r\n") { added.replace('\n', "\r\n") } else { added };
    Ok(Some([&text[..at], &added, &text[at..]].concat()))
}

/// `text` with spaces in place of what only VS Code allows: a BOM, comments and trailing commas.
/// Also gives the offset just inside the list `tasks`.
fn plain_json(text: &str) -> (Vec<u8>, Option<usize>) {
    let mut json = text.as_bytes().to_vec();
    let (mut at, mut depth, mut list_start) = (0, 0, None);
    let (mut last_string, mut last_sign) = ("", 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let through = |end: &str| rest[2..].find(end).map_or(rest.len(), |it| it + 2 + end.len());
        let (length, is_blank) = match first {
            '/' if rest.starts_with("//") => (through("\n"), true),
            '/' if rest.starts_with("/*") => (through("*/"), true),
            '"' => (string_length(rest), false),
            _ => (first.len_utf8(), first.is_whitespace() || first == '\u{feff}'),
        };
        match first {
            '"' => last_string = &rest[..length],
            '[' | '{' => {
                if (first, depth, last_string) == ('[', 1, "\"tasks\"") {
                    list_start = Some(at + 1);
                }
                depth += 1;
            }
            ']' | '}' => {
                depth -= 1;
                if json[last_sign] == b',' {
                    json[last_sign] = b' ';
                }
            }
            _ => {}
        }
        match is_blank {
            true => json[at..at + length]
                .iter_mut()
                .filter(|it| **it != b'\n')
                .for_each(|it| *it = b' '),
            false => last_sign = at,
        }
        at += length;
    }
    (json, list_start)
}

/// The length of the string that `text` starts with, with its quotes.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    let end = text.bytes().skip(1).position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    end.map_or(text.len(), |at| at + 2)
}
