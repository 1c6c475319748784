//! The crate as its users see it. One binary, so that it links once.

mod api;
mod archives;
mod cli;
mod codes;
mod conversion;
mod course;
mod ecosystems;
mod edits;
mod fixes;
mod forms;
mod growing;
mod imports;
mod items;
mod locations;
mod manual;
mod outputs;
mod packages;
mod references;
mod renaming;
mod reviewing;
mod structure;
mod support;
mod typing;
mod values;
mod wiring;
