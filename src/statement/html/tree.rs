//! A page's elements as a tree, built from html5gum's tokens.

use std::cell::Cell;

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::statement::halves::Half;
use crate::statement::inline::is_mark;

/// Elements below this depth become siblings, which bounds recursion and the search for a start tag.
const DEEPEST: usize = 120;
const VOID: [&str; 13] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
];
const KEPT_ATTRIBUTES: [&str; 15] = [
    "class",
    "id",
    "style",
    "hidden",
    "type",
    "encoding",
    "rel",
    "href",
    "property",
    "content",
    "alt",
    "src",
    "data-latex",
    "data-problem-id",
    "data-tippy-content",
];

/// What a site's markup says that an element is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Title,
    TimeLimit,
    MemoryLimit,
    /// Either limit or both, which their units tell apart.
    Limits,
    Sample(Half),
    Dialogue(Half),
}

pub enum Node {
    Text(String),
    Comment(String),
    Element(Element),
}

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(&'static str, String)>,
    pub children: Vec<Node>,
    pub part: Cell<Option<Part>>,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(known, _)| *known == name);
        found.map(|(_, value)| &**value)
    }

    pub fn has_class(&self, names: &[&str]) -> bool {
        let classes = self.attribute("class").unwrap_or("");
        (classes.split_ascii_whitespace()).any(|class| names.contains(&class))
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            _ => None,
        })
    }

    /// The first element inside this one that passes `test`.
    pub fn find(&self, test: &impl Fn(&Element) -> bool) -> Option<&Element> {
        (self.elements()).find_map(|it| if test(it) { Some(it) } else { it.find(test) })
    }

    /// All the text inside, as the source has it.
    pub fn text(&self) -> String {
        let pieces = self.children.iter().map(|node| match node {
            Node::Text(text) => text.clone(),
            Node::Element(element) => element.text(),
            Node::Comment(_) => String::new(),
        });
        pieces.collect()
    }
}

pub fn parse(source: &str) -> Element {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace(is_mark, "");
    let mut open = OpenElements::default();
    for token in Tokenizer::new_with_emitter(source, emitter).flatten() {
        match token {
            Token::StartTag(tag) => {
                let value =
                    |name: &'static str| Some((name, string(tag.attributes.get(name.as_bytes())?)));
                let element = Element {
                    name: string(&tag.name),
                    attributes: KEPT_ATTRIBUTES.into_iter().filter_map(value).collect(),
                    ..Element::default()
                };
                open.start(element, tag.self_closing);
            }
            Token::EndTag(tag) => open.end(&string(&tag.name)),
            Token::String(text) => open.add(Node::Text(string(&text))),
            Token::Comment(text) => open.add(Node::Comment(string(&text))),
            _ => {}
        }
    }
    open.close_to(0);
    open.root
}

#[derive(Default)]
struct OpenElements {
    root: Element,
    stack: Vec<Element>,
}

impl OpenElements {
    fn add(&mut self, node: Node) {
        (self.stack.last_mut().unwrap_or(&mut self.root).children).push(node);
    }

    fn close_to(&mut self, depth: usize) {
        while self.stack.len() > depth {
            if let Some(mut element) = self.stack.pop() {
                element.children.shrink_to_fit();
                self.add(Node::Element(element));
            }
        }
    }

    /// Closes the innermost of `names`, unless one of `scopes` is open inside it.
    fn close(&mut self, names: &[&str], scopes: &[&str]) {
        let is_in = |names: &[&str], element: &Element| names.contains(&&*element.name);
        let found = (self.stack.iter()).rposition(|it| is_in(names, it) || is_in(scopes, it));
        if let Some(depth) = found.filter(|&depth| is_in(names, &self.stack[depth])) {
            self.close_to(depth);
        }
    }

    /// HTML lets a page leave out the end tags of paragraphs, items, rows and cells.
    fn start(&mut self, element: Element, is_self_closing: bool) {
        match &*element.name {
            "li" => self.close(&["li"], &["ul", "ol", "table"]),
            "dd" | "dt" => self.close(&["dd", "dt"], &["dl", "table"]),
            "td" | "th" => self.close(&["td", "th"], &["table"]),
            "tr" => self.close(&["tr"], &["table"]),
            "body" => self.close(&["head"], &[]),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "p" | "pre" | "ul" | "ol" | "div"
            | "table" => {
                self.close(&["p"], &["table", "button"]);
            }
            _ => {}
        }
        if is_self_closing || VOID.contains(&&*element.name) {
            self.add(Node::Element(element));
        } else {
            self.close_to(DEEPEST);
            self.stack.push(element);
        }
    }

    fn end(&mut self, name: &str) {
        match name {
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                self.close(&["h1", "h2", "h3", "h4", "h5", "h6"], &["table"]);
            }
            "br" => {
                let name = name.to_owned();
                self.start(Element { name, ..Element::default() }, true);
            }
            _ => self.close(&[name], &["table"]),
        }
    }
}
