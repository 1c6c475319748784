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
//! [`Project`]'s methods under "Stable", [`Op`]'s JSON, [`Refusal`], [`Files`] and [`report`] keep working from release
//! to release. The rest is for editors, and may change in any release, as may the crates behind it: a project gives
//! out snapshots (`tosca-analysis`), features turn them into answers and edits (`tosca-ide`), and `tosca-diagram`
//! draws them.

#[macro_use]
extern crate tosca_words;

pub mod link;
pub mod pictures;
mod project;
pub mod report;
pub mod versions;

pub use project::{History, Opening, Pasting, Project, ViewState, choose_main};
pub use tosca_analysis::diagnostic::Refusal;
pub use tosca_analysis::files::Files;
pub use tosca_ide::operations::Op;
