//! YAML as a tree that knows where each of its values is written, and changes to that text.
//!
//! [`parse`] gives a [`Node`] tree and its problems together. [`splice`] turns [`Change`]s into
//! new text. This module knows no TOSCA: `dialect` chooses the keys, and this chooses the
//! characters.

mod batch_edit;
mod build;
mod change;
mod collection_edits;
mod error_recovery;
mod excerpt;
mod merging;
mod parse;
mod problem;
mod read_back;
mod reparse;
mod scalar;
mod sharing;
mod splice;
mod style;
mod tree;
mod value;
mod wrapping;
mod write;

pub use batch_edit::BatchEdit;
pub use change::{Change, Reading, Step};
pub use excerpt::Excerpt;
pub use parse::{Parsed, data, parse};
pub use problem::{Mend, Problem, ProblemKind};
pub use reparse::reparse;
pub use scalar::{Resolved, parse_float, parse_integer, parse_integer_1_1};
pub use splice::{SpliceError, splice};
pub use tree::{Entry, Node};
pub use value::Value;
