//! Which of a class's files make up each submission, and the work that one holds.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tosca_analysis::csar::{self, Packing};
use tosca_analysis::dialect::Document;
use tosca_analysis::files::{Content, FileStore, SETTINGS, artifact_path};
use tosca_analysis::{Config, Snapshot};
use tosca_syntax::source::path::{self, file_name, folder, join};
use tosca_syntax::source::{Encoding, FileId, Source};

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
    /// The files beside a main file that it uses, by their way from it.
    companions: Vec<(String, Content)>,
}

fn has_topology(name: &str, content: &Content) -> bool {
    let read = |source| Document::read(FileId(0), name, source, None);
    let is_template = |document: Document| document.model.topology.is_some() || document.root.is_none();
    path::is_yaml(name) && content.decoded().map(read).map_or(true, is_template)
}

fn is_lesson(content: &Content) -> bool {
    content.decoded().is_ok_and(|source: Source| source.text().contains("lesson") && Lesson::parse(&source).is_ok())
}

/// Each file is a submission, unless it is a lesson. Where a folder has just one template, the libraries and
/// scripts in it that the template uses belong to it. So no student's file can import another's.
pub fn submissions(files: Vec<(String, Received)>) -> Vec<Submission> {
    let is_wanted = |(_, content): &(String, Received)| !content.as_ref().is_ok_and(is_lesson);
    let files: BTreeMap<_, _> = files.into_iter().filter(is_wanted).collect();
    let is_template = |name: &&String| files[*name].as_ref().is_ok_and(|content| has_topology(name, content));
    let templates: Vec<_> = files.keys().filter(is_template).collect();
    let below = |home: &str, name: &str| home.is_empty() || name.starts_with(&format!("{home}/"));
    let mut companions = BTreeMap::new();
    for main in &templates {
        if templates.iter().filter(|other| below(folder(main), other)).count() == 1 {
            let near = files.iter().filter(|(name, _)| below(folder(main), name));
            let near = near.filter_map(|(name, content)| Some((name.clone(), content.clone().ok()?)));
            companions.insert(*main, used_by(main, FileStore::of(near)));
        }
    }
    let taken: BTreeSet<_> = companions.values().flatten().collect();
    let submission = |(name, content): (&String, &Received)| {
        let own = companions.get(name).into_iter().flatten();
        let own = own.filter_map(|other| Some((path::relative(folder(name), other), files.get(other)?.clone().ok()?)));
        Submission { name: name.clone(), content: content.clone(), companions: own.collect() }
    };
    files.iter().filter(|(name, _)| !taken.contains(name)).map(submission).collect()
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
        let (main, mut files): (_, BTreeMap<_, _>) = match Packing::of(&bytes) {
            Some(packing) => {
                let archive = csar::read(&bytes.into(), packing)?;
                let packed = archive.packed.into_iter().map(|(name, packed)| (name, Content::Packed(packed)));
                (
                    archive.main,
                    archive.files.into_iter().map(|(name, bytes)| (name, bytes.into())).chain(packed).collect(),
                )
            }
            None => {
                let own =
                    self.companions.iter().map(|(way, content)| (join(folder(&lesson_main), way), content.clone()));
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
        Ok(Work { snapshot: Snapshot::new(&mut store, Config::starting_at(&main)), cover })
    }
}
