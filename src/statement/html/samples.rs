//! The samples of a page: the listings that its markup marks, or else those below the headings of
//! an input and an output.

use super::blocks::Mark;
use super::tree::Part;
use crate::statement::document::{Block, Sample};
use crate::statement::halves::{self, Half};
use crate::statement::heading::{self, Heading};

/// Which half of a sample each block is.
pub type Sides = Vec<Option<Half>>;

/// Takes the samples' data out of `blocks`. Empty lines around an input are data only if the
/// site's markup `is_exact`.
pub fn take(blocks: &mut Vec<Block>, sides: &Sides, is_exact: bool) -> Vec<Sample> {
    let listings = blocks.iter().zip(sides).enumerate().filter_map(|(at, pair)| match pair {
        (Block::Preformatted(listing), Some(half)) => Some((*half, (at, &*listing.raw))),
        _ => None,
    });
    let (halves, listings): (Vec<_>, Vec<_>) = listings.unzip();
    let mut samples = Vec::new();
    let mut is_taken = vec![false; blocks.len()];
    for (index, answer) in halves::answers(&halves).into_iter().enumerate() {
        let mut data = |index: usize| {
            is_taken[listings[index].0] = true;
            listings[index].1
        };
        if halves[index] == Half::Input {
            let input = input(data(index), is_exact);
            samples.push(Sample { input, answer: answer.map(data).map(tidy) });
        }
    }
    let mut is_taken = is_taken.into_iter();
    blocks.retain(|_| is_taken.next() == Some(false));
    Sample::without_repeats(samples)
}

/// Each run of a dialogue's lines as one sample: the jury's are the input, the others the answer.
pub fn dialogues(blocks: &[Block], marks: &[Mark]) -> Vec<Sample> {
    let turns = marks.iter().filter_map(|mark| match (mark.part, blocks.get(mark.at)?) {
        (Part::Dialogue(half), Block::Preformatted(it)) => Some((mark.at, half, tidy(&it.raw))),
        _ => None,
    });
    let turns: Vec<_> = turns.collect();
    let sample = |turns: &[(usize, Half, String)]| {
        let lines = |half| turns.iter().filter(|it| it.1 == half).map(|it| &*it.2).collect();
        Sample { input: lines(Half::Input), answer: Some(lines(Half::Answer)) }
    };
    turns.chunk_by(|a, b| a.0 + 1 == b.0).map(sample).collect()
}

pub fn by_marks(blocks: &[Block], marks: &[Mark]) -> Sides {
    let mut sides = vec![None; blocks.len()];
    for mark in marks {
        if let (Part::Sample(half), Some(side)) = (mark.part, sides.get_mut(mark.at)) {
            *side = Some(half);
        }
    }
    sides
}

/// A plain `Input` heads a sample only below `Examples`.
pub fn by_headings(blocks: &[Block]) -> Sides {
    let (mut follows_samples, mut awaited) = (false, Vec::new());
    let side = |(at, block): (usize, &Block)| {
        let text = match block {
            // Both headings may stand above both listings. Above one, the input is empty.
            Block::Preformatted(_) if awaited.len() == 2 && is_pair(&blocks[at..]) => {
                return Some(awaited.remove(0));
            }
            Block::Preformatted(_) => return std::mem::take(&mut awaited).pop(),
            Block::Heading(text) | Block::Paragraph(text) => text,
            _ => return None,
        };
        let if_sample = |side, is_sure: bool| (is_sure || follows_samples).then_some(side);
        match heading::classify(text) {
            Some(Heading::Input { is_sure }) => {
                awaited = Vec::from_iter(if_sample(Half::Input, is_sure));
            }
            Some(Heading::Output { is_sure }) => {
                let answer = if_sample(Half::Answer, is_sure);
                awaited.retain(|half| *half == Half::Input && answer.is_some());
                awaited.extend(answer);
            }
            Some(Heading::Samples) => (follows_samples, awaited) = (true, Vec::new()),
            Some(Heading::Body(_)) => (follows_samples, awaited) = (false, Vec::new()),
            Some(Heading::Copy) => {}
            None if matches!(block, Block::Paragraph(_)) => {}
            _ => awaited.clear(),
        }
        None
    };
    blocks.iter().enumerate().map(side).collect()
}

/// Two listings in a row below `Examples` are a sample, even without headings of their own.
pub fn by_pairs(blocks: &[Block]) -> Sides {
    let (mut follows_samples, mut last) = (false, None);
    let side = |(at, block): (usize, &Block)| {
        if let Some(heading) = block.texts().next().and_then(|text| heading::classify(text)) {
            follows_samples = heading == Heading::Samples;
        }
        last = match last {
            Some(Half::Input) => Some(Half::Answer),
            _ => (follows_samples && is_pair(&blocks[at..])).then_some(Half::Input),
        };
        last
    };
    blocks.iter().enumerate().map(side).collect()
}

fn is_pair(blocks: &[Block]) -> bool {
    matches!(blocks, [Block::Preformatted(_), Block::Preformatted(_), ..])
}

/// An input keeps its blanks, which may be the cells of a grid.
fn input(raw: &str, is_exact: bool) -> String {
    // HTML drops a line break right after `<pre>`.
    let mut rows: Vec<_> = raw.strip_prefix('\n').unwrap_or(raw).split('\n').collect();
    // Blanks before `</pre>` indent the source, unless they are as wide as the row above.
    let is_row = |above: &str, last: &str| !last.is_empty() && last.len() == above.len();
    if matches!(rows[..], [.., above, last] if last.trim().is_empty() && !is_row(above, last)) {
        rows.pop();
    }
    match rows.join("\n") {
        text if text.trim().is_empty() => String::new(),
        text if is_exact => text + "\n",
        text => Sample::lines(text.trim_matches('\n')),
    }
}

/// Without empty lines around it, and without blanks at the ends of its lines.
fn tidy(raw: &str) -> String {
    let lines = raw.trim_end().lines().map(str::trim_end);
    let lines = lines.skip_while(|line| line.is_empty());
    lines.flat_map(|line| [line, "\n"]).collect()
}
