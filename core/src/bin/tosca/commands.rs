//! What each command does.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use serde_json::json;
use tosca_core::internal::{Code, Lesson, Packing, Picture, path};
use tosca_core::{Op, Project, Refusal};

use crate::disk::{self, failed, output};
use crate::{Cli, Command, Export, Failure, Format, GraphFormat, Saving, explain, render};

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let reason = format!("{refusal} [{}]", refusal.code);
        if refusal.code == "invalid-operation" { Self::Usage(reason) } else { Self::Refused(reason) }
    }
}

pub fn print(text: String) -> Result<(), Failure> {
    output(None, text.into_bytes())
}

pub fn pretty(value: &impl serde::Serialize) -> String {
    render::inert_json(&serde_json::to_string_pretty(value).unwrap_or_default()) + "\n"
}

pub fn run(Cli { command, import_path, topology }: Cli) -> Result<(), Failure> {
    let load = |file: &Path| {
        let mut project = disk::open(file, &import_path)?;
        topology
            .iter()
            .try_for_each(|path| project.show_topology(path))
            .map_err(|refusal| Failure::Usage(refusal.reason))?;
        Ok::<_, Failure>(project)
    };
    let open = |file: &Path| {
        let project = load(file)?;
        project.require_yaml().map_err(|refusal| Failure::Refused(format!("`{}`: {refusal}", file.display())))?;
        Ok::<_, Failure>(project)
    };
    match command {
        Command::Check(options) => crate::check::check(&options, load),
        Command::Lesson { files } => test_lessons(&files),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut <Cli as clap::CommandFactory>::command(), "tosca", &mut script);
            output(None, script)
        }
        Command::Graph { file, format } => {
            let project = open(&file)?;
            print(match format {
                GraphFormat::Json => pretty(&project.graph()),
                GraphFormat::Dot => project.picture(Picture::Dot),
                GraphFormat::Mermaid => project.picture(Picture::Mermaid),
                GraphFormat::Svg => project.picture(Picture::Svg),
            })
        }
        Command::Types { file, format } => print(match (open(&file)?.types(), format) {
            (types, Format::Json) => pretty(&json!({"types": types})),
            (types, Format::Text) => render::table(
                types.into_iter().map(|def| [def.kind.into(), def.name, def.derived_from.unwrap_or_default()]),
            ),
        }),
        Command::Targets { file, node, requirement, format } => {
            print(match (open(&file)?.targets(&node, &requirement)?, format) {
                (targets, Format::Json) => pretty(&json!({"targets": targets})),
                (targets, Format::Text) => render::table(targets.into_iter().map(|target| {
                    let verdict = if !target.ok {
                        "no"
                    } else if target.certain {
                        "yes"
                    } else {
                        "maybe"
                    };
                    [target.node, verdict.into(), target.reason.or(target.capability).unwrap_or_default()]
                })),
            })
        }
        Command::Edit { file, saving, .. } | Command::Fix { file, saving, .. }
            if saving.write && file == Path::new("-") =>
        {
            Err(Failure::Usage("standard input cannot be written to; leave out `--write`".into()))
        }
        Command::Edit { file, ops, saving } => {
            let ops = ops.iter().map(|json| Op::list_from_json(json)).collect::<Result<Vec<_>, _>>()?.concat();
            let mut project = open(&file)?;
            let paths = project.apply(&ops)?;
            let moved = |op: &Op| match op {
                Op::RenameFile { path, to } => Some((path::normalize(path).into(), path::normalize(to).into())),
                _ => None,
            };
            deliver(project, &paths, saving, &ops.iter().filter_map(moved).collect::<Vec<_>>())
        }
        Command::Fix { file, code, saving } => {
            code.as_deref().map(known_code).transpose()?;
            let mut project = load(&file)?;
            let (titles, paths) = project.fix(code.as_deref());
            project.require_yaml().map_err(|refusal| Failure::Refused(format!("`{}`: {refusal}", file.display())))?;
            deliver(project, &paths, saving, &[])?;
            titles.iter().for_each(|title| render::note(&format!("fixed: {title}")));
            Ok(())
        }
        Command::Convert { file, to, output } => {
            let mut project = open(&file)?;
            let conversion = project.convert(&to)?;
            deliver_copy(project, &conversion.paths, output)?;
            conversion.notes.iter().for_each(|note| render::note(&format!("note: {note}")));
            Ok(())
        }
        Command::Explain { code: Some(code) } => print(explain::page(known_code(&code)?)),
        Command::Explain { code: None } => print(explain::list()),
        Command::Export { file, to, output: path } => {
            let mut project = open(&file)?;
            let bytes = match to {
                Export::Yaml => return output_main(&project, path),
                Export::Json => pretty(&project.resolved()).into_bytes(),
                Export::Csar => pack(&mut project, path.as_deref())?,
            };
            output(path, bytes)
        }
    }
}

fn test_lessons(files: &[PathBuf]) -> Result<(), Failure> {
    let mut is_sound = true;
    for file in files {
        let bytes = std::fs::read(file).map_err(|error| failed("read", file, &error))?;
        let lesson =
            Lesson::read(&bytes).map_err(|refusal| Failure::Refused(format!("`{}`: {refusal}", file.display())))?;
        let row = |(step, result): (&tosca_core::internal::LessonStep, Result<(), String>)| {
            is_sound &= result.is_ok();
            [
                if result.is_ok() { "ok" } else { "FAILED" }.into(),
                format!("{}: {}", lesson.title, step.title),
                result.err().unwrap_or_default(),
            ]
        };
        print(render::table(lesson.steps.iter().zip(lesson.test()).map(row)))?;
    }
    is_sound.then_some(()).ok_or(Failure::Found)
}

fn known_code(text: &str) -> Result<Code, Failure> {
    let found = Code::ALL.iter().find(|code| code.as_str() == text).copied();
    found.ok_or_else(|| Failure::Usage(format!("there is no code `{text}`; `tosca explain` lists them")))
}

fn pack(project: &mut Project, path: Option<&Path>) -> Result<Vec<u8>, Failure> {
    let packing = path.map_or(Packing::Zip, |path| Packing::for_name(&path.to_string_lossy()));
    project.pack(packing).map_err(|error| failed("pack", Path::new(project.main()), &error))
}

/// The main file's own bytes. A terminal is shown its text, in which nothing can command it.
fn output_main(project: &Project, to: Option<PathBuf>) -> Result<(), Failure> {
    match to.is_none() && std::io::stdout().is_terminal() {
        true => print(render::inert_lines(&project.text())),
        false => output(to, project.bytes(project.main()).unwrap_or_default()),
    }
}

/// Writes the changed files, or prints the main one.
fn deliver(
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
fn deliver_copy(mut project: Project, paths: &[String], to: Option<PathBuf>) -> Result<(), Failure> {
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
