//! Which of a class's files make up each submission, and the work that one holds.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tosca_analysis::csar::{self, Packing, sieve};
use tosca_analysis::dialect::Document;
use tosca_analysis::files::{Content, FileStore, SETTINGS, artifact_path};
use tosca_analysis::{Config, Snapshot};
use tosca_syntax::source::path::{self, file_name, folder, join};
use tosca_syntax::source::{Encoding, Source};

use super::Lesson;

/// The file in a hand-in that says whose it is.
pub(super) const COVER: &str = "hand-in.json";

/// It holds no score, since none would be believed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Cover {
    hand_in: u32,
    pub lesson: String,
    pub student: String,
    /// Steps, from 1.
    pub by_solution: Vec<usize>,
}

impl Cover {
    pub fn new(lesson: &str, student: &str, by_solution: Vec<usize>) -> Self {
        Self { hand_in: 1, lesson: lesson.into(), student: student.into(), by_solution }
    }
}

/// A file's bytes, or why it could not be read.
pub type Received = Result<Content, String>;

#[derive(Clone)]
pub struct Submission {
    /// The path of its archive or its main file.
    pub name: String,
    content: Received,
    companions: Vec<Companion>,
}

/// A file beside a main file that it uses.
#[derive(Clone)]
struct Companion {
    /// Its own path.
    name: String,
    /// From the main file's folder, as that file names it.
    way: String,
    content: Content,
    /// Another submission uses it too.
    is_shared: bool,
}

/// Whatever it is called, and even if it does not parse.
fn is_template(content: &Content) -> bool {
    content.decoded().is_ok_and(|source| source.text().contains("node_templates"))
}

fn is_lesson(content: &Content) -> bool {
    content.decoded().is_ok_and(|source: Source| source.text().contains("lesson") && Lesson::parse(&source).is_ok())
}

fn lies_below(home: &str, name: &str) -> bool {
    home.is_empty() || name.starts_with(&format!("{}/", home.trim_end_matches('/')))
}

/// The widest folder around a template that holds no other folder with one: its student's own.
fn home_of<'a>(main: &'a str, templates: &[&String]) -> &'a str {
    let is_own = |home: &&str| templates.iter().all(|other| folder(other) == folder(main) || !lies_below(home, other));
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
    let files: BTreeMap<_, _> = files.into_iter().filter(is_wanted).collect();
    let readable = files.iter().filter_map(|(name, content)| Some((name, content.as_ref().ok()?)));
    let (templates, others): (BTreeMap<_, _>, BTreeMap<_, _>) = readable.partition(|(_, content)| is_template(content));
    let names: Vec<_> = templates.keys().copied().collect();
    let homes: Vec<_> = names.iter().map(|main| home_of(main, &names)).collect();
    let nearest_home = |name: &str| homes.iter().filter(|home| lies_below(home, name)).max_by_key(|home| home.len());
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
    let mut companions: BTreeMap<_, _> = names.iter().zip(&homes).map(companions_of).collect();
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

/// In an archive that names no entry: its one template, or else the one that is called as the lesson's main file.
fn choose_entry(files: &BTreeMap<String, Vec<u8>>, lesson_main: &str) -> Option<String> {
    let is_likely = |(name, bytes): &(&String, &Vec<u8>)| {
        !name.split('/').any(sieve::is_hidden) && is_template(&(*bytes).clone().into())
    };
    let templates: Vec<_> = files.iter().filter(is_likely).map(|(name, _)| name).collect();
    let named: Vec<_> = templates.iter().copied().filter(|name| file_name(name) == file_name(lesson_main)).collect();
    [templates, named].into_iter().find(|found| found.len() == 1).map(|found| found[0].clone())
}

fn used_by(main: &str, mut store: FileStore) -> BTreeSet<String> {
    let snapshot = Snapshot::new(&mut store, Config::starting_at(main));
    let of_document = |document: &std::sync::Arc<Document>| {
        let named =
            document.model.named_files().into_iter().filter_map(|name| artifact_path(&store, document, main, name));
        named.chain([document.path.clone()]).collect::<Vec<_>>()
    };
    snapshot.sources().own().flat_map(of_document).filter(|path| path != main).collect()
}

pub(super) struct Work {
    pub snapshot: Snapshot,
    pub cover: Option<Cover>,
    /// Why these may not be the files that the student meant.
    pub doubt: Option<String>,
}

impl Submission {
    /// Its files, and the path of the main one.
    pub fn files(&self, lesson: &Lesson, encoding: Option<Encoding>) -> Result<(FileStore, String), String> {
        let Work { snapshot, .. } = self.work(lesson, encoding)?;
        Ok((snapshot.store().clone(), snapshot.entry().into()))
    }

    /// Anything but a hand-in is given the lesson's other files, where it does not have its own.
    pub(super) fn work(&self, lesson: &Lesson, encoding: Option<Encoding>) -> Result<Work, String> {
        let content = self.content.clone()?;
        let bytes = content.to_bytes().map_err(|error| error.to_string())?;
        let lesson_main = path::normalize(&lesson.files[0].0);
        let mut shared = None;
        let (main, mut files): (_, BTreeMap<_, _>) = match Packing::of(&bytes) {
            Some(packing) => {
                let archive = csar::read_or_choose(&bytes.into(), packing, |files| choose_entry(files, &lesson_main))?;
                let packed = archive.packed.into_iter().map(|(name, packed)| (name, Content::Packed(packed)));
                (
                    archive.main,
                    archive.files.into_iter().map(|(name, bytes)| (name, bytes.into())).chain(packed).collect(),
                )
            }
            None => {
                // One student's copy of a file of the lesson must not stand in for everyone's.
                let is_given = |place: &String| lesson.files.iter().any(|(name, _)| path::normalize(name) == *place);
                let own =
                    self.companions.iter().map(|companion| (join(folder(&lesson_main), &companion.way), companion));
                let own = own.filter(|(place, companion)| !(companion.is_shared && is_given(place)));
                shared =
                    own.clone().find(|(_, companion)| companion.is_shared).map(|(_, companion)| companion.name.clone());
                let own = own.map(|(place, companion)| (place, companion.content.clone()));
                (lesson_main.clone(), own.chain([(lesson_main.clone(), content)]).collect())
            }
        };
        let cover = files.remove(COVER).and_then(|cover| serde_json::from_slice(&cover.to_bytes().ok()?).ok());
        // Settings decide what counts as a problem, so only the lesson's hold.
        files.retain(|name, _| file_name(name) != SETTINGS);
        for (name, text) in
            lesson.files.iter().skip(1).filter(|(name, _)| cover.is_none() || file_name(name) == SETTINGS)
        {
            let place = join(folder(&main), &path::relative(folder(&lesson_main), &path::normalize(name)));
            files.entry(place).or_insert_with(|| Vec::from(text.as_str()).into());
        }
        let mut store = FileStore::of(files);
        store.encoding = encoding;
        let snapshot = Snapshot::new(&mut store, Config::starting_at(&main));
        let missing = snapshot.sources().missing.first().map(|import| import.location.to_string());
        let doubt = missing.map(|location| format!("it imports `{location}`, which was not handed in with it"));
        let doubt = doubt.or(shared.map(|name| format!("it uses `{name}`, as another submission does")));
        Ok(Work { snapshot, cover, doubt })
    }
}
