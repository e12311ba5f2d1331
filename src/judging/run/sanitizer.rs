//! The reports of the sanitizers and checked containers of C and C++.

const ADDRESS_ERROR: &str = "ERROR: AddressSanitizer: ";
const ADDRESS_SUMMARY: &str = "SUMMARY: AddressSanitizer: ";
const UNDEFINED: &str = ": runtime error: ";
/// How a conversion's report starts a number just below 2^64, as in `int last = v.size() - 1`.
/// That gives the small negative number that was meant.
const WRAPPED_SIZE: &str = "' of value 18446744073";
/// In libstdc++'s debug mode, these stand before and after the reason.
const FUNCTION: &str = "\nIn function:\n";
const OBJECTS: &str = "\n\nObjects involved in the operation";
/// The signals by which a program ends itself, after it has printed its own reason.
const OWN_SIGNALS: [&str; 3] = ["ABRT", "ILL", "TRAP"];

pub enum Report<'a> {
    /// Undefined behaviour: `file:line:column`, and what happened there.
    Undefined { place: &'a str, reason: &'a str },
    /// The address sanitizer's name for an error, such as `heap-buffer-overflow`.
    Address(&'a str),
    /// A checked container's complaint.
    Container(String),
}

pub fn read(stderr: &str) -> Option<Report<'_>> {
    let undefined = || {
        let mut lines = stderr.lines().rev().filter(|it| !it.contains(WRAPPED_SIZE));
        let (place, reason) = lines.find_map(|it| it.split_once(UNDEFINED))?;
        Some(Report::Undefined { place, reason })
    };
    let address = || {
        let name = stderr.rsplit_once(ADDRESS_SUMMARY)?.1.split_whitespace().next()?;
        (!OWN_SIGNALS.contains(&name)).then_some(Report::Address(name))
    };
    undefined().or_else(address).or_else(|| container(stderr).map(Report::Container))
}

/// libstdc++'s debug mode writes a paragraph. Its light checks, and libc++, write one line.
fn container(stderr: &str) -> Option<String> {
    if let Some((_, rest)) = stderr.rsplit_once("\nError: ")
        && let Some((paragraph, _)) = rest.split_once(OBJECTS)
    {
        let words: Vec<_> = paragraph.split_whitespace().collect();
        return Some(words.join(" ").trim_end_matches('.').to_owned());
    }
    let mut in_headers = stderr.lines().rev().filter(|line| line.contains("/c++/"));
    in_headers.find_map(|line| {
        let at = line.rfind(": Assertion '").or(line.rfind("assertion "))?;
        Some(line[at..].trim_start_matches(": ").to_owned())
    })
}

/// Of the debug mode's paragraphs, only the reason stays. The others spell out templates.
fn without_container_types(stderr: &str) -> String {
    let shortened = || {
        let (before, rest) = stderr.rsplit_once(FUNCTION)?;
        // The last line before it names the header.
        let before = &before[..before.rfind('\n').map_or(0, |end| end + 1)];
        let (reason, objects) = rest[rest.find("Error: ")?..].split_once(OBJECTS)?;
        let after = objects.rsplit_once("\n    }\n").map_or("", |it| it.1);
        Some(format!("{before}{reason}\n{after}"))
    };
    shortened().unwrap_or_else(|| stderr.to_owned())
}

/// The frames of the first backtrace, innermost first. Later ones tell who allocated the memory.
pub fn frames(stderr: &str) -> impl Iterator<Item = &str> {
    let start = stderr.rfind(ADDRESS_ERROR).or(stderr.rfind(UNDEFINED));
    let lines = start.map_or("", |start| &stderr[start..]).lines();
    lines.skip_while(|line| frame(line).is_none()).map_while(frame)
}

/// The place in `#3 at main.cpp:7`, the form that `Program::launch` asks for.
fn frame(line: &str) -> Option<&str> {
    let (number, place) = line.trim_start().strip_prefix('#')?.split_once(" at ")?;
    number.parse::<u32>().ok().map(|_| place)
}

/// `stderr` without the parts of a report that tell a contestant nothing: the map of the shadow
/// memory, advice on the sanitizer itself, and the frames for which `is_own` does not hold.
pub fn condense(stderr: &str, is_own: impl Fn(&str) -> bool) -> String {
    let stderr = &without_container_types(stderr);
    let Some(start) = stderr.rfind(ADDRESS_ERROR).or(stderr.rfind(UNDEFINED)) else {
        return stderr.to_owned();
    };
    let end = stderr[start..].find("\nSUMMARY: ");
    let shown = &stderr[..end.map_or(stderr.len(), |end| start + end)];
    let is_noise = |line: &str| {
        line.starts_with("AddressSanitizer")
            || line.starts_with("==========")
            || line.starts_with("HINT: ")
            || line.contains("(longjmp and C++ exceptions")
    };
    let mut lines: Vec<&str> = Vec::new();
    for line in shown.lines().filter(|line| !is_noise(line)) {
        let last_frame = lines.last().and_then(|last| frame(last));
        if let Some(place) = frame(line) {
            // A recursion repeats one frame hundreds of times.
            lines.extend((is_own(place) && last_frame != Some(place)).then_some(line));
        } else if let Some((_, error)) = line.split_once(ADDRESS_ERROR) {
            let name = error.split(" on ").next().unwrap_or(error);
            lines.extend((!OWN_SIGNALS.contains(&name)).then_some(name));
        } else if !line.is_empty() || lines.last().is_some_and(|last| !last.is_empty()) {
            lines.push(line);
        }
    }
    lines.join("\n")
}
