//! `tosca diff`: which templates its two arguments stand for, and which of them are versions of one another.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use tosca_core::{Project, versions};
use tosca_ide::diff::Difference;
use tosca_syntax::source::path;

use crate::canonical_path::{from_here, whole};
use crate::commands::{about, print};
use crate::diff_report::{self, TemplateDiff};
use crate::disk::Load;
use crate::folder::{self, Coverage};
use crate::revision::{self, Checkout};
use crate::{DiffFormat, Failure};

/// The revision and the path that an argument names. One that is on the disk is no revision.
fn parts(argument: &str) -> (Option<&str>, Option<&str>) {
    match argument.split_once(':') {
        _ if argument == "-" || Path::new(argument).exists() => (None, Some(argument)),
        Some((revision, path)) if !revision.is_empty() => (Some(revision), Some(path)),
        _ => (Some(argument), None),
    }
}

struct Version {
    path: PathBuf,
    checkout: Option<Checkout>,
}

impl Version {
    /// A revision alone takes the path of the other argument.
    fn of(argument: &str, other: &str) -> Result<Self, Failure> {
        let (revision, own) = parts(argument);
        let Some(checkout) = revision.map(revision::check_out).transpose()? else {
            return Ok(Self { path: argument.into(), checkout: None });
        };
        let path = match own.map_or_else(|| parts(other), |own| (revision, Some(own))) {
            // As git reads it, it starts at the repository's top unless it says otherwise.
            (Some(_), Some(path)) if !path.starts_with("./") && !path.starts_with("../") => checkout.top.join(path),
            (_, path) => checkout.here.join(from_here(path.unwrap_or(".").as_ref())?),
        };
        let path = whole(&path);
        if !path.starts_with(&checkout.top) || (own.is_some() && !checkout.has(&path)) {
            return Err(Failure::Usage(format!("`{argument}` has no such path")));
        }
        Ok(Self { path, checkout: Some(checkout) })
    }

    /// As the user knows a file.
    fn name(&self, file: &str) -> String {
        let inside = self.checkout.as_ref().filter(|checkout| Path::new(file).starts_with(&checkout.top));
        inside.map_or(file.into(), |checkout| path::relative(&path::normalize(&checkout.here.to_string_lossy()), file))
    }

    /// By their paths inside it. Those that another imports are compared as part of that one.
    fn templates(&self, load: Load) -> Result<BTreeMap<String, Project>, Failure> {
        let is_there = |path: &Path| self.checkout.as_ref().is_none_or(|checkout| checkout.has(path));
        let listing = match self.path.is_dir() {
            true => folder::list(&self.path, Coverage::Wanted),
            false if !is_there(&self.path) => return Ok(BTreeMap::new()),
            false => return Ok([(String::new(), load(&self.path)?)].into()),
        };
        listing.unread.into_iter().try_for_each(Err)?;
        let opened = listing
            .tosca
            .into_iter()
            .filter(|entry| is_there(entry.path.as_ref()))
            .map(|entry| Ok((load(entry.path.as_ref())?, entry.path)))
            .collect::<Result<Vec<_>, Failure>>()?;
        let reach: BTreeMap<_, HashSet<_>> =
            opened.iter().map(|(project, file)| (file.clone(), project.paths().into_iter().collect())).collect();
        let is_imported =
            |file: &String| reach.iter().any(|(other, paths)| paths.contains(file) && !reach[file].contains(other));
        let base = path::normalize(&self.path.to_string_lossy());
        Ok(opened
            .into_iter()
            .filter(|(_, file)| !is_imported(file))
            .map(|(project, file)| (path::relative(&base, &file), project))
            .collect())
    }
}

/// With the old one first. Where one template went and one came, it has been renamed.
fn paired(mut old: BTreeMap<String, Project>, mut new: BTreeMap<String, Project>) -> Vec<[Option<Project>; 2]> {
    let names: BTreeSet<_> = old.keys().chain(new.keys()).cloned().collect();
    let mut pairs: Vec<_> = names.iter().map(|name| [old.remove(name), new.remove(name)]).collect();
    let lacking = |side: usize| {
        pairs.iter().enumerate().filter(|(_, pair)| pair[side].is_none()).map(|(index, _)| index).collect::<Vec<_>>()
    };
    if let ([came], [went]) = (&lacking(0)[..], &lacking(1)[..]) {
        pairs[*came][0] = pairs[*went][0].take();
        pairs.remove(*went);
    }
    pairs
}

pub fn diff(arguments: [&str; 2], format: DiffFormat, load: Load) -> Result<(), Failure> {
    let sides = [Version::of(arguments[0], arguments[1])?, Version::of(arguments[1], arguments[0])?];
    let pairs = paired(sides[0].templates(load)?, sides[1].templates(load)?);
    if pairs.is_empty() {
        return Err(Failure::Usage("there is no TOSCA file in either version".into()));
    }
    let opened_as = |project: &Project, side: usize| {
        sides[side].name(project.archive().map_or(project.snapshot().entry(), |(archive, _)| archive))
    };
    let mut told = HashSet::new();
    let mut templates = Vec::new();
    for pair in &pairs {
        let is_untouched =
            matches!(pair, [Some(old), Some(new)] if !new.snapshot().is_yaml() && old.text() == new.text());
        for (side, project) in pair
            .iter()
            .enumerate()
            .filter_map(|(side, project)| Some((side, project.as_ref().filter(|_| !is_untouched)?)))
        {
            // Exit 1 would say that the meaning differs.
            if let Err(Failure::Refused(reason)) =
                project.snapshot().require_tosca().map_err(about(opened_as(project, side).as_ref()))
            {
                return Err(Failure::Usage(format!("in the {} version, {reason}", ["old", "new"][side])));
            }
        }
        templates.extend(match pair {
            [Some(old), Some(new)] => {
                let mut changes = versions::compare(old, new).changes;
                for change in &mut changes {
                    change.line.0 = sides[usize::from(change.difference != Difference::Removed)].name(&change.line.0);
                    change.topology = change.topology.take().map(|file| sides[0].name(&sides[1].name(&file)));
                }
                let archive = new.archive().map(|(archive, _)| archive);
                changes.retain(|change| {
                    told.insert((archive, change.title.clone(), change.difference, change.line.clone()))
                });
                (!changes.is_empty()).then(|| TemplateDiff::Changed {
                    name: opened_as(new, 1),
                    versions: [old, new],
                    changes,
                })
            }
            [None, Some(new)] => Some(TemplateDiff::Whole(opened_as(new, 1), Difference::Added)),
            [old, None] => old.as_ref().map(|old| TemplateDiff::Whole(opened_as(old, 0), Difference::Removed)),
        });
    }
    print(diff_report::report(&templates, format))?;
    templates.is_empty().then_some(()).ok_or(Failure::Found)
}
