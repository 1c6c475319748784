//! A change to a project as data, and how several are made into one.

use std::collections::BTreeMap;
use std::sync::Arc;

use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::files::{Content, FileStore, SUPPLIED, is_lent};
use tosca_analysis::model::Item;
use tosca_analysis::point::Point;
use tosca_analysis::{Config, Snapshot};
use tosca_syntax::sorted;
use tosca_syntax::source::path;

use crate::clipboard::Cut;
use crate::encodings;
use crate::operations::Texts;

/// What a feature would change. It applies whole or not at all, and undoes as one.
#[derive(Clone, Default)]
pub struct Edit {
    /// The new content of each file, by path. `None` removes it.
    pub files: BTreeMap<String, Option<Content>>,
    /// In order.
    pub effects: Vec<Effect>,
}

/// What an edit means beyond its texts, so that positions and the selection can follow.
#[derive(Clone)]
pub enum Effect {
    FileMoved {
        from: String,
        to: String,
    },
    /// The project starts from this file from now on.
    EntryChosen(String),
    Renamed {
        from: Item,
        to: Item,
    },
    NodePlaced(String, Point),
    /// These nodes wait to be pasted, or none does any longer.
    Cut(Option<Arc<Cut>>),
}

impl From<Texts> for Edit {
    fn from(texts: Texts) -> Self {
        let files = texts.into_iter().map(|(path, text)| (path, Some(Content::Text(text))));
        Self { files: sorted::tree(files), effects: Vec::new() }
    }
}

impl Edit {
    /// Adds or replaces files.
    pub fn writing(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let files = files.into_iter().map(|(name, bytes)| (path::normalize(&name), Some(bytes.into())));
        Self { files: sorted::tree(files), effects: Vec::new() }
    }

    /// Moves nodes without writing their positions.
    pub fn placing(places: &[(String, Point)]) -> Self {
        let effects = places.iter().map(|(node, at)| Effect::NodePlaced(node.clone(), at.rounded()));
        Self { files: BTreeMap::new(), effects: effects.collect() }
    }

    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.effects.push(effect);
        self
    }

    /// This edit, and then one that was made for its result.
    pub fn then(mut self, later: Self) -> Self {
        self.files.extend(later.files);
        self.effects.extend(later.effects);
        self
    }

    /// Leaves out the files that it would leave as they are.
    pub fn against(mut self, store: &FileStore) -> Self {
        let is_unread = |path: &str| store.held(path).is_none() && store.exists(path);
        self.files.retain(|path, content| store.held(path) != content.as_ref() || is_unread(path));
        self
    }

    /// Refuses to change a file that is lent, or one whose encoding is not known.
    pub fn check(&self) -> Result<(), Refusal> {
        for (path, content) in &self.files {
            if is_lent(path) {
                let whose = if path.starts_with(SUPPLIED) { "belongs to this page" } else { "is a fetched library" };
                return Err(Cause::ReadOnly.because(format!("`{path}` {whose}, and cannot be changed")));
            }
            if let Some(Content::Text(source)) = content
                && source.is_edited_blindly()
                && !encodings::is_listing(path)
                && let Some(refusal) = Refusal::of_encoding(path, source)
            {
                return Err(refusal);
            }
        }
        Ok(())
    }

    /// The snapshot that it would lead to.
    pub fn applied_to(&self, snapshot: &Snapshot) -> Snapshot {
        snapshot.with(|store, config| self.apply(store, config))
    }

    pub(crate) fn apply(&self, store: &mut FileStore, config: &mut Config) {
        for (path, content) in &self.files {
            store.put(path, content.clone());
        }
        for effect in &self.effects {
            match effect {
                Effect::FileMoved { from, to } => {
                    Arc::make_mut(&mut store.archive).follow(from, to);
                    let roots = [&mut config.entry, &mut config.main].into_iter();
                    roots.filter(|root| *root == from).for_each(|root| root.clone_from(to));
                }
                Effect::EntryChosen(path) => {
                    config.entry.clone_from(path);
                    config.main.clone_from(path);
                }
                Effect::Renamed { .. } | Effect::NodePlaced(..) | Effect::Cut(_) => {}
            }
        }
    }
}

/// An edit that is made in stages, each of which sees what the ones before it did.
pub struct Draft {
    start: Snapshot,
    latest: Snapshot,
    /// What leads from `start` to `latest`.
    analysed: Edit,
    /// What has been added since. It is analysed only if another stage asks.
    pending: Edit,
}

impl Draft {
    pub fn new(start: &Snapshot) -> Self {
        Self { start: start.clone(), latest: start.clone(), analysed: Edit::default(), pending: Edit::default() }
    }

    /// With all that has been added so far.
    pub fn snapshot(&mut self) -> Snapshot {
        let pending = std::mem::take(&mut self.pending);
        if !pending.files.is_empty() {
            self.latest = pending.applied_to(&self.latest);
        }
        self.analysed = std::mem::take(&mut self.analysed).then(pending);
        self.latest.clone()
    }

    /// Adds a stage, and says whether it changes a file.
    pub fn push(&mut self, stage: impl Into<Edit>) -> bool {
        let stage = stage.into().against(self.snapshot().store());
        let changes = !stage.files.is_empty();
        self.pending = stage;
        changes
    }

    pub fn finish(self) -> Edit {
        self.analysed.then(self.pending).against(self.start.store())
    }
}
