//! Turning a page's elements into blocks.

use super::math;
use super::tree::{Element, Node, Part};
use crate::statement::document::{Block, Listing};
use crate::statement::heading::{self, Heading};
use crate::statement::inline::{self, Text};
use crate::statement::{plain, tex};
use crate::text::plain_spaces;

const UNSEEN: [&str; 14] = [
    "script", "style", "title", "template", "noscript", "svg", "iframe", "nav", "footer", "button",
    "select", "textarea", "dialog", "rt",
];
/// Copy buttons, and what MathJax shows until it has drawn a formula.
const UNSEEN_CLASSES: [&str; 6] =
    ["input-output-copier", "btn-copy", "div-btn-copy", "btn", "MathJax_Preview", "sr-only"];
const HEADING_CLASSES: [&str; 6] = ["title", "section-title", "h2", "panel_title", "pst", "ptt"];
const CONTAINERS: [&str; 25] = [
    "p",
    "div",
    "section",
    "article",
    "main",
    "header",
    "aside",
    "blockquote",
    "center",
    "dl",
    "dt",
    "dd",
    "hr",
    "form",
    "details",
    "summary",
    "figure",
    "figcaption",
    "caption",
    "tr",
    "td",
    "th",
    "ul",
    "ol",
    "dir",
];

/// An element that the site's markup gives a part.
pub struct Mark {
    /// The index of its first block.
    pub at: usize,
    pub part: Part,
    /// The text of a title or a limit.
    pub text: String,
}

pub fn of(root: &Element) -> (Vec<Block>, Vec<Mark>) {
    // AtCoder's page holds the statement twice.
    let english = root.find(&|it| it.has_class(&["lang-en"]));
    let mut writer = BlockWriter {
        has_english: english.is_some_and(|it| !it.text().trim().is_empty()),
        ..BlockWriter::default()
    };
    writer.children(root);
    writer.end_line();
    (writer.blocks, writer.marks)
}

#[derive(Default)]
struct BlockWriter {
    blocks: Vec<Block>,
    marks: Vec<Mark>,
    /// The open line, with the marks of its spans.
    line: String,
    /// How many list items are open, and whether the last block is their list.
    item_depth: usize,
    is_list_open: bool,
    /// Whether line breaks go into `line`, as in a heading, a cell or a listing.
    is_inline: bool,
    /// Whether the text is data, so that scripts and formulas get no notation.
    is_raw: bool,
    has_english: bool,
    /// Whether a script ended the line so far, or a drawn formula did.
    is_after_script: bool,
    is_after_drawing: bool,
}

impl BlockWriter {
    fn children(&mut self, element: &Element) {
        for node in &element.children {
            match node {
                Node::Text(text) => self.write(text),
                Node::Element(element) => self.element(element),
                Node::Comment(_) => {}
            }
        }
    }

    fn write(&mut self, text: &str) {
        let first = text.chars().find(|c| !inline::is_mark(*c));
        if std::mem::take(&mut self.is_after_script) && first.is_some_and(char::is_alphanumeric) {
            self.line.push(' ');
        }
        self.is_after_drawing &= text.trim().is_empty();
        self.line += text;
    }

    fn end_line(&mut self) {
        if self.is_inline {
            if !self.line.is_empty() && !self.line.ends_with('\n') {
                self.line.push('\n');
            }
            return;
        }
        let text = plain::text(&std::mem::take(&mut self.line));
        match self.blocks.last_mut() {
            _ if text.is_empty() => {}
            Some(Block::List(items)) if self.item_depth > 0 && self.is_list_open => {
                items.push(text)
            }
            _ if self.item_depth > 0 => {
                self.blocks.push(Block::List(vec![text]));
                self.is_list_open = true;
            }
            _ => self.blocks.push(Block::of_text(text)),
        }
    }

    /// What is inside `element`, as one string.
    fn inside(&self, element: &Element, is_raw: bool) -> String {
        let mut writer = BlockWriter {
            is_inline: true,
            is_raw,
            has_english: self.has_english,
            ..BlockWriter::default()
        };
        writer.children(element);
        writer.line
    }

    fn is_unseen(&self, element: &Element) -> bool {
        if element.has_class(&["lang-en", "lang-ja"]) {
            return self.has_english == element.has_class(&["lang-ja"]);
        }
        let style = element.attribute("style").unwrap_or("");
        UNSEEN.contains(&&*element.name)
            || element.has_class(&UNSEEN_CLASSES)
            || element.attribute("hidden").is_some()
            || style.replace(' ', "").contains("display:none")
    }

    fn element(&mut self, element: &Element) {
        if math::is_source(element) {
            if !std::mem::take(&mut self.is_after_drawing) {
                self.write_formula(&tex::to_plain(&element.text()));
            }
        } else if let Some(formula) = math::formula(element) {
            self.write_formula(&formula);
            self.is_after_drawing = true;
        } else if !self.is_unseen(element) && !is_drawing_only(element) {
            match element.part.get().filter(|_| !self.is_inline) {
                Some(part) => self.marked(element, part),
                None if self.span(element) => {}
                None => self.block(element),
            }
        }
    }

    fn marked(&mut self, element: &Element, part: Part) {
        self.end_line();
        let mut mark = Mark { at: self.blocks.len(), part, text: String::new() };
        if let Part::Sample(_) | Part::Dialogue(_) = part {
            self.listing(listing_in(element));
        } else {
            let text = self.text_of(element);
            mark.text = text.to_string();
            let block = if part == Part::Title { Block::Heading } else { Block::Paragraph };
            self.blocks.push(block(text));
        }
        self.marks.push(mark);
    }

    fn write_formula(&mut self, plain: &str) {
        match self.is_raw {
            true => self.write(plain),
            false => self.write(&inline::formula(plain)),
        }
    }

    /// Writes `element` if it is a formula, a script or a literal.
    fn span(&mut self, element: &Element) -> bool {
        let is_block =
            |it: &Element| ["br", "pre"].contains(&&*it.name) || CONTAINERS.contains(&&*it.name);
        let inside = || self.inside(element, false);
        let marked = match &*element.name {
            _ if self.is_raw || element.elements().any(is_block) => return false,
            name @ ("sub" | "sup") => {
                let script = tex::script(if name == "sub" { '_' } else { '^' }, &inside());
                self.line += &script;
                self.is_after_script = true;
                return true;
            }

            "var" if element.elements().next().is_none() => {
                inline::formula(&tex::to_plain(&element.text()))
            }
            "var" => inline::formula(&inside()),
            "i" | "em" if is_variable(&element.text()) => inline::formula(&inside()),
            "code" | "tt" | "kbd" | "samp" if !self.is_inline => inline::literal(&inside()),
            "img" if element.has_class(&["tex-formula"]) => inline::formula("?"),
            _ if element.has_class(&["tex-span"]) => inline::formula(&inside()),
            // Codeforces draws the formulas within such text too.
            _ if element.has_class(&["tex-font-style-tt"]) => match inside() {
                text if text.contains("$$$") => inline::literal(&plain::text(&text)),
                text => inline::literal(&text),
            },
            _ if element.has_class(&["property-title"]) => inside() + ": ",
            _ => return false,
        };
        self.write(&marked);
        true
    }

    fn block(&mut self, element: &Element) {
        let name = &*element.name;
        let is_heading =
            matches!(name.as_bytes(), [b'h', b'1'..=b'6']) || element.has_class(&HEADING_CLASSES);
        let is_listing = matches!(name, "pre" | "xmp" | "listing")
            || element.has_class(&["sampledata", "sample-data"]);
        if name == "br" && self.is_inline {
            self.line.push('\n');
        } else if !(is_heading
            || is_listing
            || CONTAINERS.contains(&name)
            || ["br", "li", "table"].contains(&name))
        {
            self.children(element);
        } else {
            self.end_line();
            match name {
                _ if self.is_inline => self.children(element),
                _ if (is_listing || name == "table") && element.find(&is_marked).is_some() => {
                    self.children(element);
                }
                _ if is_listing => self.listing(element),
                _ if is_heading && element.find(&is_structure).is_none() => {
                    let text = self.text_of(element);
                    (self.blocks).extend((!text.is_empty()).then_some(Block::Heading(text)));
                }
                "table" => self.table(element),
                "li" => {
                    self.item_depth += 1;
                    self.children(element);
                    self.end_line();
                    self.item_depth -= 1;
                }
                _ => self.children(element),
            }
            self.end_line();
            self.is_list_open &= self.item_depth > 0 || name == "li";
        }
    }

    fn text_of(&self, element: &Element) -> Text {
        plain::text(&self.inside(element, false))
    }

    fn listing(&mut self, element: &Element) {
        let raw = self.inside(element, true);
        let marked = self.inside(element, false);
        self.blocks.push(Block::Preformatted(Listing {
            typeset: (marked != raw).then(|| marked.lines().map(plain::text).collect()),
            raw: plain_spaces(&raw),
        }));
    }

    /// A table holds data, or a sample's two halves, or only lays the page out.
    fn table(&mut self, table: &Element) {
        let is_row = |it: &&Element| it.name == "tr";
        let rows = table.elements().flat_map(|it| match is_row(&it) {
            true => vec![it],
            false => it.elements().filter(is_row).collect(),
        });
        let rows: Vec<Vec<&Element>> = rows.map(|row| row.elements().collect()).collect();
        let is_layout = |cell: &&Element| cell.find(&is_structure).is_some();
        let titles = rows.first().filter(|row| row.len() <= 3 && !row.iter().any(is_layout));
        let titles = titles.into_iter().flatten().map(|it| heading::classify(&self.text_of(it)));
        let titles: Vec<_> = titles.collect();
        // A third column may number the samples, or explain them.
        let input = titles.windows(2).position(|two| {
            matches!(two, [Some(Heading::Input { .. }), Some(Heading::Output { .. })])
        });
        // With remarks beside it and one half in each row, the table is a dialogue.
        let is_whole = |row: &Vec<&Element>, at| {
            row.iter().skip(at).take(2).all(|it| !it.text().trim().is_empty())
        };
        if let Some(input) =
            input.filter(|&at| titles.len() == 2 || rows.iter().all(|row| is_whole(row, at)))
        {
            for row in rows[1..].iter().filter(|row| row.len() == titles.len()) {
                for (title, cell) in ["Sample Input", "Sample Output"].iter().zip(&row[input..]) {
                    self.blocks.push(Block::Heading(plain::text(title)));
                    self.listing(listing_in(cell));
                }
            }
        } else if rows.len() < 2 || rows.iter().flatten().any(is_layout) {
            match &rows[..] {
                // One row of plain cells is one line.
                [row] if !row.iter().any(is_layout) => {
                    self.line = row.iter().map(|cell| self.inside(cell, false) + " ").collect();
                }
                _ => self.children(table),
            }
        } else {
            let cells = |row: &Vec<&Element>| row.iter().map(|cell| self.text_of(cell)).collect();
            self.blocks.push(Block::Table(rows.iter().map(cells).collect()));
        }
    }
}

fn is_structure(element: &Element) -> bool {
    let name = &*element.name;
    ["pre", "table", "p", "ul", "h1", "h2", "h3", "h4"].contains(&name)
        || element.has_class(&HEADING_CLASSES)
        || is_marked(element)
}

fn is_marked(element: &Element) -> bool {
    element.part.get().is_some()
}

fn listing_in(cell: &Element) -> &Element {
    cell.find(&|it| it.name == "pre").unwrap_or(cell)
}

/// MathJax 2 without MathML: the source comes right after it.
fn is_drawing_only(element: &Element) -> bool {
    let has_no_mathml = || element.find(&|it| it.name == "math").is_none();
    element.has_class(&["MathJax", "MathJax_SVG", "MathJax_CHTML"]) && has_no_mathml()
}

/// Italics set a variable off, but also a stressed word.
fn is_variable(text: &str) -> bool {
    (1..=2).contains(&text.trim().chars().count())
}
