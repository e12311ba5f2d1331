//! Which input belongs with which answer, going by their names.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::tree::Tree;
use crate::intake::blob::Blob;
use crate::intake::{Draft, DraftCase, Note, paths};
use crate::text::natural_order;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum FileRole {
    Input,
    Answer,
}

/// Words that may stand anywhere in a name. Of two answers to one input, the earlier word wins.
const WORDS: [(&str, FileRole); 10] = [
    ("in", FileRole::Input),
    ("input", FileRole::Input),
    ("inp", FileRole::Input),
    ("ans", FileRole::Answer),
    ("answer", FileRole::Answer),
    ("expected", FileRole::Answer),
    ("out", FileRole::Answer),
    ("output", FileRole::Answer),
    ("ou", FileRole::Answer),
    ("ok", FileRole::Answer),
];

/// One file of a case: its input or its answer.
struct Half<'a> {
    path: &'a str,
    content: &'a Blob,
    case: String,
    rank: usize,
}

#[derive(Default)]
pub struct Paired {
    pub cases: Vec<DraftCase>,
    /// The name of each case, by the path and by the file name of its input and of its answer.
    /// Each is also there in lower case, unless another file has that name.
    case_of_file: HashMap<String, String>,
    /// The name of each case that the settings made of an input and an answer.
    joined: HashMap<[Option<String>; 2], String>,
    names: HashSet<String>,
    unpaired: Vec<String>,
    /// Files that look like neither an input nor an answer, and cases that the settings leave out.
    pub others: Vec<String>,
    /// Those of `unpaired` and `others` that the settings gave a use.
    used: HashSet<String>,
}

impl Paired {
    pub fn mark_used(&mut self, path: &str) {
        self.used.insert(path.to_owned());
    }

    /// The name of the case that has this input or answer.
    pub fn case_of(&self, file: &str) -> Option<&String> {
        self.case_of_file.get(file).or_else(|| self.case_of_file.get(&file.to_lowercase()))
    }

    /// The case of these files, whatever their names. A file that is not given is empty.
    /// `None` if the tree lacks one of them.
    pub fn join(
        &mut self,
        tree: &Tree,
        input: Option<&str>,
        answer: Option<&str>,
    ) -> Option<String> {
        let case = input.and_then(|input| self.case_of(input));
        if case.is_some() && answer.is_none_or(|answer| self.case_of(answer) == case) {
            return case.cloned();
        }
        let key = [input, answer].map(|path| path.map(str::to_owned));
        if let Some(name) = self.joined.get(&key) {
            return Some(name.clone());
        }
        let content = |path: Option<&str>| match path {
            Some(path) => tree.get(path).cloned(),
            None => Some(Blob::of_text(String::new())),
        };
        let (file, input_content, answer_content) =
            (paths::split_folder(input.or(answer)?).1, content(input)?, content(answer)?);
        let stem = file.rsplit_once('.').filter(|it| !it.0.is_empty()).map_or(file, |it| it.0);
        let mut name = stem.to_owned();
        while !self.names.insert(name.to_lowercase()) {
            name = format!("{name}-{}", self.joined.len() + 1);
        }
        self.cases.push(DraftCase {
            name: name.clone(),
            input: input_content,
            answer: Some(answer_content),
        });
        input.into_iter().chain(answer).for_each(|path| self.mark_used(path));
        self.joined.insert(key, name.clone());
        Some(name)
    }

    /// Keeps the cases of `names`. The other cases are reported as not used.
    pub fn keep_only(&mut self, names: &HashSet<&str>) {
        let unlisted = self.cases.extract_if(.., |case| !names.contains(&*case.name));
        self.others.extend(unlisted.map(|case| format!("the case {}", case.name)));
        self.cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    }

    /// Gives the draft its cases, and names the files that nothing has used.
    pub fn finish(mut self, draft: &mut Draft) {
        let is_helper = |path: &str| draft.helpers.contains_key(paths::split_folder(path).1);
        for files in [&mut self.unpaired, &mut self.others] {
            files.retain(|path| !self.used.contains(path) && !is_helper(path));
        }
        draft.cases = self.cases;
        draft.notes.extend(Note::listing(self.unpaired, Note::Unpaired));
        draft.notes.extend(Note::listing(self.others, Note::Unused));
    }
}

pub fn is_case_file(path: &str) -> bool {
    classify(path).is_some()
}

/// An input without an answer is left out, unless there are no answers at all.
pub fn pair<'a>(files: impl Iterator<Item = (&'a str, &'a Blob)>) -> Paired {
    let (mut paired, mut in_lower_case) = (Paired::default(), Vec::new());
    let mut by_case: BTreeMap<String, [Vec<Half>; 2]> = BTreeMap::new();
    let files: Vec<_> = files.collect();
    let folders = RoleFolders::of(files.iter().map(|(path, _)| *path));
    for (path, content) in files {
        match folders.classify(path).or_else(|| classify(path)) {
            Some((case, role, rank)) => {
                let halves = by_case.entry(case.to_lowercase()).or_default();
                halves[role as usize].push(Half { path, content, case, rank });
            }
            None => paired.others.push(path.to_owned()),
        }
    }
    let has_answers = by_case.values().any(|[_, answers]| !answers.is_empty());
    for [inputs, answers] in by_case.into_values() {
        let (inputs, mut answers) =
            (best_by_name(inputs, &mut paired), best_by_name(answers, &mut paired));
        // Letter case matters only where it tells two cases apart.
        let is_alone = inputs.len() == 1;
        for (name, input) in inputs {
            let answer = (answers.remove(&name))
                .or_else(|| is_alone.then(|| answers.pop_first())?.map(|(_, answer)| answer));
            if answer.is_none() && has_answers {
                paired.unpaired.push(input.path.to_owned());
                continue;
            }
            for half in [&input].into_iter().chain(&answer) {
                let file = paths::split_folder(half.path).1.to_owned();
                in_lower_case
                    .extend([&file, half.path].map(|it| (it.to_lowercase(), name.clone())));
                paired.case_of_file.entry(file).or_insert(name.clone());
                paired.case_of_file.insert(half.path.to_owned(), name.clone());
            }
            paired.cases.push(DraftCase {
                name,
                input: input.content.clone(),
                answer: answer.map(|answer| answer.content.clone()),
            });
        }
        paired.unpaired.extend(answers.values().map(|answer| answer.path.to_owned()));
    }
    for (file, name) in in_lower_case {
        paired.case_of_file.entry(file).or_insert(name);
    }
    let shared = paths::common_folder(paired.cases.iter().map(|case| &*case.name)).len();
    let names = paired.cases.iter_mut().map(|case| &mut case.name);
    for name in names.chain(paired.case_of_file.values_mut()) {
        name.drain(..shared);
    }
    paired.names = paired.cases.iter().map(|case| case.name.to_lowercase()).collect();
    paired.cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    paired.unpaired.sort_by(|a, b| natural_order(a, b));
    paired
}

fn best_by_name<'a>(mut halves: Vec<Half<'a>>, paired: &mut Paired) -> BTreeMap<String, Half<'a>> {
    halves.sort_by_key(|half| std::cmp::Reverse(half.rank));
    let mut best = BTreeMap::new();
    for half in halves {
        let beaten = best.insert(half.case.clone(), half);
        paired.unpaired.extend(beaten.map(|half| half.path.to_owned()));
    }
    best
}

fn word(text: &str) -> Option<(FileRole, usize)> {
    let rank = WORDS.iter().position(|(word, _)| word.eq_ignore_ascii_case(text))?;
    Some((WORDS[rank].1, rank))
}

/// The folder above one such as `in/` or `outputs/`, and the role and rank that its name gives.
fn role_folder(folder: &str) -> Option<(&str, FileRole, usize)> {
    let (parent, last) = paths::split_folder(folder.trim_end_matches('/'));
    let (role, rank) = word(last.trim_end_matches(['s', 'S'])).or_else(|| word(last))?;
    Some((parent, role, rank))
}

fn is_neutral(extension: &str) -> bool {
    matches!(&*extension.to_lowercase(), "" | "txt" | "dat")
}

/// The names that folders such as `in/` and `out/` hold, with and without their extensions.
struct RoleFolders<'a>(HashSet<(&'a str, FileRole, String)>);

impl<'a> RoleFolders<'a> {
    fn of(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut held = HashSet::new();
        for (folder, file) in paths.map(paths::split_folder) {
            if let Some((parent, role, _)) = role_folder(folder) {
                let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
                held.extend([file, stem].map(|name| (parent, role, name.to_lowercase())));
            }
        }
        Self(held)
    }

    /// Where both folders hold a name, the folder decides: `out/in_01.txt` is an answer.
    fn classify(&self, path: &'a str) -> Option<(String, FileRole, usize)> {
        let (folder, file) = paths::split_folder(path);
        let (parent, role, folder_rank) = role_folder(folder)?;
        let other = match role {
            FileRole::Input => FileRole::Answer,
            FileRole::Answer => FileRole::Input,
        };
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let (shared, name, rank) = match word(extension) {
            Some((own, rank)) if own == role => (stem, stem, rank),
            Some(_) => (file, stem, WORDS.len()),
            None if is_neutral(extension) => (stem, stem, folder_rank),
            None if is_case_file(path) => (file, file, folder_rank),
            None => return None,
        };
        let is_shared = self.0.contains(&(parent, other, shared.to_lowercase()));
        (is_shared && !name.is_empty()).then(|| (format!("{parent}{name}"), role, rank))
    }
}

/// The case's name, the file's role in it, and its rank among files of that role.
fn classify(path: &str) -> Option<(String, FileRole, usize)> {
    let (folder, file) = paths::split_folder(path);
    let by_folder = role_folder(folder);
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let extension = extension.to_lowercase();
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let is_neutral = is_neutral(&extension);
    let last_rank = WORDS.len();

    let by_file = match (&*stem.to_lowercase(), &*extension) {
        ("i", number) if is_number(number) => Some((extension.clone(), FileRole::Input, last_rank)),
        ("o", number) if is_number(number) => {
            Some((extension.clone(), FileRole::Answer, last_rank))
        }
        (_, "a" | "sol") if stem.ends_with(|c: char| c.is_ascii_digit()) => {
            Some((stem.to_owned(), FileRole::Answer, last_rank))
        }
        _ if is_neutral => without_word(stem),
        _ if word(extension.trim_end_matches(|c: char| c.is_ascii_digit())).is_some() => {
            without_word(file)
        }
        _ if extension.starts_with(|c: char| c.is_ascii_digit()) && extension != "7z" => {
            without_word(file)
        }
        _ => None,
    };
    let (name, role, rank) = match (by_file, by_folder) {
        (Some(found), _) => found,
        (None, Some((_, role, rank))) if is_neutral => (stem.to_owned(), role, rank),
        _ if is_number(stem) && is_neutral => (stem.to_owned(), FileRole::Input, last_rank),
        _ => return None,
    };
    let folder = by_folder.map_or(folder, |(parent, ..)| parent);
    let name = if name.is_empty() { "case" } else { &name };
    Some((format!("{folder}{name}"), role, rank))
}

/// Removes the last word such as `in` or `out`: `game.in.2` gives `game.2`, `input7` gives `7`.
fn without_word(name: &str) -> Option<(String, FileRole, usize)> {
    let mut end = name.len();
    let mut runs =
        (name.as_bytes()).chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()).rev();
    runs.find_map(|run| {
        end -= run.len();
        let (role, rank) = word(str::from_utf8(run).ok()?)?;
        let separators = ['.', '_', '-', ' '];
        let (before, after) = (&name[..end], &name[end + run.len()..]);
        let rest = [before, after.trim_start_matches(separators)].concat();
        Some((rest.trim_matches(separators).to_owned(), role, rank))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Pairs files that hold their own names.
    fn paired(names: &str) -> (Vec<String>, Vec<String>) {
        let files: Vec<_> =
            (names.split(' ').map(|name| (name, Blob::of_text(name.into())))).collect();
        let paired = pair(files.iter().map(|(name, content)| (*name, content)));
        let draft = Draft { cases: paired.cases, ..Default::default() };
        (crate::intake::testing::cases(&draft), paired.unpaired)
    }

    #[test]
    fn every_layout_pairs_up() {
        for (input, answer, name) in [
            ("test/sample-1.in", "test/sample-1.out", "sample-1"),
            ("Game001.IN", "game001.Ans", "Game001"),
            ("I.10", "o.10", "10"),
            ("INPUT1.TXT", "output1.txt", "1"),
            ("tests/01", "tests/01.A", "01"),
            ("in/random_00.in", "out/random_00.out", "random_00"),
            ("in/a.txt", "out/a.txt", "a"),
            ("q/in/in_01.txt", "q/out/in_01.txt", "in_01"),
            ("in/all_ok.txt", "out/all_ok.out", "all_ok"),
            ("in/1.in", "out/1.in", "1"),
            ("in/game.in.2", "out/game.in.2", "game.in.2"),
            ("input/1.in", "input/1.out", "1"),
            ("inputs/input00.txt", "outputs/output00.txt", "00"),
            ("test_input.txt", "test_output.txt", "test"),
            ("game.in.2a", "game.out.2a", "game.2a"),
            ("game.in3", "game.ou3", "game.3"),
            ("1.in.txt", "1.out.txt", "1"),
            ("in_out.in", "in_out.out", "in_out"),
            ("input.txt", "output.txt", "case"),
            ("样例1.in", "样例1.out", "样例1"),
        ] {
            let expected = vec![format!("{name}: {input} => {answer}")];
            assert_eq!(paired(&format!("{input} {answer}")), (expected, vec![]));
        }
    }

    #[test]
    fn halves_without_a_partner_are_named() {
        let (cases, unpaired) = paired("1.in 1.out 1.ans 2.in 3.out A.in a.in a.out main.cpp");
        assert_eq!(cases, ["1: 1.in => 1.ans", "a: a.in => a.out"]);
        assert_eq!(unpaired, ["1.out", "2.in", "3.out", "A.in"]);
        assert_eq!(paired("10.in 2.in").0, ["2: 2.in => ?", "10: 10.in => ?"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(128))]

        #[test]
        fn no_file_is_lost_or_used_twice(
            names in prop::collection::btree_set("(in/|out/|x/)?(in|OUT|i|o|样|a|A)?[12]?\\.(in|out|ans|a|1|txt)", 0..12)
        ) {
            let empty = Blob::of_text(String::new());
            let paired = pair(names.iter().map(|name| (&**name, &empty)));
            let used: usize = paired.cases.iter().map(|case| 1 + case.answer.iter().len()).sum();
            prop_assert_eq!(used + paired.unpaired.len() + paired.others.len(), names.len());
            prop_assert!(paired.cases.windows(2).all(|two| two[0].name != two[1].name));
        }
    }
}
