//! What each command does.

use std::path::Path;

use serde_json::json;
use tosca_analysis::diagnostic::{Cause, Code};
use tosca_analysis::resolved;
use tosca_core::{Op, Project, Refusal, pictures};
use tosca_ide::encodings;

use crate::deliver::{deliver, deliver_archive, deliver_copy, names_archive, output_main, spare_sources};
use crate::package::{self, Request};
use crate::write::output;
use crate::{
    Cli, Command, Export, Failure, Format, canonical_path, check, diff, disk, explain, fetch, fix, flags, graph, lsp,
    new, plan, render, root, teaching,
};

impl From<Refusal> for Failure {
    fn from(mut refusal: Refusal) -> Self {
        flags::name_flag(&mut refusal.reason);
        let reason = format!("{refusal} [{}]", refusal.code);
        if Cause::InvalidOperation.explains(&refusal) { Self::Usage(reason) } else { Self::Refused(reason) }
    }
}

pub fn about(file: &Path) -> impl Fn(Refusal) -> Failure {
    move |mut refusal| {
        flags::name_flag(&mut refusal.reason);
        Failure::Refused(format!("`{}`: {refusal}", file.display()))
    }
}

pub fn print(text: String) -> Result<(), Failure> {
    output(None, text.into_bytes())
}

pub fn pretty(value: &impl serde::Serialize) -> String {
    render::inert_json(&serde_json::to_string_pretty(value).unwrap_or_default()) + "\n"
}

pub fn run(Cli { command, import_path, topology, encoding, orchestrator }: Cli) -> Result<(), Failure> {
    let named = match &command {
        Command::Check(options) => &options.files[..],
        Command::Fetch(options) => &options.files,
        Command::Fix { files, .. } => files,
        Command::Diff { old, new, .. } => &[old.into(), new.into()],
        _ => &[],
    };
    let opener = disk::Opener::new(import_path, encoding, orchestrator.as_deref()).within(named);
    let narrowed = |mut project: Project| {
        topology
            .iter()
            .try_for_each(|path| project.show_topology(path))
            .map_err(|refusal| Failure::Usage(refusal.reason))?;
        Ok::<_, Failure>(project)
    };
    let load = |file: &Path| narrowed(opener.open(file)?);
    let open = |file: &Path| {
        let project = load(file)?;
        project.snapshot().require_tosca().map_err(about(file))?;
        Ok::<_, Failure>(project)
    };
    match command {
        Command::Check(options) => check::check(&options, topology.is_some(), &load),
        Command::Fetch(options) => fetch::fetch(&options, &opener),
        Command::New { starter, folder } => new::new(starter, &folder),
        Command::Lsp { .. } => lsp::serve(opener),
        Command::Lesson { files, handout } => teaching::test_lessons(&files, handout),
        Command::Grade { lesson, submissions, format } => teaching::grade(&lesson, &submissions, format, encoding),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut <Cli as clap::CommandFactory>::command(), "tosca", &mut script);
            output(None, script)
        }
        Command::Graph { file, format, view } => print(graph::graph(&open(&file)?, view, format)),
        Command::Plan { file, workflow, inputs, format } => {
            plan::plan(open(&file)?, &workflow, inputs.as_deref(), format)
        }
        Command::Diff { old, new, format } => diff::diff([&old, &new], format, &load),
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
        Command::Edit { file, saving, .. } if saving.write && file == Path::new("-") => Err(unwritable_input()),
        Command::Fix { files, saving, .. } if saving.write && files.iter().any(|file| file == Path::new("-")) => {
            Err(unwritable_input())
        }
        Command::Edit { file, ops, saving } => {
            let mut ops = ops.iter().map(|json| Op::list_from_json(json)).collect::<Result<Vec<_>, _>>()?.concat();
            let start = canonical_path::here()?;
            let file = if file == Path::new("-") {
                file
            } else {
                root::enter(&file)?;
                canonical_path::from_here(&start.join(file))?.into()
            };
            let mut project = open(&file)?;
            if project.archive().is_none() {
                // One that ends with `/` is left for the core to refuse.
                for path in ops.iter_mut().flat_map(paths_in).filter(|path| !path.ends_with('/')) {
                    *path = canonical_path::as_known(&project, &start.join(&*path))?;
                }
            }
            let paths = project.apply(&ops)?;
            let moved = |op: &Op| match op {
                Op::RenameFile { path, to } => Some((path.into(), to.into())),
                _ => None,
            };
            deliver(project, &paths, saving, &ops.iter().filter_map(moved).collect::<Vec<_>>())
        }
        Command::Fix { files, code, saving } => {
            code.as_deref().map(known_code).transpose()?;
            fix::fix(&files, code.as_deref(), saving, &|file| narrowed(opener.open_afresh(file)?))
        }
        Command::Convert { file, to, output } => {
            // Every topology is converted, so none is chosen.
            let mut project = opener.open_without_cache(&file)?;
            project.snapshot().require_tosca().map_err(about(&file))?;
            if output.as_deref().is_some_and(names_archive) {
                package::read_rest(&mut project, Request { output: output.as_deref(), ..Request::default() })?;
            }
            let conversion = project.convert(&to)?;
            deliver_copy(project, &conversion.paths, output)?;
            conversion.notes.iter().for_each(|note| render::note(&format!("note: {note}")));
            Ok(())
        }
        Command::Explain { code: Some(code) } => print(explain::page(known_code(&code)?)),
        Command::Explain { code: None } => print(explain::list()),
        Command::Export { file, to, output: path, with_ignored } => {
            let folder = file.is_dir().then_some(&*file);
            let project = open(&folder.map_or_else(|| Ok(file.clone()), package::entry_in)?)?;
            match to {
                Export::Yaml => {
                    spare_sources(&project, path.as_deref(), project.archive().is_none().then(|| project.main()))?;
                    output_main(&project, path)
                }
                Export::Json => {
                    encodings::require_encodings(project.snapshot())?;
                    spare_sources(&project, path.as_deref(), None)?;
                    output(path, pretty(&resolved::json(project.snapshot().main().graph)).into_bytes())
                }
                Export::Html => {
                    encodings::require_encodings(project.snapshot())?;
                    spare_sources(&project, path.as_deref(), None)?;
                    output(path, pictures::html(&project).into_bytes())
                }
                Export::Csar => {
                    deliver_archive(project, Request { folder, output: path.as_deref(), takes_ignored: with_ignored })
                }
            }
        }
    }
}

fn unwritable_input() -> Failure {
    Failure::Usage("standard input cannot be written to; leave out `--write`".into())
}

fn paths_in(op: &mut Op) -> Vec<&mut String> {
    match op {
        Op::WriteFile { path, .. } | Op::RemoveFile { path } | Op::Add { file: Some(path), .. } => vec![path],
        Op::RenameFile { path, to } => vec![path, to],
        _ => Vec::new(),
    }
}

fn known_code(text: &str) -> Result<Code, Failure> {
    let found = Code::ALL.iter().find(|code| code.as_str() == text).copied();
    found.ok_or_else(|| Failure::Usage(format!("there is no code `{text}`; `tosca explain` lists them")))
}
