//! Properties that must hold of any file: `docs/safety.md` describes them.

mod bytes;
mod converting;
mod cycles;
mod diffs;
mod edits;
mod fixes;
mod formats;
mod inert;
mod limits;
mod meaning;
mod operations;
mod pictures;
mod saved;
mod steps;
mod styles;
mod support;
mod templates;
#[cfg(unix)]
mod writing;
