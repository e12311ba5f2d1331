//! Removing the HTML that another tool left in a sample.

use regex_lite::Regex;

use super::{Item, Note};

/// Tells that [`without_html`] changed a sample.
pub fn note() -> Note {
    Note::Guessed(Item::Cases, "HTML such as `<br>` was removed from the samples".into())
}

/// `text` with a line break for each `<br>` and `<div>`. A text with other tags is left alone,
/// since its problem is probably about HTML.
pub fn without_html(text: &str) -> String {
    if !["<br", "<div", "&nbsp;"].iter().any(|it| text.contains(it)) {
        return text.to_owned();
    }
    let pattern = |text| Regex::new(text).expect("the pattern is fixed");
    // A `<br>` that ends a `<div>` adds no line, and neither does an empty `<div>`.
    let line_end = pattern(r"(?:<br ?/?>)?(?:</div>\r?\n?)+|<br ?/?>\r?\n?");
    let lines = pattern(r"<div(?: [^<>]*)?></div>").replace_all(text, "");
    let lines = line_end.replace_all(&lines, "\n");
    let lines = pattern(r"([^\n>])<div(?: [^<>]*)?>").replace_all(&lines, "$1\n");
    let plain = pattern(r"</?(?:div|span)(?: [^<>]*)?>").replace_all(&lines, "");
    if pattern(r"</?[a-zA-Z]+[^<>\n]*>").is_match(&plain) {
        return text.to_owned();
    }
    pattern(r"(?m)^&nbsp;(\r?)$").replace_all(&plain, "$1").replace("&nbsp;", " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_become_line_breaks() {
        for (text, cleaned) in [
            ("1 2<br>3<br />\n4", "1 2\n3\n4"),
            ("<div class=\"a\">1</div><div><br></div><div>a < b</div>\n", "1\n\na < b\n"),
            ("1<div>2</div><div title=\"x\"></div>", "1\n2\n"),
            ("1&nbsp;2\n&nbsp;\n3\n", "1 2\n\n3\n"),
            ("<p>a<br>b&nbsp;</p>", "<p>a<br>b&nbsp;</p>"),
        ] {
            assert_eq!(without_html(text), cleaned);
        }
    }
}
