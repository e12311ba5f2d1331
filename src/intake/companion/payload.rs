//! Competitive Companion's JSON, which CPH also keeps in its `.prob` files.

use std::path::Path;

use serde_json::Value;

use crate::error::{Error, Place, Result};
use crate::files;
use crate::intake::leftovers::{self, without_html};
use crate::intake::{Draft, Item, Note, site};
use crate::text::plain_spaces;
use crate::units::{Size, parse_time};
use crate::url::Url;

/// Far beyond any real title or address, and far below what a spec may hold.
pub(super) const LONGEST_FIELD: usize = 4096;

/// One problem, as the extension sent it.
#[derive(Debug, Clone)]
pub struct Delivery {
    pub draft: Draft,
    pub batch: Option<Batch>,
}

/// The problems of one contest share this.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Batch {
    pub id: String,
    pub size: u64,
}

pub(super) fn read_body(body: &[u8]) -> Result<Delivery> {
    // On one of its ports the extension names the format in a first line.
    let body = body.strip_prefix(b"json").unwrap_or(body);
    let text = files::decode(body, Path::new("the body"))?;
    let json: Value = serde_json::from_str(&text)
        .map_err(|error| Error::input(format!("the body is not JSON: {error}")))?;
    let batch = &json["batch"];
    let batch = batch["id"].as_str().zip(batch["size"].as_u64());
    Ok(Delivery {
        draft: draft(&json).map_err(Error::input)?,
        batch: batch.map(|(id, size)| Batch { id: id.into(), size }),
    })
}

/// Reads a CPH `.prob` file, or a payload that was saved as it came.
pub(in crate::intake) fn read_saved(path: &Path, text: &str) -> Result<Draft> {
    let help = "a `.prob` file is JSON with a `name` and a list of `tests`";
    let mut json: Value = serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" at line").next().unwrap_or(&cause);
        let place = Place { path: path.into(), line: error.line(), column: error.column().max(1) };
        Error::input(format!("not JSON: {cause}")).at(place).help(help)
    })?;
    // CPH saves an answer that was never typed as empty text, and an unused case as two.
    if let Some(tests) = json.get_mut("tests").and_then(Value::as_array_mut) {
        tests.retain(|test| test["input"] != "" || test["output"] != "");
        for test in tests.iter_mut().filter(|test| test["output"] == "") {
            test["output"] = Value::Null;
        }
    }
    draft(&json).map_err(|cause| Error::input(format!("{}: {cause}", path.display())).help(help))
}

fn draft(json: &Value) -> Result<Draft, String> {
    let name = json["name"].as_str().ok_or("there is no `name`")?;
    let tests = json["tests"].as_array().ok_or("there is no list of `tests`")?;
    let url = json["url"].as_str().and_then(Url::parse).map(|url| url.to_string());
    let url = url.as_deref();
    if name.len().max(url.map_or(0, str::len)) > LONGEST_FIELD {
        return Err(format!("`name` or `url` is over {LONGEST_FIELD} bytes"));
    }
    let mut draft = Draft::default();
    draft.spec.title = Some(plain_spaces(name).trim().to_owned()).filter(|title| !title.is_empty());
    draft.spec.url = url.map(str::to_owned);
    draft.spec.judge = url.and_then(site::profile).map(str::to_owned);
    draft.spec.is_interactive = json["interactive"] == true;
    let notes = &mut draft.notes;
    draft.spec.time_limit = limit(&json["timeLimit"], Item::TimeLimit, notes, |number| {
        parse_time(&format!("{number} ms"))
    });
    draft.spec.memory_limit = limit(&json["memoryLimit"], Item::MemoryLimit, notes, |number| {
        Size::parse(number, Size::mib(1))
    });

    let samples: Result<Vec<_>, _> = (tests.iter().zip(1..))
        .map(|(test, number)| match (&test["input"], &test["output"]) {
            (Value::String(input), Value::String(output)) => {
                Ok((input.clone(), Some(output.clone())))
            }
            (Value::String(input), Value::Null) => Ok((input.clone(), None)),
            _ => Err(format!("test {number} needs text as `input` and `output`")),
        })
        .collect();
    let sent = samples?;
    let cleaned = |(input, answer): &(String, Option<String>)| {
        (without_html(input), answer.as_deref().map(without_html))
    };
    let samples = Vec::from_iter(sent.iter().map(cleaned));
    if samples != sent {
        draft.notes.push(leftovers::note());
    }
    draft.set_samples(&samples);

    let file = |key: &str| (json[key]["fileName"].as_str()).filter(|_| json[key]["type"] == "file");
    let is_pattern = json["input"]["type"] == "regex";
    // A judge that names its input by a pattern takes an uploaded output, so no file name matters.
    draft.set_files(file("input"), file("output").filter(|_| !is_pattern));
    if is_pattern {
        draft.cannot_honour(
            "an input file named by a pattern",
            "standard input and output are used",
        );
    }
    let title = draft.spec.title.as_deref().unwrap_or("");
    // Each problem of a page that holds a whole contest comes with that page's address.
    let own_url = url
        .zip(crate::statement::index_of(title))
        .and_then(|(url, index)| site::in_contest(url, index));
    draft.spec.url = own_url.or(draft.spec.url);
    if url.is_some_and(site::puts_java_limits_first) {
        draft.notes.push(Note::JavaLimits);
    }
    Ok(draft)
}

fn limit<T>(
    value: &Value,
    item: Item,
    notes: &mut Vec<Note>,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Option<T> {
    let text = match value {
        Value::Null => return None,
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let limit = parse(&text).ok();
    if limit.is_none() {
        notes.push(Note::Unreadable(item, text.chars().take(40).collect()));
    }
    limit
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::intake::testing::{assert_tells, cases};

    fn read(json: Value) -> Draft {
        read_body(json.to_string().as_bytes()).unwrap().draft
    }

    #[test]
    fn a_whole_payload_carries_over() {
        let body = json!({
            "name": "A. Coins", "url": "https://codeforces.com/contest/1900/problem/A",
            "timeLimit": 1500, "memoryLimit": 256, "batch": {"id": "x", "size": 6},
            "input": {"type": "file", "fileName": "coins.in"},
            "output": {"type": "file", "fileName": "../coins.out"},
            "tests": [{"input": "1\u{a0}2\r\n", "output": "a &lt; b"}],
        });
        let Delivery { draft, batch } = read_body(format!("json\n{body}").as_bytes()).unwrap();
        assert_eq!(batch, Some(Batch { id: "x".into(), size: 6 }));
        assert_eq!(cases(&draft), ["sample: 1 2\n => a &lt; b\n"]);
        assert_eq!(draft.spec.output_file, None);
        assert_tells(
            &draft,
            &["1.5 s", "256 MB", "codeforces", "coins.in", "holds `&lt;`", "not a plain name"],
        );
    }

    #[test]
    fn html_that_the_extension_left_is_removed() {
        let tests =
            json!([{"input": "<div>1</div><div>&nbsp;</div><div>2</div>", "output": "3<br>4"}]);
        let draft = read(json!({"name": "x", "tests": tests}));
        assert_eq!(cases(&draft), ["sample: 1\n\n2\n => 3\n4\n"]);
        assert_tells(&draft, &["was removed from the samples"]);
    }

    #[test]
    fn a_sites_habits_are_allowed_for() {
        let of = |url: &str| read(json!({"name": "B. Two", "url": url, "tests": []}));
        let own = of("https://codeforces.net/contest/1/problems").spec.url.unwrap();
        assert_eq!(site::id(&own).unwrap(), "cf1b");
        let old_page = of("https://acm.hdu.edu.cn/showproblem.php?pid=1000");
        assert_tells(&old_page, &["Java's limits"]);
        assert_eq!(of("https://acm.hdu.edu.cn/contest/problem?cid=1&pid=1").notes, []);
        let draft = read(json!({
            "name": "x", "tests": [], "input": {"type": "regex", "pattern": "x.*"},
            "output": {"type": "file", "fileName": "x_output.txt"},
        }));
        assert_eq!((draft.spec.input_file, draft.spec.output_file), (None, None));
    }

    #[test]
    fn doubtful_limits_are_named() {
        let tests = json!([{"input": "1", "output": "2"}]);
        let draft = read(json!({"name": "x", "tests": tests, "timeLimit": null, "memoryLimit": 2}));
        assert_eq!((draft.cases.len(), draft.spec.memory_limit), (1, Some(Size::mib(2))));
        assert_tells(&draft, &["found no time limit", "2 MB is implausible"]);
        let draft = read(json!({"name": "x", "tests": [], "timeLimit": -1, "interactive": true}));
        assert_tells(&draft, &["cannot read `-1`", "found no samples", "is interactive"]);
    }

    #[test]
    fn only_a_name_and_tests_are_required() {
        assert_eq!(read(json!({"name": "a/b", "tests": []})).spec.title.unwrap(), "a/b");
        for (body, cause) in [
            (r#"{"tests": []}"#, "no `name`"),
            (r#"{"name": "x"}"#, "`tests`"),
            (r#"{"name": "x", "tests": [7]}"#, "test 1"),
            (&"[".repeat(10_000), "not JSON"),
        ] {
            assert!(read_body(body.as_bytes()).unwrap_err().message.contains(cause));
        }
    }

    #[test]
    fn cph_cases_without_an_answer_stay_so() {
        let text = r#"{"name": "Local: a", "url": "/home/a.cpp", "tests": [
            {"id": 1, "input": "1", "output": ""}, {"id": 2, "input": "", "output": ""}]}"#;
        let draft = read_saved(Path::new("a.prob"), text).unwrap();
        assert_eq!((cases(&draft), draft.spec.url), (vec!["sample: 1\n => ?".into()], None));
        let error = read_saved(Path::new("a.prob"), "{\n  oops").unwrap_err();
        assert_eq!(error.place.unwrap().line, 2);
    }
}
