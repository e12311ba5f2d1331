//! What a format says of its names, for code that works with a table's values.

use typed_index_collections::{TiVec, ti_vec};

use super::model::{
    Expr, Interval, LIMIT, Listener, Model, Role, State, StringKind, VarId, VarKind,
};
use super::syntax::Repeat;

/// A name of the table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub kind: Type,
    /// How many lists are around it. A string is one value.
    pub depth: usize,
    /// The name gives the length of a list, or a number of vertices or of records.
    pub is_length: bool,
    /// The bounds of its value, scaled if it is real, or of its length if it is a string or big.
    pub least: Option<i128>,
    pub most: Option<i128>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Type {
    Integer,
    Real {
        decimals: u32,
    },
    /// A number that is too long for a machine word.
    Big,
    String {
        alphabet: Vec<u8>,
    },
    /// A string that is the rest of its line.
    Line {
        alphabet: Vec<u8>,
    },
    Word(Vec<String>),
}

impl Variable {
    pub fn is_string(&self) -> bool {
        matches!(self.kind, Type::String { .. } | Type::Line { .. })
    }
}

/// A list whose rows are edges.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edges {
    pub from: String,
    pub to: String,
    /// The name that gives the number of vertices, if one alone does.
    pub vertices: Option<String>,

    pub is_tree: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
}

/// Whether the table itself gave `var` its name. Lengths and positions have made-up ones.
fn is_named(model: &Model, var: VarId) -> bool {
    let (spec, is_counted) = (&model.vars[var], matches!(model.repeat, Repeat::Times(_)));
    spec.name.starts_with(char::is_alphabetic) && (model.counter != Some(var) || is_counted)
}

pub fn variables(model: &Model) -> Vec<Variable> {
    let firsts =
        model.vars.keys().filter(|&var| is_named(model, var) && model.vars[var].family == var);
    let variable = |var: VarId| {
        let spec = &model.vars[var];
        let range_of = |it| {
            model.string_of(it).map_or(model.vars[it].range, |string| model.range_of(&string.count))
        };
        let range = model
            .family(var)
            .map(range_of)
            .fold(range_of(var), |a, b| Interval::new(a.lo.min(b.lo), a.hi.max(b.hi)));
        let bound = |end: i128| (end.saturating_abs() < LIMIT - LIMIT / 10).then_some(end);
        Variable {
            name: spec.name.clone(),
            kind: match (&spec.kind, model.string_kind(var)) {
                (_, Some(StringKind::Digits)) => Type::Big,
                (VarKind::Letter(it), Some(StringKind::Line { .. })) => {
                    Type::Line { alphabet: it.to_vec() }
                }
                (VarKind::Letter(it), _) => Type::String { alphabet: it.to_vec() },
                (VarKind::Word(words), _) => Type::Word(words.clone()),
                (VarKind::Selector(id), _) => Type::Word(
                    model.choices[*id].arms.iter().map(|it| model.spell(var, it.tag)).collect(),
                ),
                (&VarKind::Real { decimals, .. }, _) => Type::Real { decimals },
                _ => Type::Integer,
            },
            depth: model.around(model.list_of(var)).count(),
            is_length: spec.derived.role == Role::Length,
            least: bound(range.lo),
            most: bound(range.hi),
        }
    };
    firsts.map(variable).collect()
}

pub fn graphs(model: &Model) -> Vec<Edges> {
    let name = |var: VarId| model.vars[var].name.clone();
    let graphs = model.structures.iter().filter_map(|it| Some((it.vars, it.structure.vertices()?)));
    let edges = graphs.map(|([from, to], vertices)| Edges {
        from: name(from),
        to: name(to),
        vertices: if let Expr::Var(var) = vertices.count { Some(name(var)) } else { None },

        is_tree: vertices.is_tree,
        is_directed: vertices.is_directed,
        is_acyclic: vertices.is_acyclic,
    });
    edges.collect()
}

/// Notes each name's greatest value, or its greatest length if it is a string.
pub struct Greatest(TiVec<VarId, Option<i128>>);

impl Greatest {
    pub fn new(model: &Model) -> Self {
        Self(ti_vec![None; model.vars.len()])
    }

    pub fn by_name(mut self, model: &Model, records: usize) -> Vec<(String, i128)> {
        model.counter.inspect(|&counter| self.0[counter] = Some(records as i128));
        let values = self.0.into_iter_enumerated().filter(|(var, _)| is_named(model, *var));
        values.filter_map(|(var, value)| Some((model.vars[var].name.clone(), value?))).collect()
    }
}

impl Listener for Greatest {
    #[inline]
    fn value(&mut self, var: VarId, value: i128, state: &State) {
        let spec = &state.model.vars[var];
        let size = match (&spec.kind, state.run_of(var)) {
            (VarKind::Letter(_), Some(run)) => run.count as i128,
            _ => value,
        };
        self.0[spec.family] = self.0[spec.family].max(Some(size));
    }
}
