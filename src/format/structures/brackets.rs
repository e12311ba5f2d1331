//! `s is a balanced bracket sequence`, over the pairs that its alphabet has.

use super::blueprint::{Blueprint, Description, Refusal, StructureKind};
use crate::format::model::{
    Checker, Column, Expr, Frame, Op, Pair, Preferences, Shape, Site, Structure,
};

pub const KIND: StructureKind = StructureKind {
    names: &["bracket", "brackets", "parentheses", "balanced"],
    adjectives: &["regular", "correct", "sequence"],
    columns: 1,
    example: "s is a balanced bracket sequence",
    alphabet: Some(b"()"),
    takes_reals: false,
    build,
};

fn build(it: &Description) -> Result<Blueprint, Refusal> {
    let place = |letter: &u8| Some(it.alphabet.iter().position(|it| it == letter)? as i128);
    let pair = |[open, close]: &[u8; 2]| Some([place(open)?, place(close)?]);
    let pairs: Vec<_> = [b"()", b"[]", b"{}", b"<>"].into_iter().filter_map(pair).collect();
    if pairs.is_empty() {
        return Err((
            "this alphabet has no pair of brackets",
            "write `s in '()[]'`, or no alphabet",
        ));
    }
    let has_others = it.alphabet.len() > 2 * pairs.len();
    let odd = Expr::join(Op::Rem, it.count.clone(), Expr::Const(2));
    Ok(Blueprint {
        requires: (!has_others).then_some((odd, Expr::Const(0))).into_iter().collect(),
        ..Blueprint::of(Brackets { pairs, has_others })
    })
}

#[derive(Debug)]
struct Brackets {
    /// Places in the alphabet: the bracket that opens, and the one that closes.
    pairs: Vec<[i128; 2]>,
    /// The alphabet has letters that are no brackets, and may stand anywhere.
    has_others: bool,
}

impl Brackets {
    fn nesting(&self, count: usize) -> Nesting<'_> {
        Nesting { pairs: &self.pairs, closers: Vec::new(), left: count }
    }
}

impl Structure for Brackets {
    fn checker<'a>(&'a self, count: usize, _: &Frame) -> Result<Box<dyn Checker + 'a>, String> {
        Ok(Box::new(self.nesting(count)))
    }

    fn generate(&self, site: &Site, wanted: Preferences) -> Option<[Column; 2]> {
        let (mut letters, mut closers) = (Column::default(), Vec::new());
        for left in (1..=if self.has_others { 0 } else { site.count }).rev() {
            let depth = closers.len();
            let opens = match wanted.shape {
                Shape::Path => true,
                Shape::Star => false,
                Shape::Deep => wanted.rng.u8(..4) > 0,
                Shape::Caterpillar => wanted.rng.u8(..3) == 0,
                // With this chance of closing, all sequences are equally likely.
                _ => wanted.rng.usize(..2 * left * (depth + 1)) >= depth * (left + depth + 2),
            };
            letters.push(match closers.pop_if(|_| !opens || depth >= left) {
                Some(closer) => closer,
                None => {
                    let [opener, closer] = self.pairs[wanted.rng.usize(..self.pairs.len())];
                    closers.push(closer);
                    opener
                }
            });
        }
        Some([letters, Column::default()])
    }

    fn is_slow_to_check(&self) -> bool {
        true
    }

    /// A bracket that closes nothing opens, and one that cannot stand gives way to the one that is due.
    fn repair(&self, rows: &mut Vec<Pair>, site: &Site) {
        rows.resize(site.count, [self.pairs[0][1]; 2]);
        let mut nesting = self.nesting(site.count);
        for row in rows {
            if nesting.violation(*row).is_some() {
                *row = [*nesting.closers.last().unwrap_or(&self.pairs[0][0]); 2];
            }
            nesting.accept(*row);
        }
    }

    fn simpler(&self, rows: &[Pair]) -> Vec<Vec<Pair>> {
        let letter = |closes: bool| [self.pairs[0][usize::from(closes)]; 2];
        let nested = (0..rows.len()).map(|at| letter(at >= rows.len() / 2));
        let flat = (0..rows.len()).map(|at| letter(at % 2 == 1));
        vec![nested.collect(), flat.collect()]
    }
}

struct Nesting<'a> {
    pairs: &'a [[i128; 2]],
    /// The brackets that are due, the nearest last.
    closers: Vec<i128>,
    left: usize,
}

impl Checker for Nesting<'_> {
    fn violation(&self, [letter, _]: Pair) -> Option<&'static str> {
        let depth =
            match self.pairs.iter().find(|[open, close]| letter == *open || letter == *close) {
                Some([open, _]) if *open == letter => self.closers.len() + 1,
                Some(_) if self.closers.last() == Some(&letter) => self.closers.len() - 1,
                Some(_) => return Some("this bracket closes none of its kind"),
                None => self.closers.len(),
            };
        (depth >= self.left).then_some("too few characters are left to close the brackets")
    }

    fn accept(&mut self, [letter, _]: Pair) {
        match self.pairs.iter().find(|[open, close]| letter == *open || letter == *close) {
            Some(&[open, close]) if open == letter => self.closers.push(close),
            Some(_) => drop(self.closers.pop()),
            None => {}
        }
        self.left -= 1;
    }
}
