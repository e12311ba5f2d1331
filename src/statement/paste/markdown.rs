//! Markdown's marks. They are read line by line, because a paste often has only some of them,
//! and because its samples are then plain lines that CommonMark would join into a paragraph.

use crate::statement::inline::{self, Text, is_mark};
use crate::statement::{plain, tex};
use crate::text::prefix;

/// A link, a tag or a piece of code ends within this many bytes.
const LONGEST_SPAN: usize = 400;
const ENTITIES: [(&str, &str); 7] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&le;", "<="),
    ("&ge;", ">="),
    ("&amp;", "&"),
    ("&quot;", "\""),
    ("&nbsp;", " "),
];
const TAGS: [&str; 16] = [
    "b", "i", "u", "p", "a", "em", "strong", "span", "div", "font", "center", "br", "img", "var",
    "code", "small",
];

/// The title of a line such as `## Input`, `**Input**` or `【输入】`.
pub fn heading(line: &str) -> Option<&str> {
    let line = line.trim();
    let title = line.trim_start_matches('#');
    if (1..=6).contains(&(line.len() - title.len())) && title.starts_with(' ') {
        return Some(title.trim_end_matches('#'));
    }
    [("**", "**"), ("【", "】")].iter().find_map(|(open, close)| {
        let title = line.trim_end_matches([':', '：']).strip_prefix(open)?.strip_suffix(close)?;
        let is_title = title.chars().count() <= 20 && !title.contains(['。', '.', '，', '*', '$']);
        is_title.then_some(title)
    })
}

/// What follows the bullet or the number of a list item.
pub fn item(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match line.len() - after_number.len() {
        0 => line.strip_prefix(['-', '*', '+']).filter(|rest| rest.starts_with([' ', '\t'])),
        1 | 2 => after_number.strip_prefix(". "),
        _ => None,
    };
    rest.or_else(|| line.strip_prefix(['•', '・', '●', '◦']))
}

/// The cells of a table's row. The rule below the first row has none.
pub fn row(line: &str) -> Option<Vec<Text>> {
    let line = line.trim();
    let inside = line.strip_prefix('|')?.strip_suffix('|')?;
    if inside.contains('-') && inside.chars().all(|c| "|-: ".contains(c)) {
        return Some(Vec::new());
    }
    // A bar inside a formula is an absolute value.
    let mut is_in_formula = false;
    let cells = inside.split(|c| {
        is_in_formula ^= c == '$';
        c == '|' && !is_in_formula
    });
    Some(cells.map(text).collect())
}

/// A line without emphasis, links, images and tags, and with its code and formulas marked.
pub fn text(line: &str) -> Text {
    let line = line.replace(is_mark, "");
    let mut marked = String::with_capacity(line.len());
    let mut rest = &*line;
    let mut is_in_formula = false;
    while let Some(at) = rest.find(['$', '`', '*', '!', '[', '<', '&', '\\', '^', '_', '~']) {
        marked += &rest[..at];
        rest = &rest[at..];
        let dollars = rest.len() - rest.trim_start_matches('$').len();
        is_in_formula ^= dollars > 0;
        let near = prefix(rest, LONGEST_SPAN);
        let found = entity(near).or_else(|| if is_in_formula { None } else { span(near) });
        let (piece, used) =
            found.unwrap_or_else(|| (rest[..dollars.max(1)].into(), dollars.max(1)));
        marked += &piece;
        rest = &rest[used..];
    }
    plain::text(&(marked + rest))
}

fn entity(text: &str) -> Option<(String, usize)> {
    let (name, sign) = ENTITIES.iter().find(|(name, _)| text.starts_with(name))?;
    Some(((*sign).to_owned(), name.len()))
}

/// What the mark at the start of `text` stands for, and how many bytes it covers.
fn span(text: &str) -> Option<(String, usize)> {
    let between = |open: &str, close: &str| {
        let (inside, _) = text.strip_prefix(open)?.split_once(close)?;
        Some((inside, open.len() + inside.len() + close.len()))
    };
    let link = |open: &str| {
        let (label, used) = between(open, "](").filter(|(label, _)| !label.contains(']'))?;
        Some((label, used + text[used..].find(')')? + 1))
    };
    let script = |sign, found: Option<(&str, usize)>| {
        found.map(|(inside, used)| (tex::script(sign, inside), used))
    };
    match text.as_bytes() {
        [b'*', b'*', ..] | [b'~', b'~', ..] => Some((String::new(), 2)),
        [b'`', ..] => (between("``", "``").or_else(|| between("`", "`")))
            .map(|(code, used)| (inline::literal(code), used)),
        [b'!', ..] => link("![").map(|(_, used)| (String::new(), used)),
        [b'[', ..] => link("[").map(|(label, used)| (label.to_owned(), used)),
        [b'^', ..] => script('^', between("^{", "}")),
        [b'_', ..] => script('_', between("_{", "}")),
        [b'\\', sign @ (b'*' | b'_' | b'#' | b'%' | b'<' | b'>' | b'~' | b'.' | b'-'), ..] => {
            Some((char::from(*sign).into(), 2))
        }
        [b'\\', ..] => {
            let length = 1 + text[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
            let sign = tex::to_plain(&text[..length]);
            (length > 2 && !sign.contains(char::is_alphabetic)).then_some((sign, length))
        }
        [b'<', ..] => (script('^', between("<sup>", "</sup>")))
            .or_else(|| script('_', between("<sub>", "</sub>")))
            .or_else(|| {
                let (tag, used) = between("<", ">")?;
                let (name, attributes) = tag.split_once(' ').unwrap_or((tag, "/"));
                let is_tag = TAGS.contains(&name.trim_matches('/'))
                    && (attributes == "/" || attributes.contains("=\""));
                is_tag.then(|| (String::new(), used))
            }),
        _ => None,
    }
}
