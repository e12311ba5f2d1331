//! Goes through a record's layout, takes each value from a source, and checks it.

use super::expr::VarId;
use super::model::{LoopId, Node, Role};
use super::state::{Breach, Cause, State};

/// Why a record was not completed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// With the value that breaks the rule, if it is one value's fault.
    Breach(Breach, Option<(VarId, i128)>),
    /// The source has no value to give.
    Source,
}

pub type Step<T = ()> = Result<T, Stop>;

/// Gives a record's values, and is told how they are laid out.
pub trait Source {
    fn value(&mut self, var: VarId, state: &State) -> Step<i128>;

    /// The loop's run is in `state`.
    fn enter(&mut self, _id: LoopId, _state: &State) -> Step {
        Ok(())
    }

    fn start_row(&mut self, _row: usize) {}

    fn leave(&mut self) {}

    fn end_line(&mut self) -> Step {
        Ok(())
    }
}

/// Lets one source's record be written down or remembered as it passes.
pub trait Listener {
    fn value(&mut self, _var: VarId, _value: i128, _state: &State) {}
    fn enter(&mut self, _id: LoopId) {}
    fn leave(&mut self) {}
    fn end_line(&mut self) {}
}

impl Listener for () {}

pub struct Walk<'a, 'm, S, L> {
    pub state: &'a mut State<'m>,
    pub source: &'a mut S,
    pub listener: &'a mut L,
    /// Without checks, only the lengths have to make sense.
    pub checks: bool,
}

impl<S: Source, L: Listener> Walk<'_, '_, S, L> {
    pub fn record(&mut self) -> Step {
        let model = self.state.model;
        self.nodes(&model.body)?;
        self.check(|state| state.close_sums(true))
    }

    pub fn nodes(&mut self, nodes: &[Node]) -> Step {
        for node in nodes {
            match *node {
                Node::Value(var) => self.value(var)?,
                Node::Loop(id) => self.rows(id)?,
                Node::LineEnd => {
                    self.source.end_line()?;
                    self.listener.end_line();
                }
            }
        }
        Ok(())
    }

    fn check(&mut self, check: impl FnOnce(&mut State) -> Result<(), Breach>) -> Step {
        match self.checks {
            true => check(self.state).map_err(|breach| Stop::Breach(breach, None)),
            false => Ok(()),
        }
    }

    fn value(&mut self, var: VarId) -> Step {
        let value = self.source.value(var, self.state)?;
        if !self.checks {
            if self.state.model.vars[var].role == Role::Length {
                self.state.remember(var, value);
            }
        } else if let Some(breach) = self.state.objection(var, value) {
            return Err(Stop::Breach(breach, Some((var, value))));
        } else {
            self.state.accept(var, value);
        }
        self.listener.value(var, value, self.state);
        Ok(())
    }

    fn rows(&mut self, id: LoopId) -> Step {
        let rows = &self.state.model.loops[id];
        let Some(count @ 0..) = self.state.value(&rows.count) else {
            let (rule, cause) = (rows.rule, Cause::BadLength);
            return Err(Stop::Breach(Breach { rule, cause }, None));
        };
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.state.runs[id].count = count;
        self.check(|state| state.enter(id, count))?;
        self.source.enter(id, self.state)?;
        self.listener.enter(id);
        for row in 0..count {
            self.state.start_row(id, row);
            self.source.start_row(row);
            self.nodes(&rows.body)?;
        }
        self.source.leave();
        self.listener.leave();
        self.check(|state| state.leave(id))
    }
}
