//! Reading a page: its source, a saved copy, or a part of it from the clipboard.

mod blocks;
mod luogu;
mod math;
mod samples;
mod select;
mod sites;
mod tree;

use super::document::{Block, Document, Markup, Role};
use super::excess::Excess;
use super::halves::Half;
use super::inline::Text;
use super::{contest, heading, sections};
use blocks::Mark;
use tree::{Element, Node, Part};

/// Reads a statement that HTML only wraps.
type ReadText<'a> = &'a dyn Fn(&str) -> Result<Vec<Document>, Excess>;

/// One document for each problem.
pub fn read(source: &str, read_text: ReadText) -> Result<Vec<Document>, Excess> {
    let (header, source) = source.split_at(clipboard_header(source));
    let root = tree::parse(source);
    let copied_from = header.lines().filter_map(|line| line.strip_prefix("SourceURL:"));
    let mut addresses: Vec<String> = copied_from.map(str::to_owned).collect();
    own_addresses(&root, &mut addresses);
    addresses.truncate(8);
    let site = sites::mark(&root);
    // Once Luogu's script has drawn a page, its JSON may be that of an earlier problem.
    if let Some(document) = site.is_none().then(|| luogu::read(&root, read_text)).flatten() {
        return Ok(vec![document?]);
    }
    let (blocks, marks) = blocks::of(&root);
    drop(root);
    let problems = contest::problems(first_lines(&blocks, &marks).into_iter());
    let (mut blocks, mut marks) = (blocks.into_iter(), marks.into_iter().peekable());
    let documents = problems.into_iter().map(|problem| {
        let own = std::iter::from_fn(|| marks.next_if(|mark| mark.at < problem.end));
        let own: Vec<_> = own.map(|mark| Mark { at: mark.at - problem.start, ..mark }).collect();
        Ok(Document {
            addresses: addresses.clone(),
            markup: markup(&own, site.clone().unwrap_or_default()),
            ..document(blocks.by_ref().take(problem.len()).collect(), &own, read_text)?
        })
    });
    documents.collect()
}

/// The blocks of a piece of HTML inside Markdown.
pub fn blocks(source: &str) -> Vec<Block> {
    blocks::of(&tree::parse(source)).0
}

/// Each block's first line, and whether it is a heading. A marked block reads as its English label.
fn first_lines<'a>(blocks: &'a [Block], marks: &[Mark]) -> Vec<(&'a str, bool)> {
    let first_line = |block: &'a Block| {
        (block.texts().next().map_or("", |it| it.as_str()), matches!(block, Block::Heading(_)))
    };
    let mut lines: Vec<_> = blocks.iter().map(first_line).collect();
    for mark in marks {
        lines[mark.at].0 = match mark.part {
            Part::TimeLimit => "Time limit",
            Part::Sample(Half::Input) | Part::Dialogue(_) => "Sample Input",
            _ => continue,
        };
    }
    lines
}

fn markup(marks: &[Mark], site: Markup) -> Markup {
    let texts = |part| marks.iter().filter(move |it| it.part == part).map(|it| it.text.clone());
    Markup {
        title: texts(Part::Title).find(|it| !it.is_empty() && heading::classify(it).is_none()),
        time_limit: texts(Part::TimeLimit).next(),
        memory_limit: texts(Part::MemoryLimit).next(),
        limits: Vec::from_iter(texts(Part::Limits)).join(", "),
        has_dialogue: marks.iter().any(|it| matches!(it.part, Part::Dialogue(_))),
        ..site
    }
}

fn document(
    mut blocks: Vec<Block>,
    marks: &[Mark],
    read_text: ReadText,
) -> Result<Document, Excess> {
    let dialogues = samples::dialogues(&blocks, marks);
    let has = |sides: &samples::Sides, half| sides.contains(&Some(half));
    let mut sides = samples::by_marks(&blocks, marks);
    let is_marked = has(&sides, Half::Input) || !dialogues.is_empty();
    let mut as_text = None;
    if !is_marked {
        sides = samples::by_headings(&blocks);
        if !has(&sides, Half::Input) || !has(&sides, Half::Answer) {
            // The samples may be paragraphs, or share one listing with their headings.
            let text = read_text(&plain_text(&blocks))?.into_iter().next();
            as_text = text.filter(|text| !text.samples.is_empty());
        }
        if as_text.is_none() && !has(&sides, Half::Input) {
            sides = samples::by_pairs(&blocks);
        }
    }
    let samples = [samples::take(&mut blocks, &sides, is_marked), dialogues].concat();
    if as_text.is_none() {
        Excess::ProseLines.check(blocks.iter().map(Block::line_count).sum())?;
    }
    let own = Document { sections: sections::divide(blocks), samples, ..Document::default() };
    Ok(match as_text {
        Some(text) if !own.has(&[Role::Input]) => text,
        Some(text) => Document { samples: text.samples, guesses: text.guesses, ..own },
        None => own,
    })
}

fn plain_text(blocks: &[Block]) -> String {
    let mut text = String::new();
    for block in blocks {
        match block {
            Block::Preformatted(listing) => text.extend([listing.raw.trim_end(), "\n\n"]),
            // In a wide table, `Input` and `Output` head columns and no samples.
            Block::Table(rows) if rows.iter().all(|row| row.len() > 2) => {
                let line =
                    |row: &Vec<Text>| String::from_iter(row.iter().flat_map(|it| [it, " | "]));
                text.extend(rows.iter().map(|row| format!("| {}\n", line(row))));
            }
            Block::Heading(title) => text.extend(["## ", title, "\n"]),
            _ => text.extend(block.texts().flat_map(|line| [line.as_str(), "\n"])),
        }
    }
    text
}

/// Where a page says that it is from, and where a browser says that it saved it from.
fn own_addresses(element: &Element, found: &mut Vec<String>) {
    for node in &element.children {
        let address = match node {
            Node::Comment(text) => (text.trim().strip_prefix("saved from url="))
                .and_then(|rest| Some(rest.split_once(')')?.1)),
            Node::Element(it) if it.attribute("rel") == Some("canonical") => it.attribute("href"),
            Node::Element(it) if it.attribute("property") == Some("og:url") => {
                it.attribute("content")
            }
            Node::Element(it) => {
                own_addresses(it, found);
                None
            }
            Node::Text(_) => None,
        };
        found.extend(address.map(str::to_owned));
    }
}

/// The length of the lines that Windows puts before HTML on its clipboard.
fn clipboard_header(text: &str) -> usize {
    let has_header = text.starts_with("Version:") && text.contains("\nStartHTML:");
    has_header.then(|| text.find('<')).flatten().unwrap_or(0)
}

/// About how many elements `source` has, without parsing it.
pub fn start_tags(source: &str) -> usize {
    source.as_bytes().windows(2).filter(|it| it[0] == b'<' && it[1].is_ascii_alphabetic()).count()
}

pub fn asks_for_password(source: &str) -> bool {
    let is_field = |it: &Element| it.name == "input" && it.attribute("type") == Some("password");
    tree::parse(source).find(&is_field).is_some()
}

pub fn is_whole_page(text: &str) -> bool {
    let start = text.trim_start().chars().take(300).collect::<String>();
    let start = start.to_lowercase();
    start.starts_with('<') && (start.contains("<!doctype html") || start.contains("<html"))
}

/// Whether `text` is HTML. Markdown may hold tags too, but it has headings or fences of its own,
/// and the sample of a pasted text may be a piece of HTML.
pub fn is_html(text: &str) -> bool {
    if is_whole_page(text) || clipboard_header(text) > 0 {
        return true;
    }
    let has_end_tag = |text: &str, names: &[&str]| {
        text.split("</").skip(1).any(|rest| {
            let name = rest.split_once('>').map_or("", |(name, _)| name);
            names.iter().any(|it| name.eq_ignore_ascii_case(it))
        })
    };
    let is_markdown = |line: &str| line.starts_with("## ") || line.starts_with("```");
    let outside_listings = text.split("<pre").next().unwrap_or(text);
    let is_sample_heading = |line: &str| {
        !line.contains('<') && heading::classify(line).is_some_and(|it| it.names_sample())
    };
    let blocks = ["p", "div", "h1", "h2", "h3", "span", "table", "pre"];
    !outside_listings.lines().any(is_markdown)
        && has_end_tag(text, &blocks)
        && (text.trim_start().starts_with('<') || !text.lines().any(is_sample_heading))
}
