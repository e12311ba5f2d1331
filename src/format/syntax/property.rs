//! Parses constraints in words: `p is a permutation`, `u v form a tree`, `x in {1, 2}`.

use super::cursor::Cursor;
use super::formula::{Formula, POSITION, expression};
use super::relate::{confine, relate};
use crate::error::Result;
use crate::format::expr::{Expr, Op, VarId};
use crate::format::model::{Distinct, Graph, LoopId, Model, Order, RuleId, Test};
use crate::text::nearest;

pub const VERBS: &[&str] = &["is", "are", "in", "form", "forms", "consists", "consist"];

const FILLERS: &[&str] = &[
    "a",
    "an",
    "and",
    ",",
    "-",
    "all",
    "pairwise",
    "in",
    "order",
    "array",
    "undirected",
    "weighted",
    "vertices",
    "nodes",
    "numbered",
];
const PROPERTIES: &[&str] = &[
    "distinct",
    "different",
    "sorted",
    "increasing",
    "decreasing",
    "ascending",
    "descending",
    "strictly",
    "non",
    "nondecreasing",
    "nonincreasing",
    "permutation",
    "parent",
    "even",
    "odd",
    "tree",
    "graph",
    "simple",
    "connected",
    "directed",
];

pub fn is_one(cursor: &Cursor) -> bool {
    cursor
        .ahead()
        .any(|token| VERBS.iter().any(|verb| token.is(verb)))
}

pub fn parse(cursor: &mut Cursor, model: &mut Model, rule: RuleId) -> Result<()> {
    let mut vars = Vec::new();
    let mut is_tuple = false;
    let verb = loop {
        if let Some(mark) = cursor.eat_any(&["(", ")", ",", "and"]) {
            is_tuple |= mark == "(";
        } else if !vars.is_empty()
            && let Some(verb) = cursor.eat_any(VERBS)
        {
            break verb;
        } else {
            vars.push(Formula::new(cursor, model).number_var()?);
        }
    };
    if verb == "in" {
        return membership(cursor, model, &vars, rule);
    }
    let words = Words::parse(cursor, model)?;
    if words.any(&["tree", "graph", "simple", "connected", "directed"]) {
        return make_graph(model, vars, &words, rule);
    }
    if words.any(&["distinct", "different"]) {
        let are_lists = vars.iter().all(|&var| model.vars[var].parent.is_some());
        if is_tuple && are_lists || vars.len() == 1 {
            make_distinct(model, vars.clone(), rule)?;
        } else {
            make_unequal(model, &vars, rule)?;
        }
    }
    vars.iter()
        .try_for_each(|&var| words.describe(model, var, rule))
}

/// `in {1, 2, 5}` or `in [1, n]`.
fn membership(cursor: &mut Cursor, model: &mut Model, vars: &[VarId], rule: RuleId) -> Result<()> {
    if cursor.eat("[") {
        let least = expression(cursor, model)?;
        cursor
            .eat_any(&[",", ".."])
            .ok_or_else(|| cursor.expected("`,`"))?;
        let most = expression(cursor, model)?;
        cursor.expect("]")?;
        return vars
            .iter()
            .try_for_each(|&var| confine(model, var, least.clone(), most.clone(), rule));
    }
    if !cursor.eat("{") {
        return Err(cursor.expected("a set `{1, 2}`, a range `[1, n]` or an alphabet `[a-z]`"));
    }
    let mut choices = Vec::new();
    while choices.is_empty() || cursor.eat(",") {
        let at = cursor.at;
        let Expr::Const(choice) = expression(cursor, model)? else {
            return Err(cursor.error_at(at, "a set holds only numbers"));
        };
        choices.push(choice);
    }
    cursor.expect("}")?;
    choices.sort_unstable();
    for &var in vars {
        if model.vars[var]
            .choices
            .replace((choices.clone(), rule))
            .is_some()
        {
            return Err(model.error_at(
                rule,
                format!("`{}` already has a set", model.vars[var].name),
            ));
        }
        confine(
            model,
            var,
            Expr::Const(choices[0]),
            Expr::Const(choices[choices.len() - 1]),
            rule,
        )?;
    }
    Ok(())
}

/// What follows `is`.
struct Words {
    properties: Vec<&'static str>,
    /// The number of vertices or of elements, as in `on n vertices` or `of 1..n`.
    size: Option<Expr>,
    /// After `from`: the first label.
    base: i128,
}

impl Words {
    fn parse(cursor: &mut Cursor, model: &Model) -> Result<Self> {
        let mut words = Self {
            properties: Vec::new(),
            size: None,
            base: 1,
        };
        while cursor.peek().is_some() || words.properties.is_empty() {
            if let Some(property) = cursor.eat_any(PROPERTIES) {
                words.properties.push(property);
            } else if cursor.eat_any(&["on", "with"]).is_some() {
                words.size = Some(expression(cursor, model)?);
            } else if cursor.eat_any(&["from", "of"]).is_some() {
                let base = expression(cursor, model)?;
                let Expr::Const(base @ (0 | 1)) = base else {
                    return Err(cursor.error_at(cursor.at - 1, "labels start from 0 or from 1"));
                };
                words.base = base;
                if cursor.eat_any(&["..", "...", "to"]).is_some() {
                    words.size = Some(expression(cursor, model)?.plus(1 - base));
                }
            } else if cursor.eat_any(FILLERS).is_none() {
                let help = match nearest(&cursor.spelling(cursor.at), PROPERTIES.iter().copied()) {
                    Some(word) => format!("did you mean `{word}`?"),
                    None => {
                        "a list can be `distinct`, `sorted`, `a permutation`, `a parent array`, \
                             `a tree` or `a graph on n vertices`; a string is `s in [a-z]`"
                            .into()
                    }
                };
                return Err(cursor.expected("a property").help(help));
            }
        }
        Ok(words)
    }

    fn any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.properties.contains(word))
    }

    /// Applies the properties that concern one variable alone.
    fn describe(&self, model: &mut Model, var: VarId, rule: RuleId) -> Result<()> {
        let falls = self.any(&["decreasing", "descending", "nonincreasing"]);
        if falls || self.any(&["sorted", "increasing", "ascending", "nondecreasing"]) {
            let negated = self.any(&["non"]);
            let order = Order {
                descending: falls != negated,
                strict: self.any(&["strictly"])
                    || self.any(&["increasing", "decreasing"]) && !negated,
                rule,
            };
            make_ordered(model, var, order)?;
        } else if self.any(&["non", "strictly"]) {
            return Err(model.error_at(rule, "expected `increasing` or `decreasing`"));
        }
        let base = Expr::Const(self.base);
        if self.any(&["permutation"]) {
            let count = model.loops[list_of(model, &[var], rule)?].count.clone();
            if let Some(size) = self.size.clone().filter(|size| *size != count) {
                relate(model, size.clone(), Test::Gap(0), count.clone(), rule)?;
                relate(model, count.clone(), Test::Gap(0), size, rule)?;
            }
            confine(model, var, base.clone(), count.plus(self.base - 1), rule)?;
            make_distinct(model, vec![var], rule)?;
            model.vars[var].is_permutation = true;
        }
        if self.any(&["parent"]) {
            // The first row is the second vertex's, whatever its own number.
            let first = model.loops[list_of(model, &[var], rule)?].first;
            confine(
                model,
                var,
                base,
                Expr::Var(POSITION).plus(self.base - first),
                rule,
            )?;
        }
        for (word, other) in [("even", 1), ("odd", 0)] {
            if self.any(&[word]) {
                let parity = Expr::join(Op::Rem, Expr::Var(var), Expr::Const(2));
                relate(model, parity, Test::Differs, Expr::Const(other), rule)?;
            }
        }
        Ok(())
    }
}

/// The loop whose rows give all of `vars`.
fn list_of(model: &Model, vars: &[VarId], rule: RuleId) -> Result<LoopId> {
    let first = &model.vars[vars[0]];
    let message = match first.parent {
        Some(id) if vars.iter().all(|&var| model.vars[var].parent == Some(id)) => return Ok(id),
        Some(_) => "these names must stand in the same repeated line".into(),
        None => format!("`{}` is one value, not a list", first.name),
    };
    Err(model
        .error_at(rule, message)
        .help("a list is an array `a[n]`, or a name after `n times:`"))
}

pub fn make_distinct(model: &mut Model, mut vars: Vec<VarId>, rule: RuleId) -> Result<()> {
    list_of(model, &vars, rule)?;
    vars.sort_unstable();
    vars.dedup();
    if let [var] = vars[..] {
        model.vars[var].is_distinct = true;
    }
    model.distincts.push(Distinct { vars, rule });
    Ok(())
}

/// `a, b, c are distinct`: single values differ from each other, and lists within themselves.
fn make_unequal(model: &mut Model, vars: &[VarId], rule: RuleId) -> Result<()> {
    for (number, &var) in vars.iter().enumerate() {
        if model.vars[var].parent.is_some() {
            make_distinct(model, vec![var], rule)?;
        }
        for &other in &vars[..number] {
            let (a, b) = (&model.vars[other], &model.vars[var]);
            if a.parent.is_some() && a.parent == b.parent {
                let (a, b) = (&a.name, &b.name);
                let help = format!(
                    "write `{a} != {b}`, `({a}, {b}) are distinct` for the pairs, or `{a} is distinct`"
                );
                return Err(model
                    .error_at(rule, "this can be read in several ways")
                    .help(help));
            }
            if a.parent.is_none() || b.parent.is_none() {
                relate(model, Expr::Var(other), Test::Differs, Expr::Var(var), rule)?;
            }
        }
    }
    Ok(())
}

pub fn make_ordered(model: &mut Model, var: VarId, mut order: Order) -> Result<()> {
    list_of(model, &[var], order.rule)?;
    if let Some(earlier) = model.vars[var].order {
        if earlier.descending != order.descending {
            let message = format!("`{}` already has the opposite order", model.vars[var].name);
            return Err(model.error_at(order.rule, message));
        }
        order.strict |= earlier.strict;
    }
    model.vars[var].order = Some(order);
    Ok(())
}

fn make_graph(model: &mut Model, mut ends: Vec<VarId>, words: &Words, rule: RuleId) -> Result<()> {
    ends.sort_unstable();
    ends.dedup();
    let [from, to] = ends[..] else {
        let error = model.error_at(rule, "an edge has two ends, as in `u v form a tree`");
        return Err(error.help("for a list of parents, write `p is a parent array`"));
    };
    let id = list_of(model, &ends, rule)?;
    let edges = &model.loops[id];
    if edges.graph.is_some() {
        let error = model.error_at(rule, "these lines are already a graph");
        return Err(
            error.help("say it all at once: `u v form a simple connected graph on n vertices`")
        );
    }
    let tree = words.any(&["tree"]);
    let vertices = match (&words.size, &edges.count) {
        (Some(size), _) => size.clone(),
        (None, Expr::Binary(Op::Sub, sides)) if tree && sides.1 == Expr::Const(1) => {
            sides.0.clone()
        }
        (None, count) if tree => count.clone().plus(1),
        (None, _) => {
            let error = model.error_at(rule, "this graph has no number of vertices");
            return Err(error.help("end it with `on n vertices`"));
        }
    };
    let is_known = |var| var < edges.position && model.is_visible(var, edges.parent);
    if !vertices.vars().into_iter().all(is_known) {
        return Err(model.error_at(rule, "the number of vertices must come before the edges"));
    }
    for end in ends {
        confine(
            model,
            end,
            Expr::Const(words.base),
            vertices.clone().plus(words.base - 1),
            rule,
        )?;
    }
    model.loops[id].graph = Some(Graph {
        ends: [from, to],
        vertices,
        base: words.base,
        tree,
        simple: words.any(&["simple"]) && !tree,
        connected: words.any(&["connected"]) || tree,
        directed: words.any(&["directed"]),
        rule,
    });
    Ok(())
}
