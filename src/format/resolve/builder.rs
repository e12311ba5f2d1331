//! The model under construction: how a name finds its variable, and an error its place.

use std::cell::Cell;
use std::sync::Arc;

use crate::error::{Error, Place, Result};
use crate::format::Phrase;
use crate::format::model::{
    ArmId, Expr, LoopId, Model, Placed, Relation, RuleId, Structure, SumId, VarId, VarKind,
};
use crate::format::syntax::{Formula, Mistake, Name, Offset};
use crate::text::nearest;

pub const USE_VALIDATOR: &str =
    "for a promise that the table cannot state, give the spec a `validator`";

/// The letters that count a grid's rows and its columns.
pub type Axes = [String; 2];

pub struct ModelBuilder<'a> {
    pub model: Model,
    pub declared: &'a [String],
    /// The phrase under way.
    pub rule: RuleId,
    pub first_output_constraint: RuleId,
    /// The alternative whose names are meant.
    pub arm: Option<ArmId>,
    /// The sums and counts in the formulas under way.
    pub totals: Vec<Total>,
    /// The axes of the grid in the formulas under way.
    pub axes: Option<Axes>,
    /// The error of the phrase under way is that a table cannot state it.
    pub is_unstatable: Cell<bool>,
}

/// A sum or a count that is a part of a formula. Its value is the total in `slot`, over `unit`.
pub struct Total {
    pub formula: Formula,
    pub slot: SumId,
    pub unit: i128,
}

fn place_in(phrase: &Phrase, at: Offset) -> Place {
    let mut place = phrase.place.clone();
    for passed in phrase.text.chars().take(at.0) {
        (place.line, place.column) = match passed {
            '\n' => (place.line + 1, 1),
            _ => (place.line, place.column + 1),
        };
    }
    place
}

/// The mistake as an error that points into the spec.
pub fn locate(phrase: &Phrase, mistake: Mistake) -> Error {
    Error { help: mistake.help, ..Error::input(mistake.message).at(place_in(phrase, mistake.at)) }
}

/// The subscripts as they were typed, without blanks.
pub fn spelled(subscripts: &[Formula]) -> String {
    let parts: Vec<_> = subscripts.iter().map(ToString::to_string).collect();
    parts.join(",").replace(' ', "")
}

/// Whether a subscript means every element, as `i` does and `1`, `i+1` or `i,i` do not.
pub fn is_general(subscript: &str) -> bool {
    subscript.chars().all(|c| "ijk,".contains(c)) && !matches!(subscript, "i,i" | "j,j" | "k,k")
}

/// The subscripts, if they are two letters such as `i,j`.
pub fn letters(subscripts: &[Formula]) -> Option<Axes> {
    let [row, column] = subscripts else { return None };
    let letters = [row.to_string(), column.to_string()];
    letters.iter().all(|it| is_general(it)).then_some(letters)
}

impl ModelBuilder<'_> {
    pub fn place(&self, at: Offset) -> Place {
        place_in(&self.model.rules[self.rule], at)
    }

    pub fn error_at(&self, at: Offset, message: impl Into<String>) -> Error {
        Error::input(message).at(self.place(at))
    }

    /// An error about the whole phrase.
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.error_at(Offset(0), message)
    }

    /// An error for a constraint that makes sense, but that a table cannot state.
    pub fn unstatable(&self, at: Offset, message: impl Into<String>, help: &str) -> Error {
        self.is_unstatable.set(true);
        self.error_at(at, message).help(format!("{help}; {USE_VALIDATOR}"))
    }

    /// How many loops are around `var`.
    pub fn depth(&self, var: VarId) -> usize {
        self.model.around(self.model.vars[var].parent).count()
    }

    pub fn is_list(&self, name: &Name) -> bool {
        self.lookup(name).is_some_and(|(var, _)| self.depth(var) > 0)
    }

    /// The axes of the last grid in `formulas` that has two letters for subscripts.
    fn axes_of(&self, formulas: &[&Formula]) -> Option<Axes> {
        let names = formulas.iter().flat_map(|it| it.names()).filter_map(|it| self.lookup(it));
        let grids = names.filter_map(|(var, it)| Some((var, letters(&it)?)));
        let grids = Vec::from_iter(grids.filter(|it| self.depth(it.0) >= 2));
        let (_, [row, column]) =
            grids.into_iter().rev().max_by_key(|(var, [a, b])| (*var, a != b))?;
        let other = if row == "j" { "i" } else { "j" };
        Some(if row == column { [row, other.into()] } else { [row, column] })
    }

    /// Whether `subscript` is a name in this alternative, as in `1 i x`. Else `a_i` is every element.
    pub fn is_local(&self, subscript: &Formula) -> bool {
        self.named(subscript).is_some_and(|(var, _)| self.model.vars[var].arm.is_some())
    }

    /// Whether `var` has one value by the time that the loop `id` starts.
    pub fn is_known_before(&self, var: VarId, id: LoopId) -> bool {
        let rows = &self.model.loops[id];
        var < rows.position && self.model.is_visible(var, rows.parent)
    }

    pub fn name_of(&self, var: VarId) -> &str {
        &self.model.vars[var].name
    }

    /// The first variable of the name, whatever its alternative, and the subscripts that are left.
    pub fn lookup(&self, name: &Name) -> Option<(VarId, Vec<Formula>)> {
        let find = |text: &str| self.model.find(text);
        let (first, rest) = name.subscripts.split_at(name.subscripts.len().min(1));
        let word = match first {
            [] => name.text.clone(),
            _ => format!("{}_{}", name.text, spelled(first)),
        };
        let run_together = |subscript: &str| {
            let list = find(word.strip_suffix(subscript)?)?;
            self.model.vars[list].parent.map(|_| (list, vec![Formula::name(subscript)]))
        };
        (find(&word).map(|var| (var, rest.to_vec())))
            .or_else(|| Some((find(&name.text)?, name.subscripts.clone())))
            .or_else(|| ["i", "j", "ij"].into_iter().find_map(run_together))
            .or_else(|| self.model.counter.filter(|_| word == "records").map(|it| (it, Vec::new())))
    }

    /// The variable that `name` means here, and its subscripts.
    pub fn variable(&self, name: &Name) -> Result<(VarId, Vec<Formula>)> {
        let (first, subscripts) = self.lookup(name).ok_or_else(|| self.unknown(name))?;
        let is_meant = |&var: &VarId| [None, self.arm].contains(&self.model.vars[var].arm);
        let var = self.model.family(first).find(is_meant).ok_or_else(|| {
            self.error_at(
                name.at,
                format!("`{}` is only in some alternatives", self.name_of(first)),
            )
        })?;
        Ok((var, subscripts))
    }

    /// The variable that `formula` is, if it is a name.
    pub fn named(&self, formula: &Formula) -> Option<(VarId, Vec<Formula>)> {
        match formula {
            Formula::Name(name) => self.variable(name).ok(),
            _ => None,
        }
    }

    fn unknown(&self, name: &Name) -> Error {
        let is_named = |name: &&str| self.declared.iter().any(|it| it == name);
        let vars = self.model.vars.iter_enumerated().filter(|(id, var)| var.family == *id);
        let names: Vec<_> = vars.map(|(_, var)| var.name.as_str()).filter(is_named).collect();
        let word = name.to_string();
        let help = match nearest(&word, names.iter().copied()) {
            Some(name) => format!("did you mean `{name}`?"),
            None if names.is_empty() => "a name must appear in `lines` before it is used".into(),
            None if word.len() > 2 => {
                format!("the names so far are {}; {USE_VALIDATOR}", names.join(", "))
            }
            None => format!("the names so far are {}", names.join(", ")),
        };
        self.error_at(name.at, format!("unknown name `{word}`")).help(help)
    }

    /// The alternatives that have all the names in `formulas`, or just `None` if no name is in any.
    pub fn arms_of(&self, formulas: &[&Formula]) -> Vec<Option<ArmId>> {
        let mut arms: Option<Vec<_>> = None;
        let mut open = formulas.to_vec();
        while let Some(formula) = open.pop() {
            if let Formula::Name(name) = formula
                && let Some((var, _)) = self.lookup(name)
                && self.model.vars[var].arm.is_some()
            {
                let own: Vec<_> =
                    self.model.family(var).map(|it| self.model.vars[it].arm).collect();
                arms.get_or_insert_with(|| own.clone()).retain(|arm| own.contains(arm));
            }
            // A sum finds the alternatives of its own names.
            if !matches!(formula, Formula::Sum(_) | Formula::Count(_)) {
                open.extend(formula.children());
            }
        }
        arms.unwrap_or(vec![None])
    }

    /// Applies `add` once for each alternative that has all the names in `formulas`.
    pub fn in_each_arm(
        &mut self,
        formulas: &[&Formula],
        mut add: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (arms, outer) = (self.arms_of(formulas), self.arm);
        if arms.is_empty() {
            let error = self.error("no alternative has all of these names");
            return Err(
                error.help("a constraint can compare the values of one line, and earlier ones")
            );
        }
        let axes = self.axes_of(formulas);
        let outer_axes = std::mem::replace(&mut self.axes, axes);
        let outcome = arms.into_iter().try_for_each(|arm| {
            self.arm = arm;
            add(self)
        });
        (self.arm, self.axes) = (outer, outer_axes);
        outcome
    }

    /// Whether `var` holds letters or words, which are no numbers.
    pub fn is_textual(&self, var: VarId) -> bool {
        match self.model.vars[var].kind {
            VarKind::Letter(_) | VarKind::Word(_) => true,
            VarKind::Selector(id) => self.model.choices[id]
                .arms
                .iter()
                .any(|arm| arm.marks.first().is_none_or(|(_, word)| *word != arm.tag.to_string())),
            _ => false,
        }
    }

    /// The variable of a name that stands for all its elements.
    pub fn list_named(&self, subject: &Formula) -> Result<VarId> {
        if let Formula::Name(name) = subject
            && let (var, subscripts) = self.variable(name)?
            && is_general(&spelled(&subscripts))
        {
            return Ok(var);
        }
        let help = "it holds of all the elements, as in `a is distinct`";
        Err(self.unstatable(subject.at(), "this property needs the name of a list", help))
    }

    /// The loop that `list_of` gives for all of `vars`.
    pub fn same_list(
        &self,
        vars: &[VarId],
        list_of: impl Fn(VarId) -> Option<LoopId>,
    ) -> Result<LoopId> {
        let message = match list_of(vars[0]) {
            Some(id) if vars.iter().all(|&var| list_of(var) == Some(id)) => return Ok(id),
            Some(_) => "these names must stand in the same repeated line".into(),
            None => format!("`{}` is one value, not a list", self.name_of(vars[0])),
        };
        Err(self.error(message).help("a list is an array `a[n]`, or a name after `n times:`"))
    }

    /// Puts a structure on the loop that holds `vars`.
    pub fn place_structure(&mut self, vars: [VarId; 2], structure: Arc<dyn Structure>) {
        if let Some(rows) = self.model.vars[vars[0]].parent {
            self.model.structures.push(Placed { structure, rows, vars, rule: self.rule });
        }
    }

    /// Notes that `left <= right` follows from other rules, which helps generation.
    pub fn imply(&mut self, left: Expr, right: Expr, place: (Option<LoopId>, Option<ArmId>)) {
        self.model.relations.push(Relation::implied((left, 0, right), place, self.rule));
    }
}
