//! Reading TOML by hand, so that every error has a place and a remedy.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use toml_edit::{Document, Item, TableLike, TomlError, Value};

use crate::error::{Error, Place, Result};
use crate::units::{self, Size};
use crate::{files, text};

/// For a spec and for `judge.toml`. The parser itself refuses nesting deeper than 80 levels.
pub const MAX_SIZE: Size = Size::mib(4);

#[derive(Debug)]
pub struct TomlFile {
    path: PathBuf,
    document: Document<String>,
    /// Where each line starts, so that thousands of places do not each scan the file.
    line_starts: OnceLock<Vec<usize>>,
}

impl TomlFile {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, files::decode(&files::read(path, MAX_SIZE)?, path)?)
    }

    pub fn parse(path: &Path, text: String) -> Result<Self> {
        match Document::parse(text.clone()) {
            Ok(document) => {
                Ok(Self { path: path.to_owned(), document, line_starts: OnceLock::new() })
            }
            Err(error) => Err(syntax_error(path, &text, &error)),
        }
    }

    pub fn root(&self) -> Table<'_> {
        Table { file: self, entries: self.document.as_table(), offset: 0 }
    }

    fn place(&self, offset: usize) -> Place {
        let text = self.document.raw();
        let later = || memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        let starts = (self.line_starts).get_or_init(|| [0].into_iter().chain(later()).collect());
        let line = starts.partition_point(|&start| start <= offset);
        let start = starts[line - 1];
        Place { line, ..Place::of_offset(&self.path, &text[start..], offset - start) }
    }
}

fn syntax_error(path: &Path, text: &str, error: &TomlError) -> Error {
    let place = Place::of_offset(path, text, start(error.span()));
    let line = text.lines().nth(place.line - 1).unwrap_or("");
    let message = error.message().lines().next().unwrap_or("invalid TOML");
    let odd =
        |c: char| (c.is_whitespace() && !c.is_ascii()) || matches!(c, '\u{200b}' | '\u{feff}');
    let help = if message.contains("recurs") {
        "tables and lists may nest 80 levels deep at most"
    } else if line.trim_start().starts_with("```") {
        "this is a Markdown fence, copied along with the text; delete it and its twin"
    } else if line.contains(['“', '”', '‘', '’']) {
        "this line has curly quotes; TOML needs straight ones: \""
    } else if line.contains(odd) {
        "this line has a no-break, full-width or zero-width space; type a plain one"
    } else if line.contains(['＝', '，', '：', '［', '］']) {
        "this line has full-width punctuation; type it in ASCII"
    } else if message.contains("duplicate") {
        "each key may stand once; several cases each need a [[case]] heading"
    } else if message.contains("escape") {
        "write a backslash as \\\\, or put the text in single quotes"
    } else {
        "a line is `key = value`, with text in quotes: time_limit = \"2s\""
    };
    Error::input(message).at(place).help(help)
}

/// Text, or a number as it would be typed.
pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::String(text) => Some(text.value().clone()),
        _ => None,
    }
}

fn start(span: Option<Range<usize>>) -> usize {
    span.map_or(0, |span| span.start)
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    file: &'a TomlFile,
    entries: &'a dyn TableLike,
    offset: usize,
}

impl<'a> Table<'a> {
    /// Refuses any key that is not among `known`.
    pub fn allow(&self, known: &[&str]) -> Result<()> {
        self.allow_below(known, &[])
    }

    /// Like [`Table::allow`], for a table under which a user may write a top-level key by mistake.
    pub fn allow_below(&self, known: &[&str], top_level: &[&str]) -> Result<()> {
        let Some(stray) = self.fields().find(|field| !known.contains(&field.key)) else {
            return Ok(());
        };
        let key = stray.key;
        let help = match text::nearest(key, known.iter().copied()) {
            _ if top_level.contains(&key) => "move it above the first [table] heading".to_owned(),
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("the keys here are {}", known.join(", ")),
        };
        Err(stray.key_error(format!("unknown key `{key}`")).help(help))
    }

    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        let (key, item) = self.entries.get_key_value(key)?;
        Some(Field {
            file: self.file,
            key: key.get(),
            key_offset: start(key.span()),
            node: item.as_value().map_or(Contents::Table(item), Contents::Value),
        })
    }

    /// Reads a key, if it is there, with one of [`Field`]'s methods.
    pub fn read<T>(
        &self,
        key: &str,
        reader: impl FnOnce(&Field<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).as_ref().map(reader).transpose()
    }

    pub fn fields(self) -> impl Iterator<Item = Field<'a>> {
        (self.entries.iter()).filter_map(move |(key, _)| self.get(key))
    }

    pub fn place(&self) -> Place {
        self.file.place(self.offset)
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at(self.place())
    }
}

/// A table whose keys each overwrite a default. A key that is never asked for is unknown.
pub struct Overrides<'a> {
    table: Table<'a>,
    known: Vec<&'static str>,
}

impl<'a> Overrides<'a> {
    /// `read_elsewhere` are the keys that the caller takes from `table` by itself.
    pub fn new(table: Table<'a>, read_elsewhere: &[&'static str]) -> Self {
        Self { table, known: read_elsewhere.to_vec() }
    }

    /// Overwrites `target` if the key is there. An optional `target` takes a plain value too.
    pub fn update<T>(
        &mut self,
        key: &'static str,
        target: &mut impl From<T>,
        reader: impl FnOnce(&Field<'a>) -> Result<T>,
    ) -> Result<()> {
        self.known.push(key);
        if let Some(value) = self.table.read(key, reader)? {
            *target = value.into();
        }
        Ok(())
    }

    pub fn refuse_unknown_keys(self) -> Result<()> {
        self.table.allow(&self.known)
    }
}

#[derive(Clone, Copy)]
enum Contents<'a> {
    Value(&'a Value),
    /// A `[table]` or `[[tables]]`.
    Table(&'a Item),
}

/// A key and its value, or one element of its list.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    file: &'a TomlFile,
    pub key: &'a str,
    key_offset: usize,
    node: Contents<'a>,
}

impl<'a> Field<'a> {
    fn value(&self) -> Option<&'a Value> {
        match self.node {
            Contents::Value(value) => Some(value),
            Contents::Table(_) => None,
        }
    }

    fn offset(&self) -> usize {
        let span = self.value().and_then(Value::span);
        span.map_or(self.key_offset, |span| span.start)
    }

    pub fn place(&self) -> Place {
        self.file.place(self.offset())
    }

    /// The place of a string's first character.
    pub fn inner_place(&self) -> Place {
        let raw = &self.file.document.raw()[self.offset()..];
        let openers = ["\"\"\"\n", "'''\n", "\"\"\"", "'''"];
        let opener = openers.into_iter().find(|opener| raw.starts_with(opener));
        self.file.place(self.offset() + opener.map_or(1, str::len))
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at(self.place())
    }

    pub fn key_error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at(self.file.place(self.key_offset))
    }

    fn must_be(&self, what: &str) -> Error {
        self.error(format!("`{}` must be {what}", self.key))
    }

    /// For a value that may have several forms. It builds no error.
    pub fn as_str(&self) -> Option<&'a str> {
        self.value().and_then(Value::as_str)
    }

    pub fn str(&self) -> Result<&'a str> {
        self.as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn string(&self) -> Result<String> {
        self.str().map(str::to_owned)
    }

    pub fn bool(&self) -> Result<bool> {
        let flag = self.value().and_then(Value::as_bool);
        flag.ok_or_else(|| self.must_be("true or false, without quotes"))
    }

    pub fn scalar(&self) -> Result<String> {
        (self.value().and_then(scalar)).ok_or_else(|| self.must_be("a number, or text in quotes"))
    }

    /// One of `choices`, in any letter case.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let given = self.scalar()?;
        let is_given = |(name, _): &&(&str, T)| name.eq_ignore_ascii_case(given.trim());
        choices.iter().find(is_given).map(|c| c.1).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            let help = match text::nearest(&given, names.iter().copied()) {
                Some(nearest) => format!("did you mean \"{nearest}\"?"),
                None => format!("it may be {}", names.join(", ")),
            };
            let message = format!("`{}` cannot be \"{given}\"", self.key);
            self.error(message).help(help)
        })
    }

    pub fn time(&self) -> Result<Duration> {
        let given = self.scalar()?;
        let help = "write it like \"2s\" or \"1500 ms\"; a bare number is seconds";
        let time =
            units::parse_time(&given).map_err(|cause| self.bad(&given, &cause).help(help))?;
        if time >= Duration::from_secs(500) && given.parse::<f64>().is_ok() {
            let cause = "without a unit, a number this large may be seconds or milliseconds";
            return Err(self
                .bad(&given, cause)
                .help(format!("write \"{given} ms\" or \"{given}s\"")));
        }
        Ok(time)
    }

    pub fn size(&self) -> Result<Size> {
        let given = self.scalar()?;
        let help = "write it like \"64MB\" or \"65536 KB\"; a bare number is megabytes";
        if given.parse::<f64>().is_ok_and(|number| number > 16384.0) {
            let cause = "without a unit, a number this large may be megabytes, kilobytes or bytes";
            return Err(self.bad(&given, cause).help(format!("add the unit: \"{given} KB\"")));
        }
        Size::parse(&given, Size::mib(1)).map_err(|cause| self.bad(&given, &cause).help(help))
    }

    fn bad(&self, given: &str, cause: &str) -> Error {
        self.error(format!("`{}` cannot be \"{given}\": {cause}", self.key))
    }

    /// The elements of a list. A lone value is a list of one.
    pub fn elements(&self) -> Vec<Self> {
        let element = |value| Self { node: Contents::Value(value), ..*self };
        match self.value().and_then(Value::as_array) {
            Some(list) => list.iter().map(element).collect(),
            None => vec![*self],
        }
    }

    /// A list of texts, which may hold spaces.
    pub fn strings(&self) -> Result<Vec<String>> {
        self.elements().iter().map(Self::string).collect()
    }

    /// A command line or its flags, one argument an element.
    pub fn words(&self) -> Result<Vec<String>> {
        if self.as_str().is_some_and(|text| text.contains(' ')) {
            let help = "no shell reads it, so split it yourself: [\"-C\", \"opt-level=3\"]";
            return Err(self.must_be("a list of arguments").help(help));
        }
        self.elements().iter().map(Self::scalar).collect()
    }

    /// A table of plain values, each with its key.
    pub fn pairs(&self) -> Result<Vec<(String, String)>> {
        self.table()?.fields().map(|entry| Ok((entry.key.to_owned(), entry.scalar()?))).collect()
    }

    pub fn table(&self) -> Result<Table<'a>> {
        (self.as_table()).ok_or_else(|| self.must_be(&format!("a table: [{}]", self.key)))
    }

    /// Like [`Field::as_str`].
    pub fn as_table(&self) -> Option<Table<'a>> {
        let entries = match self.node {
            Contents::Value(value) => value.as_inline_table().map(|table| table as &dyn TableLike),
            Contents::Table(item) => item.as_table_like(),
        };
        Some(Table { file: self.file, entries: entries?, offset: self.offset() })
    }

    /// `[[tables]]`, a list of inline tables, or one table.
    pub fn tables(&self) -> Result<Vec<Table<'a>>> {
        let Contents::Table(Item::ArrayOfTables(tables)) = self.node else {
            return self.elements().iter().map(Self::table).collect();
        };
        let table = |table: &'a toml_edit::Table| Table {
            file: self.file,
            entries: table,
            offset: start(table.span()),
        };
        Ok(tables.iter().map(table).collect())
    }
}
