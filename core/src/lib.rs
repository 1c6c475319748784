//! Reads, checks, lays out and edits OASIS TOSCA files without rewriting them.
//!
//! A [`Project`] owns a template's files. Everything that it reports is derived from their text,
//! and every [`Op`] becomes a small edit of that text, so comments, order and quoting survive.
//!
//! ```
//! use tosca_core::{Op, Project};
//!
//! let text = "\
//! tosca_definitions_version: tosca_simple_yaml_1_3
//! topology_template:
//!   node_templates:
//!     vm: { type: Compute }  # the only machine
//!     dbms:
//!       type: DBMS
//! ";
//! let mut project = Project::open([("shop.yaml".into(), text.into())], "shop.yaml");
//! assert_eq!(project.diagnostics()[0].code, "open-requirement");
//!
//! let wire = r#"{"op": "connect", "source": "dbms", "requirement": "host", "target": "vm"}"#;
//! project.apply(&Op::list_from_json(wire)?)?;
//! assert_eq!(project.text(), format!("{text}      requirements:\n        - host: vm\n"));
//! assert!(project.diagnostics().is_empty());
//! # Ok::<(), tosca_core::Refusal>(())
//! ```
//!
//! Inside, a file passes through these modules in order, and each uses only those before it:
//! `source` decodes it, `syntax` makes a spanned tree, `dialect` lowers that to the `model`,
//! `workspace` follows its imports, `types` and `graph` resolve its names, `check` reports,
//! and `layout` and `scene` draw. `edit` turns an operation back into text, and `convert` one
//! version into another.

mod assist;
mod check;
mod convert;
mod course;
mod csar;
mod diagnostic;
mod dialect;
mod edit;
mod export;
mod graph;
mod hashed;
mod layout;
mod model;
mod project;
pub mod report;
mod scene;
mod source;
mod syntax;
mod types;
mod workspace;

pub use diagnostic::Refusal;
pub use edit::Op;
pub use project::Project;
pub use workspace::Files;

/// What the page and the command line share with this crate. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::assist::*;
    pub use crate::course::{Goal, Lesson, LessonStep};
    pub use crate::csar::{Frame, Packing, declared_entry};
    pub use crate::diagnostic::{Cause, Code, counted};
    pub use crate::dialect::{is_meant_as_tosca, read_normative_types};
    pub use crate::edit::Connect;
    pub use crate::export::{Drawing, Shape, drawing, svg};
    pub use crate::model::{Item, Kind, Part};
    pub use crate::project::{
        Comparison, Contents, Covering, DiffLine, Encodings, Fingerprint, Flavour, Found, LeftOut, Lens, Mark, Opening,
        Overlay, Pasted, Pasting, Picture, Recovery, Remark, Scope, Selection, Tone, Tree, Wanted, Why, choose_main,
    };
    pub use crate::scene::*;
    pub use crate::source::{EditorChange, EditorPosition, Encoding, Source, TextEdit, is_active, limits, path};
}
