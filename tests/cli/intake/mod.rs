//! Bringing in problems and cases, and keeping up with edits.

mod add;
mod editor;
mod extension;
mod import;
mod jury;
mod listen;
mod new;
mod package;
mod statements;
mod templates;
mod vscode;
mod watch;
mod writing;

use crate::support::Project;

/// Prints twice the number that it reads. C, because it compiles in a few milliseconds.
const DOUBLE: &str = r#"int scanf(const char *, ...), printf(const char *, ...);
int main(void) { int n; scanf("%d", &n); printf("%d\n", 2 * n); }
"#;

/// [`DOUBLE`], with another expression of `n` as its output.
fn printing(expression: &str) -> String {
    DOUBLE.replace("2 * n", expression)
}

/// A workspace with the problem `double`, and its solution.
fn doubling(spec: &str) -> Project {
    let project = Project::new();
    project.write("problems/double.toml", spec);
    project.write("solutions/double.c", DOUBLE);
    project
}

/// Every file under a folder of the project, with spaces between them.
fn files(project: &Project, folder: &str) -> String {
    let root = project.path(folder);
    let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter();
    let files = entries.flatten().filter(|entry| !entry.file_type().is_dir());
    let names = files.map(|file| file.path().strip_prefix(&root).unwrap().display().to_string());
    names.collect::<Vec<_>>().join(" ")
}
