//! Where a command's result goes: to standard output, back into the files, or into a copy of them.

use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use similar::TextDiff;
use tosca_analysis::csar::Packing;
use tosca_analysis::diagnostic::Code;
use tosca_core::Project;
use tosca_ide::packaging;
use tosca_syntax::source::path;

use crate::canonical_path::is_same_file;
use crate::disk::failed;
use crate::package::{self, Request};
use crate::write::{output, write_all};
use crate::{Failure, Saving, render, vendor};

/// Packing lists the present digests, which would otherwise hide that a file had been changed.
fn warn_of_digests(project: &Project) {
    for found in project.diagnostics().iter().filter(|found| found.code == Code::DigestMismatch.as_str()) {
        render::note(&format!("warning: {}, which is now listed in its place", found.message));
    }
}

fn cannot_pack(project: &Project, error: &io::Error) -> Failure {
    failed("pack", Path::new(opened_file(project)), error)
}

pub fn names_archive(path: &Path) -> bool {
    let is_known =
        |end: &OsStr| ["csar", "zip", "tar", "tgz", "gz"].iter().any(|known| end.eq_ignore_ascii_case(known));
    path.extension().is_some_and(is_known)
}

/// The main file's own bytes. A terminal is shown its text, in which nothing can command it.
pub fn output_main(project: &Project, to: Option<PathBuf>) -> Result<(), Failure> {
    match to.is_none() && std::io::stdout().is_terminal() {
        true => output(None, render::inert_lines(&project.text()).into_bytes()),
        false => output(to, project.bytes(project.main()).unwrap_or_default()),
    }
}

/// A unified diff of these files against the disk, or against the archive as it was opened.
fn patch(project: &Project, paths: &[String]) -> Vec<u8> {
    let one = |path: &String| {
        let opened = project.store().saved.get(path).and_then(|content| content.to_bytes().ok());
        let old = opened.or_else(|| std::fs::read(path).ok().filter(|_| project.archive().is_none()));
        let sides = [("a", old), ("b", project.bytes(path))];
        let [from, to] = sides.each_ref().map(|(side, bytes)| {
            bytes.as_ref().map_or("/dev/null".into(), |_| format!("{side}/{}", path.trim_start_matches('/')))
        });
        let [old, new] = sides.map(|(_, bytes)| bytes.unwrap_or_default());
        let mut out = Vec::new();
        // Writing to memory cannot fail.
        _ = TextDiff::from_lines(&old[..], &new[..]).unified_diff().header(&from, &to).to_writer(&mut out);
        out
    };
    paths.iter().flat_map(one).collect()
}

/// Writes the changed files, or prints a patch or the main file.
pub fn deliver(
    project: Project,
    paths: &[String],
    saving: Saving,
    moves: &[(PathBuf, PathBuf)],
) -> Result<(), Failure> {
    for (path, source) in paths.iter().filter(|_| !saving.utf8).filter_map(|path| Some((path, project.source(path)?))) {
        if let Some((_, letter)) = source.first_unencodable() {
            let encoding = source.encoding().name();
            return Err(Failure::Refused(format!(
                "`{path}` is saved as {encoding}, which has no `{letter}`; add `--utf8` to save it as UTF-8"
            )));
        }
    }
    if let Some(copy) = paths.iter().find(|path| vendor::is_vendored(path)) {
        return Err(Failure::Refused(format!("this would change `{copy}`, which is a copy of a fetched library")));
    }
    if saving.diff {
        let patch = patch(&project, paths);
        let is_shown = std::io::stdout().is_terminal();
        return output(
            None,
            if is_shown { render::inert_lines(&String::from_utf8_lossy(&patch)).into_bytes() } else { patch },
        );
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
            let bytes =
                packaging::repack(project.snapshot(), packing).map_err(|error| cannot_pack(&project, &error))?;
            warn_of_digests(&project);
            write_all(vec![(path, bytes)], &[])
        }
        None if let Some((link, _)) = moves.iter().find(|(from, _)| from.is_symlink()) => {
            Err(Failure::Refused(format!("`{}` is a link, and moving it would make it a copy", link.display())))
        }
        None => {
            write_all(paths.iter().filter_map(|path| Some((path.into(), project.bytes(path)?))).collect(), moves)?;
            let mut removed = paths.iter().filter(|path| project.bytes(path).is_none() && Path::new(path).exists());
            removed.try_for_each(|path| {
                std::fs::remove_file(path).map_err(|error| failed("remove", Path::new(path), &error))
            })
        }
    }
}

/// The file that was named on the command line.
fn opened_file(project: &Project) -> &str {
    project.archive().map_or(project.snapshot().entry(), |(path, _)| path)
}

/// Refuses to write over what was read. `own` is a file that the result is a new version of.
pub fn spare_sources(project: &Project, to: Option<&Path>, own: Option<&str>) -> Result<(), Failure> {
    let Some(to) = to.filter(|to| !own.is_some_and(|own| is_same_file(own, to))) else { return Ok(()) };
    let sources = if project.archive().is_some() { vec![opened_file(project).into()] } else { project.paths() };
    match sources.iter().find(|source| is_same_file(source, to)) {
        Some(source) => Err(Failure::Refused(format!("this would replace `{source}`; give `--output` another name"))),
        None => Ok(()),
    }
}

/// Writes what belongs in the project's package as one archive.
pub fn deliver_archive(mut project: Project, request: Request) -> Result<(), Failure> {
    let name = request.output.map_or(Default::default(), Path::to_string_lossy);
    if path::is_yaml(&name) {
        return Err(Failure::Refused(format!("the result is an archive, and `{name}` is a name for YAML")));
    }
    let own = project.archive().filter(|(path, _)| is_same_file(path, &*name));
    let packing = own.map_or(Packing::for_name(&name), |(_, packing)| packing);
    package::read_rest(&mut project, request)?;
    let contents = package::choose(&project, request)?;
    let bytes = packaging::pack_contents(project.snapshot(), &contents, packing)
        .map_err(|error| cannot_pack(&project, &error))?;
    spare_sources(&project, request.output, project.archive().map(|(path, _)| path))?;
    warn_of_digests(&project);
    output(request.output.map(PathBuf::from), bytes)
}

/// Writes the main file at `to` and its imports around it, or all of them as an archive.
pub fn deliver_copy(project: Project, paths: &[String], to: Option<PathBuf>) -> Result<(), Failure> {
    let is_folder = |to: &Path| to.is_dir() || to.to_string_lossy().ends_with('/');
    let to = to.map(|to| if is_folder(&to) { to.join(path::file_name(opened_file(&project))) } else { to });
    if to.as_deref().is_some_and(names_archive) || project.archive().is_some() {
        return deliver_archive(project, Request { output: to.as_deref(), ..Request::default() });
    }
    let main = project.main();
    let bytes = |path: &str| project.bytes(path).unwrap_or_default();
    spare_sources(&project, to.as_deref(), Some(main))?;
    let to = match (to, paths.iter().find(|path| *path != main)) {
        (Some(to), _) if to.is_file() || !to.exists() => to,
        (to, None) => return output_main(&project, to),
        (_, Some(import)) => {
            return Err(Failure::Refused(format!(
                "`{import}` is converted too, and cannot be printed with the main file; use `--output`"
            )));
        }
    };
    // `..` is resolved here, since the system cannot step out of a folder that is yet to be made.
    let target = path::normalize(&to.to_string_lossy());
    let mut files = vec![(to.clone(), bytes(main))];
    let mut places = vec![target.clone()];
    for import in project.paths().iter().filter(|path| *path != main) {
        let place = path::join(path::folder(&target), &packaging::beside_entry(project.snapshot(), import));
        let old = std::fs::read(&place).ok();
        let is_in_place = is_same_file(&to, main) && is_same_file(&place, import);
        if places.contains(&place) || (old.as_ref().is_some_and(|old| *old != bytes(import)) && !is_in_place) {
            return Err(Failure::Refused(format!(
                "the converted `{import}` would replace `{place}`; give `--output` a place in another folder"
            )));
        }
        files.extend((old != Some(bytes(import))).then(|| (PathBuf::from(&place), bytes(import))));
        places.push(place);
    }
    write_all(files, &[])
}
