//! The ways in which people and pages write maths, each with its plain spelling.
//!
//! Statements and `[input]` tables are both read through this module, so a formula that is
//! understood in one can be pasted into the other.

/// A plain spelling, the characters that stand for it, and the TeX commands that do. A spelling
/// that is a word has blanks around it.
const SIGNS: &[(&str, &str, &str)] = &[
    ("<=", "≤≦⩽", "le leq leqq leqslant"),
    (">=", "≥≧⩾", "ge geq geqq geqslant"),
    ("!=", "≠", "ne neq"),
    ("<", "", "lt textless"),
    (">", "", "gt textgreater"),
    ("*", "", "times cdot ast"),
    ("/", "÷⁄", "div"),
    ("...", "…⋯⋮⋱︙", "dots ldots cdots dotsc dotsb vdots ddots"),
    ("|", "", "vert lvert rvert mid"),
    ("~", "", "sim"),
    ("l", "", "ell"),
    ("'", "", "prime"),
    ("->", "→", "to rightarrow"),
    ("±", "", "pm"),
    ("{", "", "lbrace"),
    ("}", "", "rbrace"),
    ("[", "", "lbrack"),
    ("]", "", "rbrack"),
    (" floor(", "⌊", "lfloor"),
    (" ceil(", "⌈", "lceil"),
    (")", "⌋⌉", "rfloor rceil"),
    (" mod ", "", "bmod pmod"),
    (" sum ", "∑Σ", "Sigma"),
    (" in ", "∈", ""),
    (" equiv ", "≡", ""),
    (" ", "", "quad qquad space enspace"),
    // MathML's invisible signs for a product or a call, and commands that only set a size or a font.
    (
        "",
        "\u{2061}\u{2062}\u{2063}\u{2064}",
        "left right big Big bigl bigr Bigl Bigr bigg Bigg limits nolimits displaystyle textstyle \
        rm bf it tt sf em small large Large noindent hline allowbreak centering",
    ),
];
/// TeX commands that only choose a font for their argument.
const FONTS: &str = "text textrm textbf textit textsf textnormal emph mathrm mathit mathbf mathsf \
    mathbb mathcal boldsymbol bm operatorname mbox underline overline mathrel";
const THOUSANDS_MARKS: [&str; 9] =
    [",", "'", "_", " ", "\\,", "{,}", "\u{a0}", "\u{2009}", "\u{202f}"];

/// The plain spelling of a sign that ASCII does not have.
pub fn sign(c: char) -> Option<&'static str> {
    let mut signs = SIGNS.iter().filter(|_| !c.is_ascii());
    signs.find(|(_, characters, _)| characters.contains(c)).map(|(plain, ..)| *plain)
}

/// The plain spelling of a TeX command. A font has an empty one, and its argument stays.
pub fn command(name: &str) -> Option<&'static str> {
    let is_in = |names: &str| !name.is_empty() && names.split(' ').any(|it| it == name);
    let sign = SIGNS.iter().find(|(.., commands)| is_in(commands)).map(|(plain, ..)| *plain);
    sign.or_else(|| is_in(FONTS).then_some(""))
}

/// The ASCII character that `c` is a form of: `：` gives `:`, `×` gives `*`, and `𝑛` gives `n`.
pub fn narrow(c: char) -> char {
    let code = u32::from(c);
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((code - 0xfee0) as u8),
        // Thirteen alphabets of A to Z and a to z, then five rows of digits.
        '\u{1d400}'..='\u{1d6a3}' => match ((code - 0x1d400) % 52) as u8 {
            capital @ ..26 => char::from(b'A' + capital),
            small => char::from(b'a' + small - 26),
        },
        '\u{1d7ce}'..='\u{1d7ff}' => char::from(b'0' + ((code - 0x1d7ce) % 10) as u8),
        'ℎ' => 'h',
        'ℓ' => 'l',
        '−' | '‐' | '‑' => '-',
        '∣' | '│' => '|',
        '×' | '⋅' | '·' | '∙' | '∗' | '✕' => '*',
        '∼' | '〜' => '~',
        '′' => '\'',
        c => c,
    }
}

/// The plain form of a superscript such as `⁵`.
pub fn superscript(c: char) -> Option<char> {
    translated(c, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-n")
}

/// The plain form of a subscript such as `ᵢ`.
pub fn subscript(c: char) -> Option<char> {
    translated(c, "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn")
}

fn translated(c: char, forms: &str, plain: &str) -> Option<char> {
    let at = (!c.is_ascii()).then(|| forms.chars().position(|it| it == c))??;
    plain.chars().nth(at)
}

/// The mark and the three digits at the start of `text`, if they may be the `,000` of a number.
pub fn thousands_group(text: &str) -> Option<(&'static str, &str)> {
    let mark = THOUSANDS_MARKS.into_iter().find(|mark| text.starts_with(mark))?;
    let rest = &text[mark.len()..];
    let digits = rest.bytes().take(4).take_while(u8::is_ascii_digit).count();
    (digits == 3).then(|| (mark, &rest[..3]))
}

/// Whether `text`, which follows a number, starts with the `x` of `2 x 10^5` or `2x10^5`.
pub fn starts_with_cross(text: &str) -> bool {
    // Without a blank or an exponent, `x10` is a name. A copy has `105` for the power.
    let is_exponent = |c| matches!(c, '^' | '2'..='9') || superscript(c).is_some();
    text.strip_prefix(['x', 'X']).is_some_and(|rest| {
        rest.starts_with(" 10")
            || rest.strip_prefix("10").is_some_and(|it| it.starts_with(is_exponent))
    })
}
