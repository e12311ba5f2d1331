//! Turning the lines outside the samples into blocks.

use super::line::{Line, LineKind};
use super::markdown;
use super::rendered::{self, Renderer};
use crate::statement::document::{Block, Listing};
use crate::statement::lexicon::page::is_prose;
use crate::statement::{contest, heading, html};

/// `lines` and `raw` are the same lines, with and without their blanks and zero-width spaces.
pub fn of(lines: &[Line], raw: &[&str], renderer: Renderer) -> Vec<Block> {
    let mut blocks = Vec::new();

    let mut raw = raw;
    for run in lines.chunk_by(|a, b| a.is_fenced() == b.is_fenced()) {
        let (own, rest) = raw.split_at(run.len());
        raw = rest;
        if !run[0].is_fenced() {
            prose(&mut blocks, &renderer.mend(own), renderer);
            continue;
        }
        for listing in run.split(|line| line.kind == LineKind::Fence).filter(|it| !it.is_empty()) {
            let raw = listing.iter().flat_map(|line| [&*line.text, "\n"]).collect();
            blocks.push(Block::Preformatted(Listing { raw, typeset: None }));
        }
    }
    blocks
}

fn prose(blocks: &mut Vec<Block>, lines: &[String], renderer: Renderer) {
    let starts_block = |line: &str| {
        line.trim().is_empty()
            || markdown::heading(line).is_some()
            || markdown::item(line).is_some()
            || line.starts_with('|')
            || is_html(line)
            || heading::classify(line).is_some()
    };
    let mut lines = lines.iter().map(|line| unquoted(line)).peekable();
    while let Some(line) = lines.find(|line| !line.is_empty()) {
        // Without a rule below it, `|a| < |b|` starts no table.
        let is_in_table = matches!(blocks.last(), Some(Block::Table(_)))
            || lines.peek().and_then(|next| markdown::row(next)).is_some_and(|it| it.is_empty());
        let is_title = is_numbered_title(blocks, line, lines.peek().copied());
        if let Some(title) = markdown::heading(line).or(is_title.then_some(line)) {
            blocks.push(Block::Heading(markdown::text(title)));
            continue;
        } else if is_html(line) {
            blocks.extend(html::blocks(line));
            continue;
        } else if let Some(cells) = markdown::row(line).filter(|_| is_in_table) {
            match blocks.last_mut() {
                _ if cells.is_empty() => {}
                Some(Block::Table(rows)) => rows.push(cells),
                _ => blocks.push(Block::Table(vec![cells])),
            }
            continue;
        }
        let item = markdown::item(line);
        let mut joined = item.unwrap_or(line).to_owned();
        if line.trim() == "$$" {
            joined.extend(
                lines.by_ref().take_while(|line| line.trim() != "$$").flat_map(|it| [it, " "]),
            );
            joined += "$$";
        }
        let (mut last, mut quotes) = (line, joined.matches('"').count());
        // The first line may be a title.
        let is_in_prose = !renderer.is_katex
            && !blocks.is_empty()
            && (is_prose(line)
                || line.starts_with('"') && rendered::is_in_quoted_form(line, quotes)
                || !line.starts_with(' ')
                    && lines.peek().is_some_and(|it| rendered::is_next_value(it)))
            && heading::classify(line).is_none();
        while let Some(next) = lines.next_if(|next| {
            let is_quoted =
                is_in_prose && rendered::is_in_quoted_form(&joined, quotes) && !next.is_empty();
            (is_quoted || rendered::continues(last, next, is_in_prose)) && !starts_block(next)
        }) {
            joined.extend((!next.starts_with([')', ',', '.', ';', ':', '-'])).then_some(' '));
            joined += next;
            quotes += next.matches('"').count();
            last = next;
        }
        let text = markdown::text(&joined);
        match (item, blocks.last_mut()) {
            _ if text.is_empty() => {}
            (Some(_), Some(Block::List(items))) => items.push(text),
            (Some(_), _) => blocks.push(Block::List(vec![text])),
            (None, _) => blocks.push(Block::of_text(text)),
        }
    }
}

/// `1. Lamps` at the top of a statement is its title, unless `2. …` follows and makes it a list.
fn is_numbered_title(above: &[Block], line: &str, next: Option<&str>) -> bool {
    let is_name = |text: &str| !text.ends_with(['.', ':', '。']);
    above.len() <= 2
        && above.iter().all(|it| matches!(it, Block::Paragraph(text) if is_name(text)))
        && markdown::item(line).is_some_and(is_name)
        && contest::rank(line).is_some_and(|own| next.and_then(contest::rank) <= Some(own))
}

/// Whether the line is whole paragraphs of HTML, as an export from another site has them.
fn is_html(line: &str) -> bool {
    ["<p>", "<div", "<ul>", "<ol>"].iter().any(|tag| line.starts_with(tag))
        && ["</p>", "</div>", "</ul>", "</ol>"].iter().any(|tag| line.trim_end().ends_with(tag))
}

fn unquoted(line: &str) -> &str {
    line.strip_prefix("> ").or(line.strip_prefix('>').filter(|it| it.is_empty())).unwrap_or(line)
}
