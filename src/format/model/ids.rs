//! The numbers of a model's parts. Each has a type of its own, and indexes only its own lists.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub usize);

        impl From<usize> for $name {
            #[inline(always)]
            fn from(number: usize) -> Self {
                Self(number)
            }
        }

        impl From<$name> for usize {
            #[inline(always)]
            fn from(id: $name) -> Self {
                id.0
            }
        }
    )*};
}

ids! {
    /// Variables are numbered in the order in which an input gives them.
    VarId,
    LoopId,
    ChoiceId,
    RelationId,
    SumId,
    DistinctId,
    StructureId,
    /// A phrase of the table: an entry of `lines`, or a constraint.
    RuleId,
}

/// One alternative of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ArmId {
    pub choice: ChoiceId,
    pub place: usize,
}
