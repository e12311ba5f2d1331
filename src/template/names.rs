//! The names of variables in generated code. One name serves in all four languages.

use std::collections::HashSet;

/// Keywords, what the standard libraries define as macros, and what the templates name.
const RESERVED: &str = "_ abs abstract all and any args as asm assert async auto await become bool \
    boolean box break byte case catch char cin class compl concept const continue cout crate def \
    default del delete deque do double dyn elif else enum errno except explicit export extends \
    extern false file final finally float fn for friend from gen getline global goto if impl \
    implements import in inline input instanceof int interface ints is is_empty islice lambda len \
    let line linux list long loop macro main map match max min mod move mut mutable namespace \
    native new next nonlocal not null operator or out override package pass print priv private \
    protected pub public raise range re ref register requires return self short signed sizeof skip \
    solve static stderr stdin stdout str string struct super switch synchronized sys template text \
    this throw throws tokens trait transient true try type typedef typename typeof union unix \
    unsafe unsigned unsized use using vector virtual void volatile where while with word ws xor \
    yield has_word end_line at_end output answer i j i_3 i_4 i_5 i_6 item row test finish \
    require open split say hear tuple java alignas alignof and_eq bitand bitor char16_t char32_t char8_t co_await \
    co_return co_yield const_cast consteval constexpr constinit decltype dynamic_cast noexcept \
    not_eq nullptr or_eq reinterpret_cast static_assert static_cast thread_local typeid wchar_t \
    xor_eq restrict contract_assert strictfp std getchar putchar offsetof setjmp va_arg va_end \
    va_start va_copy";

#[derive(Clone, Default)]
pub struct Names {
    taken: HashSet<String>,
}

impl Names {
    /// `wanted` in lower case, or the nearest name that is valid and free.
    pub fn claim(&mut self, wanted: &str) -> String {
        let words = wanted.split(|c: char| !c.is_ascii_alphanumeric());
        let mut base = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
        let is_capital = base.starts_with(|c: char| c.is_ascii_uppercase());
        base.make_ascii_lowercase();
        if !base.starts_with(|c: char| c.is_ascii_lowercase()) {
            base.insert(0, 'x');
        }
        if base == "type" {
            base = "kind".into();
        } else if RESERVED.split(' ').any(|word| word == base) {
            base.push('_');
        }
        let first = [base.clone()].into_iter().chain(is_capital.then(|| format!("big_{base}")));
        let mut names = first.chain((2..).map(|number| format!("{base}{number}")));
        names.find(|name| self.taken.insert(name.clone())).unwrap_or_default()
    }
}

/// The counter of a loop that is inside `depth` others.
pub fn counter(depth: usize) -> String {
    match depth {
        0 => "i".into(),
        1 => "j".into(),
        _ => format!("i_{}", depth + 1),
    }
}
