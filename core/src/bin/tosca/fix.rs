//! `tosca fix`: which files it takes, and in what order.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::commands::about;
use crate::deliver::deliver;
use crate::disk::Load;
use crate::folder::{self, Coverage};
use crate::{Failure, Saving, render};

/// `load` must read each file anew, since the fixes of one template may change a library of the next.
pub fn fix(paths: &[PathBuf], code: Option<&str>, saving: Saving, load: Load<'_>) -> Result<(), Failure> {
    let mut failures = Vec::new();
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            let mut listing = folder::list(path, Coverage::Wanted);
            failures.extend(listing.unread);
            // A library is understood best through a template that imports it.
            listing.tosca.sort_by_key(|entry| !entry.stands_alone);
            files.extend(listing.tosca.into_iter().map(|entry| PathBuf::from(entry.path)));
        } else {
            files.push(path.clone());
        }
    }
    if !saving.write && !saving.diff && (paths.len() > 1 || paths.iter().any(|path| path.is_dir())) {
        return Err(Failure::Usage("several files cannot be printed as one; use `--write` or `--diff`".into()));
    }
    let mut shown = HashSet::new();
    for file in files {
        let mut one = || {
            let mut project = load(&file)?;
            let mut fixed = project.fix(code);
            project.snapshot().require_tosca().map_err(about(&file))?;
            if saving.diff {
                fixed.paths.retain(|path| shown.insert((project.archive().map(|_| file.clone()), path.clone())));
            }
            deliver(project, &fixed.paths, saving, &[])?;
            (!saving.diff).then(|| render::fixed(&fixed));
            Ok(())
        };
        failures.extend(one().err());
    }
    let last = failures.pop();
    for failure in failures {
        if let Failure::Usage(reason) | Failure::Refused(reason) = failure {
            render::note(&format!("error: {reason}"));
        }
    }
    last.map_or(Ok(()), Err)
}
