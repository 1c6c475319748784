//! The work that a submission holds, and the cover sheet of a hand-in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tosca_analysis::csar::{self, Packing, ignored};
use tosca_analysis::files::{Content, FileStore, SETTINGS};
use tosca_analysis::{Config, Snapshot};
use tosca_syntax::sorted;
use tosca_syntax::source::Encoding;
use tosca_syntax::source::path::{self, file_name, folder, join};

use super::Lesson;
use super::submissions::{Submission, is_template};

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

/// In an archive that names no entry: its one template, or else the one that is called as the lesson's main file.
fn choose_entry(files: &BTreeMap<String, Vec<u8>>, lesson_main: &str) -> Option<String> {
    let is_likely = |(name, bytes): &(&String, &Vec<u8>)| {
        !name.split('/').any(ignored::is_hidden) && is_template(&(*bytes).clone().into())
    };
    let templates: Vec<_> = files.iter().filter(is_likely).map(|(name, _)| name).collect();
    let named: Vec<_> = templates.iter().copied().filter(|name| file_name(name) == file_name(lesson_main)).collect();
    [templates, named].into_iter().find(|found| found.len() == 1).map(|found| found[0].clone())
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
                    sorted::tree(archive.files.into_iter().map(|(name, bytes)| (name, bytes.into())).chain(packed)),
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
                (lesson_main.clone(), sorted::tree(own.chain([(lesson_main.clone(), content)])))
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
