//! Adds variables, loops and nodes to a record's layout.

use super::bind::{I, J, check_subscripts, make_visible};
use super::builder::ModelBuilder;
use super::formula::to_whole;
use super::sums::add_totals;
use super::types::Types;
use crate::error::{Error, Result};
use crate::format::model::{Expr, LayoutNode, Loop, LoopId, Unwritten, Var, VarId, VarKind};
use crate::format::syntax::{Extent, Formula, Name, Offset, VERBS};

const DEEPEST: usize = 4;

const MOST_VARS: usize = 200;

/// How many rows a loop has, and the number of the first.
type Rows = (Expr, i128);

pub struct LayoutBuilder<'a, 'm> {
    pub builder: &'a mut ModelBuilder<'m>,
    pub types: &'a Types,
    /// The loop that new nodes go into.
    pub scope: Option<LoopId>,
}

impl LayoutBuilder<'_, '_> {
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.builder.error(message)
    }

    pub fn error_at(&self, at: Offset, message: impl Into<String>) -> Error {
        self.builder.error_at(at, message)
    }

    /// `how` is the way to find a length that the input does not give, if there is one here.
    pub fn rows(&mut self, extent: &Extent, how: Option<Unwritten>) -> Result<Rows> {
        let (formula, first) = match (extent, how) {
            (Extent::Count(count), _) => (count, 1),
            (Extent::Range(first, last), _) => match to_whole(self.builder, first)? {
                Expr::Const(first) => (last, first),
                _ => {
                    return Err(self.error_at(first.at(), "the first index must be a number"));
                }
            },
            (Extent::Open(name), Some(how)) => {
                let var = match name {
                    Some(name) => self.declare(name, VarKind::Length(how))?,
                    None => self.declare_hidden("?".into(), Offset(0), VarKind::Length(how))?,
                };
                self.push(LayoutNode::Value(var));
                return Ok((Expr::Var(var), 1));
            }
            (Extent::Open(_), None) => {
                return Err(
                    self.error("the rest of a line with `[?]` must have a fixed number of values")
                );
            }
        };
        add_totals(self.builder, &[formula])?;
        let count = to_whole(self.builder, formula)?.plus(1 - first);
        Ok((self.checked_count(formula, count)?, first))
    }

    fn checked_count(&mut self, formula: &Formula, mut count: Expr) -> Result<Expr> {
        if let Some(position) = self.scope.map(|id| self.builder.model.loops[id].position) {
            count.rewrite(&mut |part| {
                if *part == Expr::Var(I) {
                    *part = Expr::Var(position)
                }
            });
        }
        let unusable = |&var: &VarId| {
            [I, J].contains(&var)
                || self.builder.model.counter == Some(var)
                || !make_visible(self.builder, var, self.scope)
        };
        let message = match (&count, count.vars().into_iter().find(unusable)) {
            (Expr::Const(..=0), _) => "a fixed length must be at least 1".into(),
            (_, None) => {
                return check_subscripts(self.builder, &[&mut count], self.scope).map(|()| count);
            }
            (_, Some(I | J)) => "`i` counts rows, so it needs a `times:` before it".into(),
            (_, Some(var)) => format!(
                "`{}` cannot be a length here: it is not one value of this record",
                self.builder.name_of(var)
            ),
        };
        Err(self.error_at(formula.at(), message))
    }

    /// Adds a loop, whose rows `fill` describes.
    pub fn within<T>(
        &mut self,
        (count, first): Rows,
        fill: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(LoopId, T)> {
        if self.builder.model.around(self.scope).count() >= DEEPEST {
            return Err(self.error(format!("lists nest at most {DEEPEST} deep")));
        }
        let (id, parent) = (self.builder.model.loops.next_key(), self.scope);
        let own_length = (self.builder.model.vars.last_key_value())
            .filter(|(var, spec)| {
                count == Expr::Var(*var) && matches!(spec.kind, VarKind::Length(_))
            })
            .map(|(var, _)| var);
        self.push(LayoutNode::Loop(id));
        self.scope = Some(id);
        let position = self.declare_hidden(String::new(), Offset(0), VarKind::Position)?;
        self.builder.model.loops.push(Loop {
            count,
            own_length,
            position,
            first,
            body: Vec::new(),
            parent,
            arm: self.builder.arm,
            rule: self.builder.rule,
            string: None,
            sentinel: Vec::new(),
            borrowed: Vec::new(),
        });
        let filled = fill(self)?;
        self.scope = parent;
        Ok((id, filled))
    }

    pub fn declare(&mut self, name: &Name, kind: VarKind) -> Result<VarId> {
        let is_sibling = |var: &Var| {
            var.arm.zip(self.builder.arm).is_some_and(|(a, b)| a.choice == b.choice && a != b)
        };
        let message = if self
            .builder
            .model
            .vars
            .iter()
            .any(|var| var.name == name.text && !is_sibling(var))
        {
            format!("`{name}` already names something else")
        } else if VERBS.iter().any(|word| word.eq_ignore_ascii_case(&name.text)) {
            format!("`{name}` is a keyword")
        } else {
            return self.declare_hidden(name.text.clone(), name.at, kind);
        };
        Err(self.error_at(name.at, message).help("give each value a name of its own"))
    }

    pub fn declare_hidden(&mut self, name: String, at: Offset, kind: VarKind) -> Result<VarId> {
        let id = self.builder.model.vars.next_key();
        // A list takes a variable of its own, so the stated limit has some slack.
        if self.builder.model.vars.len() >= MOST_VARS + 2 * DEEPEST {
            return Err(
                self.error_at(at, format!("a format has at most {MOST_VARS} names and lists"))
            );
        }
        let family = self.builder.model.find(&name).filter(|_| name != "?");
        self.builder.model.vars.push(Var {
            parent: self.scope,
            arm: self.builder.arm,
            family: family.unwrap_or(id),
            ..Var::new(id, name, self.builder.place(at), kind)
        });
        Ok(id)
    }

    pub fn push(&mut self, node: LayoutNode) {
        let is_in_arm_loop =
            self.scope.is_some_and(|id| self.builder.model.loops[id].arm.is_some());
        match (self.builder.arm.filter(|_| !is_in_arm_loop), self.scope) {
            (Some(arm), _) => {
                self.builder.model.choices[arm.choice].arms[arm.place].body.push(node)
            }
            (None, Some(id)) => self.builder.model.loops[id].body.push(node),
            (None, None) => self.builder.model.body.push(node),
        }
    }
}
