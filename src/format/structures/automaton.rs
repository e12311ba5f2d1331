//! `s matches /…/`: a regular expression over the printable ASCII characters.
//!
//! The expression becomes a deterministic automaton that knows, for each state, in how many
//! letters a match can end. So the check looks ahead, and a letter that is drawn or edited freely
//! needs only to be moved to the nearest one that is allowed.

use std::collections::{BTreeSet, HashMap};

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use crate::format::model::{
    Checker, Column, Frame, Interval, Pair, Preferences, Shape, Site, Structure, below,
};

const MOST_NODES: usize = 20_000;
const MOST_STATES: usize = 2500;
const TOO_LARGE: &str = "this regular expression is too large; bound a length as in `|s| <= 1000`";

/// A set of ASCII characters, a bit for each.
type Letters = u128;
const PRINTABLE: Letters = (1 << 127) - (1 << 32);

#[derive(Debug)]
pub struct Automaton {
    /// The plainest letter first.
    pub alphabet: Vec<u8>,
    pub lengths: Interval,
    /// For each state and letter, the next state. The first state is the start.
    next: Vec<Vec<u16>>,
    /// For each state, its [`picks`].
    picks: Vec<Vec<(u8, u16)>>,
    /// For each number of letters, the states from which a match can end after just so many.
    /// Past its end, it goes on from `cycle`.
    finishing: Vec<Vec<bool>>,
    cycle: usize,
}

impl Automaton {
    /// A string is never blank, and ends in a blank only if it `may_be_padded`.
    pub fn new(source: &str, may_be_padded: bool) -> Result<Self, String> {
        if !source.is_ascii() {
            return Err("a regular expression here holds only ASCII characters".into());
        }
        let mut parser = regex_syntax::ParserBuilder::new();
        let hir = parser.unicode(false).utf8(false).nest_limit(40).build().parse(source);
        let mut hir = hir.map_err(|error| match error {
            regex_syntax::Error::Parse(error) => {
                format!("in this regular expression: {}", error.kind())
            }
            regex_syntax::Error::Translate(error) => {
                format!("in this regular expression: {}", error.kind())
            }
            other => other.to_string(),
        })?;
        // `[a-z]{1,100000}` needs no state for each length.
        let mut lengths = Interval::new(1, Interval::ANY.hi);
        if let HirKind::Repetition(it) = hir.kind()
            && (it.sub.properties().minimum_len(), it.sub.properties().maximum_len())
                == (Some(1), Some(1))
        {
            lengths =
                lengths.meet(Interval::new(it.min.into(), it.max.map_or(lengths.hi, i128::from)));
            let mut endless = it.clone();
            (endless.min, endless.max) = (1, None);
            hir = Hir::repetition(endless);
        }
        let mut nfa = Nfa(vec![NfaNode::default()]);
        let start = nfa.add(&hir, 0)?;
        let used = nfa.0.iter().fold(0, |all, node| all | node.letters);
        let plainest_first = (b'a'..=b'z').chain(b'A'..=b'Z').chain(b'0'..=b'9');
        let others = (b'!'..=b'~').filter(|it| !it.is_ascii_alphanumeric()).chain([b' ']);
        let alphabet: Vec<_> =
            plainest_first.chain(others).filter(|it| used >> it & 1 == 1).collect();
        let (next, accepting) = nfa.determinise(start, &alphabet, may_be_padded)?;
        let (finishing, cycle) = finishing(&next, accepting)?;
        let mut possible = (0..finishing.len()).filter(|&length| finishing[length][0]);
        let shortest = possible.clone().next();
        let longest = possible.next_back().filter(|&it| it < cycle);
        lengths = lengths.meet(Interval::new(
            shortest.map_or(i128::MAX, |it| it as i128),
            longest.map_or(lengths.hi, |it| it as i128),
        ));
        if lengths.is_empty() {
            return Err("no line of printable characters matches this regular expression".into());
        }
        let picks = next.iter().map(|row| picks(row)).collect();
        Ok(Self { alphabet, lengths, next, picks, finishing, cycle })
    }

    /// Whether a match can start with a blank.
    pub fn may_indent(&self) -> bool {
        let blank = self.alphabet.iter().position(|&letter| letter == b' ');
        blank.is_some_and(|it| self.finishing.iter().any(|set| set[usize::from(self.next[0][it])]))
    }

    /// For each state, whether a match can end after just so many more letters.
    #[inline]
    fn finishing_in(&self, letters: usize) -> &[bool] {
        let period = self.finishing.len() - self.cycle;
        &self.finishing[match letters.checked_sub(self.cycle) {
            None => letters,
            Some(_) if period == 1 => self.cycle,
            Some(past) => self.cycle + past % period,
        }]
    }
}

impl Structure for Automaton {
    fn checker<'a>(&'a self, count: usize, _: &Frame) -> Result<Box<dyn Checker + 'a>, String> {
        if !self.lengths.contains(count as i128) || !self.finishing_in(count)[0] {
            return Err(format!("no string of length {count} matches"));
        }
        Ok(Box::new(Matching { automaton: self, state: 0, left: count }))
    }

    fn is_slow_to_check(&self) -> bool {
        true
    }

    fn generate(&self, site: &Site, wanted: Preferences) -> Option<[Column; 2]> {
        if !matches!(wanted.shape, Shape::Random | Shape::Deep | Shape::Binary) {
            return Some(Default::default());
        }
        self.finishing_in(site.count)[0].then_some(())?;
        let (mut letters, mut state) = (Vec::with_capacity(site.count), 0);
        for left in (0..site.count).rev() {
            let (picks, finishing) = (&self.picks[state], self.finishing_in(left));
            // Some letter finishes, since the state does.
            state = loop {
                let (letter, next) = picks[below(wanted.rng, picks.len())];
                if finishing[usize::from(next)] {
                    letters.push(letter.into());
                    break next.into();
                }
            };
        }
        Some([Column::Short(letters), Column::default()])
    }
}

struct Matching<'a> {
    automaton: &'a Automaton,
    state: u16,
    left: usize,
}

impl Checker for Matching<'_> {
    #[inline(always)]
    fn violation(&self, [letter, _]: Pair) -> Option<&'static str> {
        let next = self.automaton.next[usize::from(self.state)][letter as usize];
        let fits = self.automaton.finishing_in(self.left - 1)[usize::from(next)];
        (!fits).then_some("no match of this length has this character here")
    }

    #[inline(always)]
    fn accept(&mut self, [letter, _]: Pair) {
        self.state = self.automaton.next[usize::from(self.state)][letter as usize];
        self.left -= 1;
    }
}

/// Goes on to `targets` with one of `letters`, or with none if it has no letters and `is_free`.
#[derive(Default)]
struct NfaNode {
    letters: Letters,
    is_free: bool,
    targets: Vec<usize>,
}

/// Thompson's construction, from the end backward. Node 0 is the end of a match.
struct Nfa(Vec<NfaNode>);

impl Nfa {
    fn node(&mut self, letters: Option<Letters>, targets: Vec<usize>) -> Result<usize, String> {
        self.0.push(NfaNode {
            letters: letters.unwrap_or(0) & PRINTABLE,
            is_free: letters.is_none(),
            targets,
        });
        (self.0.len() <= MOST_NODES).then_some(self.0.len() - 1).ok_or_else(|| TOO_LARGE.into())
    }

    /// The node that matches `hir` and goes on to `then`.
    fn add(&mut self, hir: &Hir, then: usize) -> Result<usize, String> {
        let bits = |from: u32, to: u32| (from..=to.min(127)).fold(0, |all, it| all | 1 << it);
        match hir.kind() {
            HirKind::Empty | HirKind::Look(Look::Start | Look::End) => self.node(None, vec![then]),
            HirKind::Look(_) => Err("a regular expression here has no `\\b` or `(?m)`".into()),
            HirKind::Literal(text) => (text.0.iter().rev()).try_fold(then, |then, &it| {
                self.node(Some(bits(it.into(), it.into())), vec![then])
            }),
            HirKind::Class(class) => {
                let letters = match class {
                    Class::Bytes(it) => (it.iter())
                        .fold(0, |all, it| all | bits(it.start().into(), it.end().into())),
                    Class::Unicode(it) => (it.iter())
                        .fold(0, |all, it| all | bits(it.start().into(), it.end().into())),
                };
                self.node(Some(letters), vec![then])
            }
            HirKind::Capture(group) => self.add(&group.sub, then),
            HirKind::Concat(parts) => {
                parts.iter().rev().try_fold(then, |then, it| self.add(it, then))
            }
            HirKind::Alternation(options) => {
                let starts =
                    options.iter().map(|it| self.add(it, then)).collect::<Result<_, _>>()?;
                self.node(None, starts)
            }
            HirKind::Repetition(it) => {
                let mut start = self.node(None, vec![then])?;
                if it.max.is_none() {
                    let again = self.add(&it.sub, start)?;
                    self.0[start].targets.push(again);
                }
                for _ in it.min..it.max.unwrap_or(0) {
                    let once_more = self.add(&it.sub, start)?;
                    start = self.node(None, vec![once_more, then])?;
                }
                (0..it.min).try_fold(start, |then, _| self.add(&it.sub, then))
            }
        }
    }

    /// The nodes that `open` leads to without a letter, and that take one or end the match.
    fn closure(&self, mut open: Vec<usize>) -> Vec<usize> {
        let mut reached = BTreeSet::new();
        while let Some(node) = open.pop() {
            if reached.insert(node) && self.0[node].is_free {
                open.extend(&self.0[node].targets);
            }
        }
        reached.into_iter().filter(|&node| !self.0[node].is_free).collect()
    }

    /// The subset construction. A state also knows whether the string may end as far as blanks go.
    fn determinise(
        &self,
        start: usize,
        alphabet: &[u8],
        may_be_padded: bool,
    ) -> Result<(Vec<Vec<u16>>, Vec<bool>), String> {
        const MOST_WORK: usize = 30_000_000;
        let mut states = vec![(self.closure(vec![start]), false)];
        let mut numbers = HashMap::from([(states[0].clone(), 0)]);
        let (mut next, mut work) = (Vec::new(), 0);
        while let Some((nodes, may_end)) = states.get(next.len()).cloned() {
            let (mut row, mut known) = (Vec::new(), HashMap::new());
            for &letter in alphabet {
                let taking = nodes.iter().filter(|&&node| self.0[node].letters >> letter & 1 == 1);
                let targets: Vec<_> = taking.map(|&node| self.0[node].targets[0]).collect();
                let may_end = letter != b' ' || may_end && may_be_padded;
                work += nodes.len();
                row.push(*known.entry((targets.clone(), may_end)).or_insert_with(|| {
                    let state = (self.closure(targets), may_end);
                    work += 20 * state.0.len();
                    *numbers.entry(state.clone()).or_insert_with(|| {
                        states.push(state);
                        states.len() as u16 - 1
                    })
                }));
            }
            next.push(row);
            if states.len() > MOST_STATES || work > MOST_WORK {
                return Err(TOO_LARGE.into());
            }
        }
        let accepts = |(nodes, may_end): &(Vec<usize>, bool)| *may_end && nodes.contains(&0);
        Ok((next, states.iter().map(accepts).collect()))
    }
}

/// A state's letters and where they lead, repeated so as to draw from them. A third of the picks
/// is shared evenly among the next states, so that one blank is not lost among 26 letters.
fn picks(next: &[u16]) -> Vec<(u8, u16)> {
    let mut moves: Vec<_> = (0..=u8::MAX).zip(next.iter().copied()).collect();
    moves.sort_by_key(|&(_, state)| state);
    let ways = moves.chunk_by(|a, b| a.1 == b.1);
    let share = next.len().div_ceil(ways.clone().count());
    ways.flat_map(|way| way.iter().cycle().take(2 * way.len() + share)).copied().collect()
}

/// The table of [`Automaton::finishing`], and the row that its end leads back to.
fn finishing(next: &[Vec<u16>], accepting: Vec<bool>) -> Result<(Vec<Vec<bool>>, usize), String> {
    let successors = next.iter().map(|row| row.iter().copied().collect::<BTreeSet<_>>());
    let successors: Vec<Vec<_>> = successors.map(|set| set.into_iter().collect()).collect();
    let (mut table, mut numbers, mut set) = (Vec::new(), HashMap::new(), accepting);
    while table.len() <= 2 * MOST_STATES {
        if let Some(cycle) = numbers.insert(set.clone(), table.len()) {
            return Ok((table, cycle));
        }
        let leads_in = |targets: &Vec<u16>| targets.iter().any(|&it| set[usize::from(it)]);
        let earlier = successors.iter().map(leads_in).collect();
        table.push(std::mem::replace(&mut set, earlier));
    }
    Err(TOO_LARGE.into())
}
