//! Text and YAML, with the place of every value, and edits that leave the rest of a file as it is.
//!
//! [`source`] decodes a file, and [`yaml`] parses it and writes changes back. This crate knows no TOSCA.

pub mod hashed;
pub mod sorted;
pub mod source;
pub mod yaml;
