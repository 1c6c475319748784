//! `tosca check`: which files it takes, and how it reports on them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tosca_analysis::diagnostic::counted;
use tosca_analysis::dialect::read_normative_types;
use tosca_core::Project;
use tosca_core::report::{Class, Diagnostic};
use tosca_ide::problem_groups;

use crate::baseline::Baseline;
use crate::commands::{pretty, print};
use crate::disk::Load;
use crate::disk::failed;
use crate::folder::{Coverage, FolderListing};
use crate::package::{self, Request};
use crate::{Check, CheckFormat, Failure, flags, folder, github, render, sarif};

/// How many of the skipped files the summary names. JSON has them all.
const MOST_NAMED: usize = 10;

/// `is_narrowed` says that one topology was asked for, and the others do not count.
pub fn check(options: &Check, is_narrowed: bool, load: Load) -> Result<(), Failure> {
    // Most files need the normative types, which another core can read while this one reads the file.
    _ = std::thread::Builder::new().spawn(read_normative_types);
    let read = |path: &PathBuf| std::fs::read(path).map_err(|error| failed("read", path, &error));
    let inputs = options.inputs.as_ref().map(read).transpose()?;
    let baseline = options.baseline.as_ref().map(|path| Baseline::open(path, options.update_baseline)).transpose()?;
    let mut run = Run { options, is_narrowed, inputs, baseline, load, tally: Tally::default() };
    let is_sifted = |path: &&PathBuf| options.only_tosca && !path.is_dir() && *path != Path::new("-");
    run.listed(folder::list_files(options.files.iter().filter(is_sifted)))?;
    for path in options.files.iter().filter(|path| !is_sifted(path)) {
        if path.is_dir() {
            run.folder(path)?;
        } else if let Some(mut project) = run.opened(path) {
            run.report(path, &mut project)?;
            // The process is about to end, and freeing the model would take a tenth of the run.
            if options.files.last() == Some(path) {
                std::mem::forget(project);
            }
        }
    }
    run.finish()
}

struct Run<'a> {
    options: &'a Check,
    is_narrowed: bool,
    inputs: Option<Vec<u8>>,
    baseline: Option<Baseline>,
    load: Load<'a>,
    tally: Tally,
}

/// The archive, file, range and message of what has been reported.
type Said = (Option<PathBuf>, String, Range<usize>, String);

#[derive(Default)]
struct Tally {
    files: usize,
    /// By [`Class`].
    counts: [usize; 3],
    /// Whether each was spared.
    seen: HashMap<Said, bool>,
    /// The libraries with an error that a template was spared.
    faulty: HashSet<String>,
    has_groups: bool,
    reports: Vec<Value>,
    log: sarif::Log,
    skipped: Vec<String>,
    /// The last failure to read. Earlier ones have been printed.
    unread: Option<Failure>,
}

impl Tally {
    /// Whether it is news. A fault that was spared is news again, as an error, once a file uses that part.
    fn count(&mut self, said: Said, found: &Diagnostic) -> bool {
        match self.seen.get(&said) {
            Some(true) if !found.is_spared => self.counts[Class::Habit as usize] -= 1,
            Some(_) => return false,
            None => {}
        }
        self.seen.insert(said, found.is_spared);
        self.counts[found.class as usize] += 1;
        true
    }
}

impl Run<'_> {
    fn fail(&mut self, failure: Failure) {
        if let Some(Failure::Usage(earlier) | Failure::Refused(earlier)) = self.tally.unread.replace(failure) {
            render::note(&format!("error: {earlier}"));
        }
    }

    fn opened(&mut self, file: &Path) -> Option<Project> {
        (self.load)(file).map_err(|failure| self.fail(failure)).ok()
    }

    fn folder(&mut self, folder: &Path) -> Result<(), Failure> {
        let listing = folder::list(folder, Coverage::Wanted);
        let first_file = self.tally.files;
        let is_empty = listing.unread.is_empty() && listing.tosca.is_empty();
        self.listed(listing)?;
        if self.tally.files == first_file && is_empty && !self.options.only_tosca {
            let has_unwanted = !folder::list(folder, Coverage::All).tosca.is_empty();
            let but = if has_unwanted { ", but for those that git ignores or `tosca.toml` excludes" } else { "" };
            self.fail(Failure::Usage(format!("there is no TOSCA file in `{}`{but}", folder.display())));
        }
        Ok(())
    }

    /// Checks the templates and packages, and then the libraries that none of them imports.
    fn listed(&mut self, listing: FolderListing) -> Result<(), Failure> {
        listing.unread.into_iter().for_each(|failure| self.fail(failure));
        let mut covered = HashSet::new();
        let mut libraries = Vec::new();
        for entry in &listing.tosca {
            let file = Path::new(&entry.path);
            if !entry.stands_alone {
                libraries.push(&entry.path);
            } else if let Some(mut project) = self.opened(file) {
                covered.extend(project.archive().is_none().then(|| project.paths()).into_iter().flatten());
                // A folder stands for all of an unpacked package, which must then agree with its manifest.
                package::read_rest(&mut project, Request::default()).unwrap_or_else(|failure| self.fail(failure));
                self.report(file, &mut project)?;
            }
        }
        libraries.retain(|path| !covered.contains(*path));
        let mut checked = HashSet::new();
        let opened: Vec<_> =
            libraries.into_iter().filter_map(|path| Some((path, self.opened(path.as_ref())?))).collect();
        let reach: BTreeMap<_, HashSet<_>> =
            opened.iter().map(|(path, project)| (*path, project.paths().into_iter().collect())).collect();
        for (path, mut project) in opened {
            let is_imported = reach.iter().any(|(other, paths)| paths.contains(path) && !reach[path].contains(*other));
            if !is_imported {
                covered.extend(project.paths());
                package::read_rest(&mut project, Request::default()).unwrap_or_else(|failure| self.fail(failure));
                self.report(path.as_ref(), &mut project)?;
                checked.insert(path);
            }
        }
        // A library in the folder was named too, so its faults count whether a template uses those parts or not.
        let unchecked = listing.tosca.iter().map(|entry| &entry.path).filter(|path| !checked.contains(path));
        let faulty: Vec<_> = unchecked.filter(|path| self.tally.faulty.contains(*path)).collect();
        for path in faulty {
            self.opened(path.as_ref()).map_or(Ok(()), |mut project| self.report(path.as_ref(), &mut project))?;
        }
        for path in listing.archives {
            match (self.load)(path.as_ref()) {
                Ok(mut project)
                    if project.dialect().is_some() || project.text().contains("tosca_definitions_version") =>
                {
                    self.report(path.as_ref(), &mut project)?
                }
                _ => self.tally.skipped.push(path),
            }
        }
        self.tally.skipped.extend(listing.others.into_iter().filter(|path| !covered.contains(path)));
        Ok(())
    }

    fn report(&mut self, file: &Path, project: &mut Project) -> Result<(), Failure> {
        if let Some((name, bytes)) = self.options.inputs.as_ref().zip(self.inputs.as_ref()) {
            project.set_inputs(Some((&name.to_string_lossy(), bytes)));
        }
        let mut diagnostics = project.diagnostics();
        diagnostics.retain(|found| !self.is_narrowed || found.topology.is_none());
        diagnostics.iter_mut().flat_map(|found| &mut found.help).for_each(flags::name_flag);
        let spared = diagnostics.iter().filter(|found| found.is_spared && project.archive().is_none());
        self.tally.faulty.extend(spared.map(|found| found.place.file.clone()));
        self.baseline.iter_mut().for_each(|baseline| baseline.sift(project, &mut diagnostics));
        // A library that several of the files import is told of once. Two archives can hold the same path.
        let place = |found: &Diagnostic| {
            let archive = project.archive().map(|_| file.into());
            (archive, found.place.file.clone(), found.place.range.clone(), found.message.clone())
        };
        let tally = &mut self.tally;
        let new: Vec<_> = diagnostics.iter().filter(|found| tally.count(place(found), found)).collect();
        tally.files += 1;
        match self.options.format {
            CheckFormat::Json => tally.reports.push(
                json!({"path": file.to_string_lossy(), "dialect": project.dialect(), "diagnostics": diagnostics}),
            ),
            CheckFormat::Text if self.options.all => {
                print(new.iter().map(|found| render::diagnostic(project, found)).collect())?
            }
            CheckFormat::Text => {
                let groups = problem_groups::groups(new.iter().copied());
                tally.has_groups |= groups.iter().any(|group| group.members.len() > 1 || group.library.is_some());
                print(groups.iter().map(|group| render::group(project, group, &new)).collect())?
            }
            CheckFormat::Github => print(new.iter().map(|found| github::annotation(project, found)).collect())?,
            CheckFormat::Sarif => new.iter().for_each(|found| tally.log.add(project, found)),
        }
        Ok(())
    }

    fn finish(self) -> Result<(), Failure> {
        let Tally { files, counts, reports, log, skipped, unread, has_groups, .. } = self.tally;
        let [errors, habits, advice] = [Class::Error, Class::Habit, Class::Advice].map(|class| counts[class as usize]);
        let known = self
            .baseline
            .as_ref()
            .map(|baseline| format!("; {} in the baseline", counted(baseline.known(), "known problem")));
        // What could not be read would lose its entries.
        self.baseline.filter(|_| self.options.update_baseline && unread.is_none()).map_or(Ok(()), Baseline::save)?;
        let fails_on_habits = self.options.strict && habits > 0;
        match self.options.format {
            CheckFormat::Json if skipped.is_empty() => print(pretty(&json!({"files": reports})))?,
            CheckFormat::Json => print(pretty(&json!({"files": reports, "skipped": skipped})))?,
            CheckFormat::Sarif => {
                note_skipped(&skipped);
                print(pretty(&log.finish()))?
            }
            CheckFormat::Text | CheckFormat::Github if unread.is_some() => {}
            CheckFormat::Text | CheckFormat::Github => {
                (!self.options.only_tosca).then(|| note_skipped(&skipped));
                let strictly =
                    if fails_on_habits { format!(", of which `--strict` fails on {habits}") } else { String::new() };
                if has_groups {
                    print("note: `--all` shows each of these in full\n".into())?;
                }
                print(format!(
                    "{}: {}, {}{strictly}{}\n",
                    counted(files, "file"),
                    counted(errors, "error"),
                    counted(habits + advice, "warning"),
                    known.unwrap_or_default()
                ))?;
            }
        }
        unread.or((errors > 0 || fails_on_habits).then_some(Failure::Found)).map_or(Ok(()), Err)
    }
}

fn note_skipped(paths: &[String]) {
    for path in paths.iter().take(MOST_NAMED) {
        render::note(&format!("note: skipped `{path}`, which is not TOSCA"));
    }
    if let Some(more @ 1..) = paths.len().checked_sub(MOST_NAMED) {
        render::note(&format!("note: skipped {more} more; `--format json` lists them all"));
    }
}
