//! Chooses the compiler's warnings that point at bugs, and not at style.

use super::diagnostics::CompilerMessages;

const RUST_LINTS: &[&str] = &[
    "path_statements",
    "unconditional_recursion",
    "unreachable_code",
    "unreachable_patterns",
    "unused_assignments",
    "unused_comparisons",
    "unused_must_use",
];
/// Correct contest code in C and C++ draws these all the time.
const C_NOISE: &[&str] = &[
    "[-Wchar-subscripts",
    "[-Wcomment",
    "[-Wdeprecated",
    "[-Wlogical-op-parentheses",
    "[-Wregister",
    "[-Wreorder",
    "[-Wshift-op-parentheses",
    "[-Wsign-co",
    "[-Wunknown-pragmas",
    "[-Wunused-but-set",
    "[-Wunused-const",
    "[-Wunused-function",
    "[-Wunused-local",
    "[-Wunused-parameter",
    "[-Wunused-result",
    "[-Wunused-variable",
    "[-Wvla",
];
const KOTLIN_BUG: &str = ": warning: unreachable code";
/// Parts of gcc's warnings under `-Wparentheses` that point at no bug.
const HARMLESS_PRECEDENCE: [&str; 3] = [" inside ", " within ", "arithmetic in operand of"];

/// These find behaviour that is undefined, so a solution that passes here may fail on the judge.
const UNDEFINED: &[&str] = &[
    "uninitialized",
    "[-Waggressive-loop",
    "[-Warray-bounds",
    "[-Wdiv",
    "[-Wformat=",
    "[-Wformat]",
    "[-Winteger-overflow",
    "[-Woverflow",
    "[-Wreturn-local-addr",
    "[-Wreturn-stack-address",
    "[-Wreturn-type",
    "[-Wsequence-point",
    "[-Wshift-count",
    "[-Wunsequenced",
];

/// Whether one of the lines of [`of`] is worth reading though every case passes.
pub fn is_of_undefined_behaviour(warning: &str) -> bool {
    let flag = warning.rfind("[-W").map_or("", |at| &warning[at..]);
    UNDEFINED.iter().any(|sign| flag.contains(sign))
}

/// One line for each, which starts with its place in the file `main`.
pub fn of(messages: &CompilerMessages, main: &str) -> Vec<String> {
    let lints = messages.warnings.iter();
    let lints = lints.filter(|warning| RUST_LINTS.contains(&warning.code()));
    let lints = lints.filter_map(|warning| {
        let (line, column) = warning.position_in(main)?;
        Some(format!("{main}:{line}:{column}: {}", warning.message))
    });
    let others = messages.text.lines().filter_map(|line| {
        let line = Some(line).filter(|line| line.starts_with(main))?;
        let is_noise = C_NOISE.iter().any(|sign| line.contains(sign))
            || (line.contains("[-Wparentheses")
                && HARMLESS_PRECEDENCE.iter().any(|sign| line.contains(sign)));
        let is_chosen = line.contains("[-W") || line.ends_with(KOTLIN_BUG);
        let of_c = line.split_once(": warning: ");
        let of_c = of_c.filter(|_| is_chosen && !is_noise);
        let (place, message) = of_c.or(line.split_once(": SyntaxWarning: "))?;
        Some(format!("{place}: {message}"))
    });
    let mut warnings: Vec<_> = lints.chain(others).collect();
    warnings.dedup();
    warnings
}
