//! What a format means, and the one definition of validity.
//!
//! A [`Walk`] goes through a [`Model`]'s layout. It takes each value from a [`Source`] (a text, a
//! random draw or an edited tree), asks the [`State`] whether it may come next, and tells a
//! [`Listener`] (a text that is being written, or a tree).

mod analysis;
mod bounds;
mod breach;
mod compact;
mod compose;
mod expr;
mod frame;
mod ids;
mod interval;
mod layout;
mod letters;
mod numbers;
mod output;
mod room;
mod rules;
mod scale;
mod shape;
mod simplify;
mod state;
mod structure;
mod tables;
pub mod values;
mod var;
mod violation;
mod walk;

pub use analysis::analyse;
pub use bounds::unbounded;
pub use breach::{Breach, BreachCause};
pub use compact::{Column, Seen, pair_key};
pub use compose::{Composer, frame};
pub use expr::{Env, Expr, Held, Index, Op, Ranges, Text};
pub use frame::Frame;
pub use ids::{ArmId, ChoiceId, LoopId, RelationId, RuleId, StructureId, SumId, VarId};
pub use interval::{Interval, LIMIT};
pub use layout::{Arm, Choice, LayoutNode, Loop, Model, StringLoop};
pub use letters::{LetterRun, below, bits};
pub use numbers::{NumberSet, gcd};
pub use room::Share;
pub use rules::{Distinct, Moment, Operand, Order, Placed, Reach, Relation, Sum, Test};
pub use scale::Scale;
pub use shape::Shape;
pub use state::State;
pub use structure::{Checker, Pair, Preferences, Site, Structure, Vertices};
pub use var::{Hints, Role, Rules, StringKind, Unwritten, Var, VarKind, decimal};
pub use walk::{Listener, Source, Walk, WalkError, WalkResult};
