//! The crate as its users see it. One binary, so that it links once.

mod cli;
mod edits;
mod support;
mod wiring;
