//! Where a command's result goes: to standard output, back into the files, or into a copy of them.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use tosca_core::Project;
use tosca_core::internal::Packing;

use crate::disk::{self, failed, output};
use crate::{Failure, Saving, render};

pub fn pack(project: &mut Project, path: Option<&Path>) -> Result<Vec<u8>, Failure> {
    let packing = path.map_or(Packing::Zip, |path| Packing::for_name(&path.to_string_lossy()));
    project.pack(packing).map_err(|error| failed("pack", Path::new(project.main()), &error))
}

/// The main file's own bytes. A terminal is shown its text, in which nothing can command it.
pub fn output_main(project: &Project, to: Option<PathBuf>) -> Result<(), Failure> {
    match to.is_none() && std::io::stdout().is_terminal() {
        true => output(None, render::inert_lines(&project.text()).into_bytes()),
        false => output(to, project.bytes(project.main()).unwrap_or_default()),
    }
}

/// Writes the changed files, or prints the main one.
pub fn deliver(
    mut project: Project,
    paths: &[String],
    saving: Saving,
    moves: &[(PathBuf, PathBuf)],
) -> Result<(), Failure> {
    let unencodable = |path| Some((path, project.source(path)?.first_unencodable()?.1));
    if let Some((path, letter)) = paths.iter().map(String::as_str).find_map(unencodable).filter(|_| !saving.utf8) {
        return Err(Failure::Refused(format!(
            "`{path}` is saved as Windows-1252, which has no `{letter}`; add `--utf8` to save it as UTF-8"
        )));
    }
    if !saving.write {
        return match paths.iter().find(|path| *path != project.main()) {
            Some(other) => Err(Failure::Refused(format!(
                "this would change `{other}`, which cannot be printed with the main file; use `--write`"
            ))),
            None => output_main(&project, None),
        };
    }
    if project.is_signed() && !paths.is_empty() {
        render::note("warning: this package is signed, and this change voids its signature");
    }
    match project.archive().map(|(path, packing)| (PathBuf::from(path), packing)) {
        _ if paths.is_empty() => Ok(()),
        Some((path, packing)) => {
            let bytes = project.pack(packing).map_err(|error| failed("pack", &path, &error))?;
            disk::write_all(vec![(path, bytes)], &[])
        }
        None => {
            disk::write_all(
                paths.iter().filter_map(|path| Some((path.into(), project.bytes(path)?))).collect(),
                moves,
            )?;
            let mut removed = paths.iter().filter(|path| project.bytes(path).is_none() && Path::new(path).exists());
            removed.try_for_each(|path| {
                std::fs::remove_file(path).map_err(|error| failed("remove", Path::new(path), &error))
            })
        }
    }
}

/// Writes the main file at `to` and its imports around it, or all of them as an archive.
pub fn deliver_copy(mut project: Project, paths: &[String], to: Option<PathBuf>) -> Result<(), Failure> {
    let extension = to.as_ref().and_then(|path| path.extension()).map(|end| end.to_ascii_lowercase());
    let names_archive =
        extension.is_some_and(|end| ["csar", "zip", "tar", "tgz", "gz"].iter().any(|known| end == *known));
    if names_archive || project.archive().is_some() {
        let bytes = pack(&mut project, to.as_deref())?;
        return output(to, bytes);
    }
    let (main, bytes) = (project.main(), |path: &str| project.bytes(path).unwrap_or_default());
    let imports: Vec<_> = project.paths().into_iter().filter(|path| path != main).collect();
    let to = match (to, paths.iter().find(|path| *path != main)) {
        (Some(to), _) if !imports.is_empty() && (to.is_file() || !to.exists()) => to,
        (to, None) => return output_main(&project, to),
        (_, Some(import)) => {
            return Err(Failure::Refused(format!(
                "`{import}` is converted too, and cannot be printed with the main file; use `--output`"
            )));
        }
    };
    let is_in_place =
        std::fs::canonicalize(&to).is_ok_and(|to| std::fs::canonicalize(main).is_ok_and(|main| main == to));
    let mut files = vec![(to.clone(), bytes(main))];
    for import in &imports {
        let place = to.parent().unwrap_or(&to).join(project.beside_main(import));
        let old = std::fs::read(&place).ok();
        if old == Some(bytes(import)) {
            continue;
        }
        if !is_in_place && old.is_some() {
            let reason = format!(
                "the converted `{import}` would replace `{}`; give `--output` a place in another folder",
                place.display()
            );
            return Err(Failure::Refused(reason));
        }
        files.push((place, bytes(import)));
    }
    disk::write_all(files, &[])
}
