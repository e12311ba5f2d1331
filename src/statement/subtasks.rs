//! A statement's table or list of subtasks, each with its points and its conditions.

use regex_lite::Regex;

use super::document::{Block, Document, Role};
use super::inline::Text;
use super::lexicon::bounds::{NO_CONDITION, NO_FURTHER_CONSTRAINTS};
use super::pattern::pattern;
use crate::format::syntax::Constraint;

const SECTIONS: [Role; 5] =
    [Role::Scoring, Role::Constraints, Role::Notes, Role::Input, Role::Output];
const MOST_SUBTASKS: usize = 50;
const MOST_CONDITIONS: usize = 12;

#[derive(Debug)]
pub struct Subtask {
    pub points: f64,
    /// As the statement words them.
    pub(super) conditions: Vec<Text>,
    /// Whether the statement has more conditions than were kept.
    pub(super) has_more: bool,
    /// What inference made of the conditions, and whether that is all that they say.
    pub constraints: Vec<Constraint>,
    pub is_complete: bool,
}

impl Subtask {
    fn new(points: &str, conditions: impl Iterator<Item = String>) -> Option<Self> {
        let (remark, nothing) = (pattern(NO_FURTHER_CONSTRAINTS), pattern(NO_CONDITION));
        let conditions = conditions.map(|it| Text::from_marked(&remark.replace_all(&it, "")));
        let mut all = conditions.filter(|it| !nothing.is_match(it));
        let conditions = Vec::from_iter(all.by_ref().take(MOST_CONDITIONS));
        Some(Self {
            points: points_in(points)?,
            is_complete: conditions.is_empty(),
            has_more: all.next().is_some(),
            conditions,
            constraints: Vec::new(),
        })
    }
}

pub fn read(document: &Document) -> Vec<Subtask> {
    let tables = document.blocks(&SECTIONS).filter_map(|block| match block {
        Block::Table(rows) => from_table(rows),
        _ => None,
    });
    let mut candidates = tables.chain(std::iter::once_with(|| from_list(document)));
    candidates.find(|it| (2..=MOST_SUBTASKS).contains(&it.len())).unwrap_or_default()
}

fn points_in(text: &str) -> Option<f64> {
    let digits = text.trim().split(|c: char| !c.is_ascii_digit() && c != '.').next()?;
    digits.parse().ok().filter(|points: &f64| points.is_finite())
}

fn from_table(rows: &[Vec<Text>]) -> Option<Vec<Subtask>> {
    let (header, rows) = rows.split_first()?;
    let column = |words: Regex| header.iter().position(|cell| words.is_match(cell));
    let points = column(pattern("(?i)point|score|分值|分数|得分|配点"))?;
    let number = column(pattern("(?i)subtask|group|子任务|小課題"))?;
    let dependencies = column(pattern("(?i)depend|依赖"));
    let subtask = |row: &Vec<Text>| {
        let cells = header.iter().zip(row).enumerate();
        let others = cells
            .filter(|(at, _)| ![Some(points), Some(number), dependencies].contains(&Some(*at)));
        // A heading such as `n <=` or `n` is the start of each cell below it.
        let condition = |(_, (heading, cell)): (usize, (&Text, &Text))| {
            let is_joined = heading.ends_with(['<', '=']) || cell.starts_with(['<', '=', '>']);
            match is_joined && !cell.is_empty() {
                true => format!("{} {}", &**heading, &**cell),
                false => (**cell).to_owned(),
            }
        };
        Subtask::new(row.get(points)?, others.map(condition))
    };
    rows.iter().take(MOST_SUBTASKS + 1).map(subtask).collect()
}

/// Lines such as `Subtask 2 (30 points): n <= 1000`.
fn from_list(document: &Document) -> Vec<Subtask> {
    let line =
        pattern(r"(?i)^(?:subtask|子任务)\s*#?\s*\d+\s*[(\[]\s*(\d+)[^)\]]{0,12}[)\]]\s*:?(.*)");
    let subtask = |text: &Text| {
        let found = line.captures(text)?;
        Subtask::new(&found[1], std::iter::once(found[2].to_owned()))
    };
    let subtasks = document.texts(&SECTIONS).filter_map(subtask);
    subtasks.take(MOST_SUBTASKS + 1).collect()
}
