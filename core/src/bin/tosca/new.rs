//! `tosca new`: writes a starter's files.

use std::path::Path;

use tosca_ide::starters::Starter;

use crate::write::write_all;
use crate::{Failure, render};

/// Nothing is written if one of the files is there already.
pub fn new(starter: &Starter, folder: &Path) -> Result<(), Failure> {
    let files: Vec<_> =
        starter.files().into_iter().map(|(path, text)| (folder.join(path), text.into_bytes())).collect();
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::Usage(format!("`{}` is there already, so nothing was written", taken.display())));
    }
    let lines: Vec<_> = files.iter().map(|(path, _)| format!("wrote {}", path.display())).collect();
    write_all(files, &[])?;
    lines.iter().for_each(|line| render::note(line));
    Ok(())
}
