//! `tosca check`: which files it takes, and how it reports on them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::json;
use tosca_core::Project;
use tosca_core::internal::{counted, read_normative_types};
use tosca_core::report::{Class, Diagnostic};

use crate::commands::{pretty, print};
use crate::disk::{self, failed};
use crate::{Check, CheckFormat, Failure, render, sarif};

/// The TOSCA files and archives in a folder, without those that are only libraries of the others.
fn templates_in(folder: &Path, load: &impl Fn(&Path) -> Result<Project, Failure>) -> Result<Vec<PathBuf>, Failure> {
    let found = disk::tosca_files(folder).map_err(|error| failed("read", folder, &error))?;
    let facts = |path: &String| {
        load(Path::new(path))
            .map(|project| (project.paths(), project.text().contains("node_templates")))
            .unwrap_or_default()
    };
    let all: Vec<_> = found.iter().map(|path| (path, facts(path))).collect();
    let is_library = |path: &String, own: &[String]| {
        all.iter().any(|(other, (paths, _))| paths.contains(path) && !own.contains(other))
    };
    let kept: Vec<_> = all
        .iter()
        .filter(|(path, (own, has_nodes))| *has_nodes || !is_library(path, own))
        .map(|(path, _)| PathBuf::from(path))
        .collect();
    if kept.is_empty() {
        return Err(Failure::Usage(format!("there is no TOSCA file in `{}`", folder.display())));
    }
    Ok(kept)
}

pub fn check(options: &Check, load: impl Fn(&Path) -> Result<Project, Failure>) -> Result<(), Failure> {
    // Most files need the normative types, which another core can read while this one reads the file.
    _ = std::thread::Builder::new().spawn(read_normative_types);
    let read = |path: &PathBuf| {
        Ok::<_, Failure>((
            path.to_string_lossy().into_owned(),
            std::fs::read(path).map_err(|error| failed("read", path, &error))?,
        ))
    };
    let inputs = options.inputs.as_ref().map(read).transpose()?;
    let (mut reports, mut counts, mut unread) = (Vec::new(), [0; 3], None);
    let expanded = |path: &PathBuf| if path.is_dir() { templates_in(path, &load) } else { Ok(vec![path.clone()]) };
    let files = options.files.iter().map(expanded).collect::<Result<Vec<_>, _>>()?.concat();
    let (mut seen, mut all) = (HashSet::new(), Vec::new());
    for file in &files {
        let mut project = match load(file) {
            Ok(project) => project,
            Err(failure) => {
                if let Some(Failure::Usage(earlier)) = unread.replace(failure) {
                    render::note(&format!("error: {earlier}"));
                }
                continue;
            }
        };
        if let Some((name, bytes)) = &inputs {
            project.set_inputs(Some((name, bytes)));
        }
        let diagnostics = project.diagnostics();
        // A library that several of the files import is told of once. Two archives can hold the same path.
        let place = |found: &Diagnostic| {
            (
                project.archive().map(|_| file),
                found.place.file.clone(),
                found.place.range.clone(),
                found.message.clone(),
            )
        };
        let new: Vec<_> = diagnostics.iter().filter(|found| seen.insert(place(found))).cloned().collect();
        new.iter().for_each(|found| counts[found.class as usize] += 1);
        match options.format {
            CheckFormat::Json => reports.push(
                json!({"path": file.to_string_lossy(), "dialect": project.dialect(), "diagnostics": diagnostics}),
            ),
            CheckFormat::Text => print(new.iter().map(|found| render::diagnostic(&project, found)).collect())?,
            CheckFormat::Sarif => all.extend(new),
        }
        // The process is about to end, and freeing the model would take a tenth of the run.
        if files.last().is_some_and(|last| std::ptr::eq(last, file)) {
            std::mem::forget(project);
        }
    }
    let [errors, habits, advice] = [Class::Error, Class::Habit, Class::Advice].map(|class| counts[class as usize]);
    match options.format {
        CheckFormat::Json => print(pretty(&json!({"files": reports})))?,
        CheckFormat::Sarif => print(pretty(&sarif::log(&all)))?,
        CheckFormat::Text if unread.is_some() => {}
        CheckFormat::Text => {
            let strictly = if options.strict && habits > 0 {
                format!(", of which `--strict` fails on {habits}")
            } else {
                String::new()
            };
            print(format!(
                "{}: {}, {}{strictly}\n",
                counted(files.len(), "file"),
                counted(errors, "error"),
                counted(habits + advice, "warning")
            ))?;
        }
    }
    unread.or((errors > 0 || (options.strict && habits > 0)).then_some(Failure::Found)).map_or(Ok(()), Err)
}
