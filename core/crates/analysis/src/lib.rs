//! All that is known of a set of TOSCA files, as an immutable [`Snapshot`].
//!
//! [`dialect`] lowers a YAML tree to the [`model`], [`files`] follows its imports, [`types`] and [`graph`] resolve its
//! names, [`references`] indexes them, and [`check`] reports. This crate changes no file, draws nothing, and does not
//! know who is asking.

#[macro_use]
extern crate tosca_words;

pub mod check;
pub mod csar;
pub mod diagnostic;
pub mod dialect;
pub mod evaluation;
pub mod files;
pub mod graph;
pub mod layout_comment;
mod library_use;
pub mod manifests;
pub mod model;
pub mod nfv;
pub mod orchestrator;
pub mod point;
pub mod references;
pub mod report;
pub mod resolved;
mod snapshot;
mod topology;
pub mod types;

pub use snapshot::{Config, Snapshot};
pub use topology::Topology;
