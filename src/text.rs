//! Text as people save, type and sort it.

use std::cmp::Ordering;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The text in `bytes`, without a BOM and with `\n` for every line end. `None` for binary data.
///
/// `declared` is what a page says of its encoding. It counts unless the bytes are Unicode.
pub fn decode(bytes: &[u8], declared: Option<&'static Encoding>) -> Option<String> {
    let unicode = unicode_encoding(bytes).or(str::from_utf8(bytes).is_ok().then_some(UTF_8));
    let encoding = unicode.or(declared).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // Without this hint, a short Chinese title or file name is taken for Korean.
        detector.guess(Some(b"cn"), Utf8Detection::Deny)
    });
    let (text, has_errors) = encoding.decode_with_bom_removal(bytes);
    // A stray NUL comes from a faulty copy, but no text has many such bytes.
    let is_binary = text.bytes().filter(|&byte| byte < b'\t').count() * 100 > text.len();
    let is_damaged = has_errors && unicode.is_some();
    (!is_binary && !is_damaged)
        .then(|| text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The encoding that a file's first bytes show: by a BOM, or as UTF-16 by the zero byte beside
/// each ASCII character. `chardetng` does not look for UTF-16.
pub fn unicode_encoding(start: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_bom(start).map(|(encoding, _)| encoding).or_else(|| {
        let pairs = start[..start.len().min(1024)].chunks_exact(2);
        let ascii = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        let mostly = |low: usize| {
            let is_ascii = |pair: &&[u8]| ascii(pair[low]) && pair[1 - low] == 0;
            let count = pairs.clone().filter(is_ascii).count();
            count >= 2 && count * 4 >= pairs.len()
        };
        (mostly(0).then_some(UTF_16LE)).or_else(|| mostly(1).then_some(UTF_16BE))
    })
}

/// For source code, whose other bytes must stay as they are.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Turns no-break and full-width spaces into plain ones, and drops those of no width.
pub fn plain_spaces(text: &str) -> String {
    let plain = |c| match c {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => Some(' '),
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        c => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

/// The candidate that the user probably meant, if `typed` is a typo.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let edits = strsim::normalized_damerau_levenshtein(&typed, &candidate);
        let is_part = typed.len() >= 3 && candidate.contains(&typed);
        if is_part { 0.5 + edits / 2.0 } else { edits }
    };
    candidates
        .into_iter()
        .map(|candidate| (likeness(candidate), candidate))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, candidate)| candidate)
}

/// The help for a mistyped name.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(typed, known).map(|nearest| format!("did you mean `{nearest}`?"))
}

/// Orders names with runs of digits by value: `2` before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|x, y| x.is_ascii_digit() && y.is_ascii_digit()).map(|piece| {
            let zeros = piece.iter().take_while(|&&byte| byte == b'0').count();
            let is_number = piece[0].is_ascii_digit();
            let class = if is_number { b'0' } else { piece[0] };
            (class, piece.len() - zeros, &piece[zeros..])
        })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `and 3 more`, for a list of `total` items that shows at most `shown`.
pub fn and_more(total: usize, shown: usize) -> Option<String> {
    (total > shown).then(|| format!("and {} more", total - shown))
}

/// `52,000` for `52000`.
pub fn with_thousands(digits: &str) -> String {
    let groups = digits.as_bytes().rchunks(3).rev();
    Vec::from_iter(groups.map(String::from_utf8_lossy)).join(",")
}

/// A character that a terminal would obey, hide or mistake for a space, as an escape.
pub fn escape(c: char) -> Option<String> {
    let is_hidden = c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}');
    is_hidden.then(|| match c {
        '\t' | '\r' | '\n' => c.escape_default().to_string(),
        '\0'..='\x7f' => format!("\\x{:02x}", c as u8),
        _ => c.escape_unicode().to_string(),
    })
}

/// Each character or stray byte of `bytes`: where it starts, and how to show it safely.
pub fn glyphs(bytes: &[u8]) -> Vec<(usize, String)> {
    let mut glyphs = Vec::new();
    let mut offset = 0;
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            glyphs.push((offset, escape(c).unwrap_or_else(|| c.to_string())));
            offset += c.len_utf8();
        }
        for byte in chunk.invalid() {
            glyphs.push((offset, format!("\\x{byte:02x}")));
            offset += 1;
        }
    }
    glyphs
}

/// One line of a program's bytes, with nothing hidden in it.
pub fn visible(bytes: &[u8]) -> String {
    glyphs(bytes).into_iter().map(|(_, glyph)| glyph).collect()
}

/// The longest start of `text` that has at most `bytes` bytes.
pub fn prefix(text: &str, bytes: usize) -> &str {
    &text[..(0..=bytes.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)]
}

/// At most `most` characters, with `…` where some were cut.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = "样例 one\n2\n";
        let windows = clean.replace('\n', "\r\n");
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            format!("\u{feff}{windows}").into_bytes(),
            [&[0xff, 0xfe], &utf16[..]].concat(),
            utf16,
            encoding_rs::GB18030.encode(clean).0.into_owned(),
        ] {
            assert_eq!(decode(&bytes, None).as_deref(), Some(clean));
        }
    }

    #[test]
    fn an_old_encoding_is_declared_or_guessed() {
        use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251};
        for (text, encoding, declared) in [
            ("1 ≤ n", GBK, None),
            ("Ограничение по времени на тест", WINDOWS_1251, None),
            ("入力は以下の形式", SHIFT_JIS, Some(SHIFT_JIS)),
            ("入力", UTF_8, Some(SHIFT_JIS)),
        ] {
            assert_eq!(decode(&encoding.encode(text).0, declared).as_deref(), Some(text));
        }
    }

    #[test]
    fn binary_data_and_damaged_unicode_are_no_text() {
        let noise = Vec::from_iter((0..=255).cycle().take(1000));
        assert_eq!([&noise[..], b"\xef\xbb\xbfa\xff"].map(|it| decode(it, None)), [None, None]);
    }

    #[test]
    fn a_prefix_keeps_whole_characters() {
        assert_eq!([0, 2, 3, 9].map(|bytes| prefix("aéb", bytes)), ["", "a", "aé", "aéb"]);
    }

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["a10", "10", "a2", "2", "02", "a2b", "b/1"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["02", "2", "10", "a2", "a2b", "a10", "b/1"]);
    }

    #[test]
    fn a_slip_finds_its_word() {
        let keys = ["time_limit", "memory_limit", "title"];
        assert_eq!(nearest("timelimit", keys), Some("time_limit"));
        assert_eq!(nearest("memory", keys), Some("memory_limit"));
        assert_eq!(nearest("xyz", keys), None);
    }
}
