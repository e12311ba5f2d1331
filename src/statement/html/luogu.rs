//! Luogu's page as it is downloaded, which holds the problem as JSON for a script to draw.

use serde_json::Value;

use super::tree::Element;
use crate::statement::document::{Document, Markup, Sample};
use crate::statement::excess::Excess;

/// Each section's heading, and the names that its Markdown has had.
const SECTIONS: [(&str, &[&str]); 5] = [
    ("Background", &["background"]),
    ("Description", &["description"]),
    ("Input Format", &["formatI", "inputFormat"]),
    ("Output Format", &["formatO", "outputFormat"]),
    ("Notes", &["hint"]),
];

pub fn read(
    root: &Element,
    read_text: impl Fn(&str) -> Result<Vec<Document>, Excess>,
) -> Option<Result<Document, Excess>> {
    let script = root.find(&|it| it.attribute("id") == Some("lentille-context"))?;
    let json: Value = serde_json::from_str(&script.text()).ok()?;
    let problem = &json["data"]["problem"];
    let id = problem["pid"].as_str()?;
    let field = |names: &[&str]| {
        let holders = [&problem["contenu"], &problem["content"], problem];
        holders.into_iter().find_map(|holder| names.iter().find_map(|it| holder[it].as_str()))
    };
    let section = |(heading, names)| Some(format!("## {heading}\n\n{}\n\n", field(names)?));
    let markdown: String = SECTIONS.into_iter().filter_map(section).collect();
    let sample = |halves: &Value| {
        let [input, answer] = [0, 1].map(|at| halves[at].as_str().map(Sample::lines));
        Some(Sample { input: input?, answer })
    };
    // Each test has limits of its own.
    let limit = |name, unit| {
        let largest = problem["limits"][name].as_array()?.iter().filter_map(Value::as_u64).max()?;
        Some(format!("{largest} {unit}"))
    };
    let story = read_text(&markdown).map(|all| all.into_iter().next()).transpose()?;
    Some(story.map(|story| Document {
        samples: problem["samples"].as_array().into_iter().flatten().filter_map(sample).collect(),
        guesses: Vec::new(),
        addresses: vec![format!("https://www.luogu.com.cn/problem/{id}")],
        markup: Markup {
            title: field(&["name", "title"]).map(|name| format!("{id} {name}")),
            time_limit: limit("time", "ms"),
            memory_limit: limit("memory", "KB"),
            ..Markup::default()
        },
        ..story
    }))
}
