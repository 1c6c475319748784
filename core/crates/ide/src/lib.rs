//! What people do with TOSCA files, one module for each feature.
//!
//! A feature is a function of a snapshot or of one of its topologies. It returns plain data: an answer, or an [`Edit`]
//! that the files' owner may apply. This crate changes nothing itself, and knows no DOM, no editor's protocol and no
//! command line.

#[macro_use]
extern crate tosca_words;

pub mod add_nodes;
pub mod clipboard;
pub mod complete_node;
pub mod completion;
pub mod convert;
pub mod diff;
mod edit;
pub mod encodings;
pub mod fixes;
pub mod flavours;
pub mod forms;
pub mod host_types;
pub mod imports;
pub mod inspector;
pub mod lessons;
pub mod operations;
pub mod orphans;
pub mod packaging;
pub mod palette;
pub mod plan;
pub mod problem_groups;
mod relationship_ranking;
pub mod report;
pub mod saving;
pub mod search;
pub mod secrets;
pub mod selection;
pub mod starters;
pub mod summary;
pub mod symbols;
pub mod tables;
pub mod type_tree;
pub mod usages;
pub mod vocabulary;
pub mod wiring;
pub mod wording;
pub mod workflows;

pub use edit::{Draft, Edit, Effect};
