//! Which of a class's files make up each submission.

use std::collections::{BTreeMap, BTreeSet};

use tosca_analysis::dialect::Document;
use tosca_analysis::files::{Content, FileStore, artifact_path};
use tosca_analysis::{Config, Snapshot};
use tosca_syntax::sorted;
use tosca_syntax::source::Source;
use tosca_syntax::source::path::{self, file_name, folder, join};

use super::Lesson;

/// A file's bytes, or why it could not be read.
pub type Received = Result<Content, String>;

#[derive(Clone)]
pub struct Submission {
    /// The path of its archive or its main file.
    pub name: String,
    pub(super) content: Received,
    pub(super) companions: Vec<Companion>,
}

/// A file beside a main file that it uses.
#[derive(Clone)]
pub(super) struct Companion {
    /// Its own path.
    pub name: String,
    /// From the main file's folder, as that file names it.
    pub way: String,
    pub content: Content,
    /// Another submission uses it too.
    pub is_shared: bool,
}

/// Whatever it is called, and even if it does not parse.
pub(super) fn is_template(content: &Content) -> bool {
    content.decoded().is_ok_and(|source| source.text().contains("node_templates"))
}

fn is_lesson(content: &Content) -> bool {
    content.decoded().is_ok_and(|source: Source| source.text().contains("lesson") && Lesson::parse(&source).is_ok())
}

fn is_at_home(name: &str, home: &str) -> bool {
    home.is_empty() || path::lies_below(name, home)
}

/// The widest folder around a template that holds no other folder with one: its student's own.
fn home_of<'a>(main: &'a str, templates: &[&String]) -> &'a str {
    let is_own = |home: &&str| templates.iter().all(|other| folder(other) == folder(main) || !is_at_home(other, home));
    let outer = folder(main).rmatch_indices('/').map(|(slash, _)| &main[..slash]).chain([""]);
    outer.take_while(is_own).last().unwrap_or(folder(main))
}

/// A course system puts a class into one folder, with the student's name before each file's, as in
/// `name_17_types.yaml`. Gives the template whose name starts most like this file's, if just one does.
fn namesake<'a>(name: &str, templates: &[&'a String]) -> Option<&'a String> {
    let likeness = |other: &&String| {
        let pairs = file_name(name).split_inclusive('_').zip(file_name(other).split_inclusive('_'));
        pairs.take_while(|(own, theirs)| own == theirs && folder(name) == folder(other)).count()
    };
    let most = templates.iter().map(likeness).max().filter(|most| *most > 0)?;
    let mut best = templates.iter().filter(|other| likeness(other) == most);
    best.next().filter(|_| best.next().is_none()).copied()
}

/// Each file is a submission, unless it is a lesson, or a library or a script that a template near it uses. A template
/// reaches neither another template, nor into a folder that has one.
pub fn submissions(files: Vec<(String, Received)>) -> Vec<Submission> {
    let is_wanted = |(_, content): &(String, Received)| !content.as_ref().is_ok_and(is_lesson);
    let files: BTreeMap<_, _> = sorted::tree(files.into_iter().filter(is_wanted));
    let readable = files.iter().filter_map(|(name, content)| Some((name, content.as_ref().ok()?)));
    let (templates, others): (BTreeMap<_, _>, BTreeMap<_, _>) = readable.partition(|(_, content)| is_template(content));
    let names: Vec<_> = templates.keys().copied().collect();
    let homes: Vec<_> = names.iter().map(|main| home_of(main, &names)).collect();
    let nearest_home = |name: &str| homes.iter().filter(|home| is_at_home(name, home)).max_by_key(|home| home.len());
    let owners: Vec<_> = others.keys().map(|name| (*name, nearest_home(name), namesake(name, &names))).collect();
    let companions_of = |(main, home): (&&String, &&str)| {
        // By each path that it may be known under.
        let mut near = BTreeMap::new();
        for (name, _, namesake) in owners.iter().filter(|(_, nearest, _)| *nearest == Some(home)) {
            let ends = file_name(name).match_indices('_').map(|(at, _)| join(folder(name), &file_name(name)[at + 1..]));
            near.extend(ends.filter(|_| namesake == &Some(*main)).map(|path| (path, *name)));
            near.entry((*name).clone()).or_insert(*name);
        }
        let store = near.iter().map(|(path, name)| (path.clone(), others[name].clone()));
        let used = used_by(main, FileStore::of(store.chain([((*main).clone(), templates[main].clone())])));
        let companion = |path: String| {
            let name = *near.get(&path)?;
            Some(Companion {
                name: name.clone(),
                way: path::relative(folder(main), &path),
                content: others[name].clone(),
                is_shared: false,
            })
        };
        ((*main).clone(), used.into_iter().filter_map(companion).collect::<Vec<_>>())
    };
    let mut companions: BTreeMap<_, _> = sorted::tree(names.iter().zip(&homes).map(companions_of));
    let mut users = BTreeMap::<_, usize>::new();
    companions.values().flatten().for_each(|companion| *users.entry(companion.name.clone()).or_default() += 1);
    companions.values_mut().flatten().for_each(|companion| companion.is_shared = users[&companion.name] > 1);
    let submission = |(name, content): (&String, &Received)| Submission {
        name: name.clone(),
        content: content.clone(),
        companions: companions.remove(name).unwrap_or_default(),
    };
    files.iter().filter(|(name, _)| !users.contains_key(*name)).map(submission).collect()
}

fn used_by(main: &str, mut store: FileStore) -> BTreeSet<String> {
    let snapshot = Snapshot::new(&mut store, Config::starting_at(main));
    let of_document = |document: &std::sync::Arc<Document>| {
        let named =
            document.model.named_files().into_iter().filter_map(|name| artifact_path(&store, document, main, name));
        named.chain([document.path.clone()]).collect::<Vec<_>>()
    };
    sorted::tree(snapshot.sources().own().flat_map(of_document).filter(|path| path != main))
}
