//! What gestures, menus and the host page do. Each action is a function of the stores, in a file for its subject.

pub mod arranging;
pub mod copy_paste;
pub mod course;
pub mod disk;
pub mod edits;
pub mod exports;
pub mod file_operations;
pub mod folds;
pub mod form_edits;
pub mod host_files;
pub mod host_options;
pub mod in_view;
pub mod libraries;
pub mod navigation;
pub mod new_nodes;
pub mod opening;
pub mod packages;
pub mod planning;
mod png;
pub mod questions;
pub mod recents;
pub mod reopening;
pub mod repairs;
pub mod steps;
pub mod view_options;
pub mod wires;
pub mod workspaces;
