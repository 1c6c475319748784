//! Parses a file with serde_yaml and does nothing else: the floor that `scripts/bench` compares `tosca check` with.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: parse_yaml FILE")?;
    let value: serde_yaml::Value = serde_yaml::from_slice(&std::fs::read(path)?)?;
    // Freeing the tree is no part of parsing it.
    std::mem::forget(std::hint::black_box(value));
    Ok(())
}
