//! The crate as its users see it. One binary, so that it links once.

mod cli;
mod codes;
mod conversion;
mod ecosystems;
mod edits;
mod fixes;
mod growing;
mod imports;
mod locations;
mod packages;
mod references;
mod structure;
mod support;
mod values;
mod wiring;
