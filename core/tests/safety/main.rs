//! Properties that must hold of any file: `docs/safety.md` describes them.

mod bytes;
mod edits;
mod meaning;
mod operations;
mod styles;
mod templates;
