//! A statement's text as sentences of words and formulas.

mod chains;
mod exponents;
mod lexer;
mod operands;
mod prose;
mod sentence;
mod subscripts;
mod tables;
mod token;

pub use chains::{Comparison, comparisons};
pub use exponents::{has_square, with_powers_of_two};
pub use prose::{LONGEST_PARAGRAPH, Prose, picture_line};
pub use sentence::{Origin, Sentence};
pub use token::{Symbol, Token, TokenKind, varying};
