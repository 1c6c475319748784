//! What names mean: which type a name refers to, what that type inherits, and what values it takes.
//!
//! Unknown is not wrong. Where an import is missing or a parent cannot be found, the answers here
//! are [`Lookup::Unknown`], [`Answer::Maybe`] and incomplete [`Features`], and callers stay quiet.

mod constraint;
mod datum;
mod eval;
mod features;
mod memo;
mod scope;
mod shape;
mod time;
mod units;
mod version;

use std::sync::{Arc, OnceLock};

use smol_str::SmolStr;
use tosca_syntax::hashed::{HashMap, IndexMap};
use tosca_syntax::source::limits;

use crate::dialect::{Category, Document, Role, catalog};
use crate::files::Sources;
use crate::model::{Kind, Name, TypeDef};
use memo::Memo;

pub use constraint::Verdict;
pub use datum::{Datum, Flaw};
pub use eval::Evaluator;
pub(crate) use eval::apply;
pub use features::{Features, Operations, Refined};
pub use shape::{Base, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    Found(TypeId),
    /// A file that could not be read may define it.
    Unknown,
    Absent,
}

impl Lookup {
    pub fn found(self) -> Option<TypeId> {
        match self {
            Self::Found(id) => Some(id),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    No,
    Maybe,
    Yes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Parent {
    /// It has none, or derives from a primitive type.
    None,
    Type(TypeId),
    Unknown,
    /// Its parent leads back to it, and is left out.
    Cycle(TypeId),
    /// It has too many ancestors, and they are left out.
    TooDeep,
}

struct Entry {
    def: Arc<TypeDef>,
    /// An index into the workspace's documents.
    document: usize,
    parent: Parent,
    features: OnceLock<Arc<Features>>,
    capabilities: OnceLock<Vec<Arc<Features>>>,
    spelling: OnceLock<Option<SmolStr>>,
    role: OnceLock<Role>,
    category: OnceLock<Category>,
}

pub struct Types {
    pub sources: Sources,
    entries: Vec<Entry>,
    /// For each kind, the types of each name.
    by_name: [HashMap<SmolStr, Vec<TypeId>>; Kind::ALL.len()],
    /// For each kind, the full name for each short name of a normative type.
    short_names: [IndexMap<SmolStr, SmolStr>; Kind::ALL.len()],
    scopes: Vec<OnceLock<scope::ImportScope>>,
    /// For each document and kind, what the names that are written there mean.
    lookups: Vec<[Memo<Lookup>; Kind::ALL.len()]>,
    unknown: Arc<Features>,
    /// Those of the node types that are unknown.
    categories: Memo<Category>,
}

impl Types {
    pub fn new(sources: Sources) -> Self {
        let scopes = sources.documents.iter().map(|_| OnceLock::new()).collect();
        let lookups = sources.documents.iter().map(|_| Default::default()).collect();
        let (by_name, short_names, unknown, categories) = Default::default();
        let mut types =
            Self { sources, entries: Vec::new(), by_name, short_names, scopes, lookups, unknown, categories };
        for (index, document) in types.sources.documents.iter().enumerate() {
            for def in &document.model.types {
                types.by_name[def.kind as usize]
                    .entry(def.name.text.clone())
                    .or_default()
                    .push(TypeId(types.entries.len() as u32));
                for short in catalog()
                    .short_names(&def.name)
                    .filter(|_| document.is_normative() || document.is_location_profile())
                {
                    types.short_names[def.kind as usize].insert(short.into(), def.name.text.clone());
                }
                let (features, capabilities, spelling, role, category) = Default::default();
                types.entries.push(Entry {
                    def: def.clone(),
                    document: index,
                    parent: Parent::None,
                    features,
                    capabilities,
                    spelling,
                    role,
                    category,
                });
            }
        }
        for id in types.ids() {
            types.entries[id.0 as usize].parent = types.declared_parent(id);
        }
        types.cut_cycles();
        types.cut_long_chains();
        types
    }

    fn declared_parent(&self, id: TypeId) -> Parent {
        let def = self.def(id);
        match def.parent.as_ref().map(|name| (name, self.lookup(def.kind, name))) {
            None if def.members.partial => Parent::Unknown,
            None => Parent::None,
            Some((name, Lookup::Found(parent))) if parent != id || !self.is_primitive(def.kind, name) => {
                Parent::Type(parent)
            }
            Some((name, _)) if self.is_primitive(def.kind, name) => Parent::None,
            Some(_) => Parent::Unknown,
        }
    }

    fn cut_cycles(&mut self) {
        let mut reached_from = vec![None; self.entries.len()];
        for start in self.ids() {
            let mut at = start;
            while reached_from[at.0 as usize].is_none() {
                reached_from[at.0 as usize] = Some(start);
                let Parent::Type(parent) = self.entry(at).parent else { break };
                if reached_from[parent.0 as usize] == Some(start) {
                    // Cut at a type of the user's, where it can be reported.
                    let mut cycle =
                        std::iter::successors(Some(parent), |&id| self.parent(id).filter(|next| *next != parent));
                    let cut = cycle.find(|id| !self.document(*id).is_built_in()).unwrap_or(at);
                    self.entries[cut.0 as usize].parent = Parent::Cycle(self.parent(cut).unwrap_or(cut));
                }
                at = parent;
            }
        }
    }

    /// Each type holds all that it inherits, so the memory for a chain grows with its square.
    fn cut_long_chains(&mut self) {
        let mut depths = vec![0; self.entries.len()];
        for start in self.ids() {
            let chain: Vec<_> = self.lineage(start).take_while(|id| depths[id.0 as usize] == 0).collect();
            for id in chain.into_iter().rev() {
                depths[id.0 as usize] = self.parent(id).map_or(0, |parent| depths[parent.0 as usize]) + 1;
                if depths[id.0 as usize] > limits::CHAIN {
                    self.entries[id.0 as usize].parent = Parent::TooDeep;
                }
            }
        }
    }

    /// Whether it is the first in its line to have too many ancestors.
    pub fn is_too_deep(&self, id: TypeId) -> bool {
        let is_cut = |id| self.entry(id).parent == Parent::TooDeep;
        is_cut(id) && !self.find(self.def(id).kind, self.def(id).parent.as_ref()).is_some_and(is_cut)
    }

    fn entry(&self, id: TypeId) -> &Entry {
        &self.entries[id.0 as usize]
    }

    pub fn ids(&self) -> impl Iterator<Item = TypeId> + use<> {
        (0..self.entries.len() as u32).map(TypeId)
    }

    pub fn def(&self, id: TypeId) -> &Arc<TypeDef> {
        &self.entry(id).def
    }

    pub fn document(&self, id: TypeId) -> &Arc<Document> {
        &self.sources.documents[self.entry(id).document]
    }

    /// Whether it is built in as a normative type or a location, or as a vendor's version of a normative type.
    pub fn is_standard(&self, id: TypeId) -> bool {
        let is_in_profile = |id: &TypeId| self.document(*id).is_normative() || self.document(*id).is_location_profile();
        self.document(id).is_built_in() && self.named(self.def(id).kind, &self.def(id).name).iter().any(is_in_profile)
    }

    pub fn parent(&self, id: TypeId) -> Option<TypeId> {
        match self.entry(id).parent {
            Parent::Type(parent) => Some(parent),
            _ => None,
        }
    }

    /// The type itself, then its parent, and so on.
    pub fn lineage(&self, id: TypeId) -> impl Iterator<Item = TypeId> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    /// The rest of the inheritance cycle that was cut at this type, ending with the type itself.
    pub fn cycle(&self, id: TypeId) -> Option<Vec<TypeId>> {
        let Parent::Cycle(parent) = self.entry(id).parent else { return None };
        Some(self.lineage(parent).collect())
    }

    /// Whether all of its ancestors are known.
    pub fn is_rooted(&self, id: TypeId) -> bool {
        self.lineage(id).last().is_some_and(|top| self.entry(top).parent == Parent::None)
    }

    /// Whether `id` is `ancestor` or derives from it. An unknown type may derive from any.
    pub fn derives(&self, id: Option<TypeId>, ancestor: TypeId) -> Answer {
        match id {
            Some(id) if self.lineage(id).any(|id| id == ancestor) => Answer::Yes,
            Some(id) if self.is_rooted(id) => Answer::No,
            _ => Answer::Maybe,
        }
    }

    /// Whether `id` derives from a type in the list.
    pub fn derives_from_any(&self, id: Option<TypeId>, kind: Kind, names: &[Name]) -> Answer {
        let answer = |name| match self.lookup(kind, name) {
            Lookup::Found(ancestor) => self.derives(id, ancestor),
            _ => Answer::Maybe,
        };
        names.iter().map(answer).max().unwrap_or(Answer::Yes)
    }

    /// The nearest value in a type's lineage.
    pub fn inherited<'a, T>(&'a self, id: TypeId, value: impl Fn(&'a TypeDef) -> Option<T>) -> Option<T> {
        self.lineage(id).find_map(|id| value(self.def(id)))
    }

    pub fn is_primitive(&self, kind: Kind, name: &Name) -> bool {
        kind == Kind::Data && self.sources.document(name.span.file).rules().primitives.contains(&&**name)
    }

    /// The first answer for a type's own name, its ancestors', and that of a parent that is unknown.
    fn by_names<T>(&self, id: Option<TypeId>, written: &str, answer: impl Fn(&str) -> Option<T>) -> Option<T> {
        let Some(id) = id else { return answer(written) };
        let unknown_parent = || answer(self.def(self.lineage(id).last()?).parent.as_ref()?);
        self.inherited(id, |def| answer(&def.name)).or_else(unknown_parent)
    }

    pub fn role(&self, relationship: Option<TypeId>, written: &str) -> Role {
        let find = || self.by_names(relationship, written, |name| catalog().role(name)).unwrap_or(Role::Other);
        relationship.map_or_else(find, |id| *self.entry(id).role.get_or_init(find))
    }

    pub fn category(&self, node_type: Option<TypeId>, written: &str) -> Category {
        let find = || self.find_category(node_type, written);
        match node_type {
            Some(id) => *self.entry(id).category.get_or_init(find),
            None => self.categories.get(written, find),
        }
    }

    /// A built-in ancestor says more than a name does, unless it is only "software".
    fn find_category(&self, node_type: Option<TypeId>, written: &str) -> Category {
        let built_in = node_type.and_then(|id| self.lineage(id).find(|id| self.is_standard(*id)));
        let known = built_in.and_then(|id| self.by_names(Some(id), "", |name| catalog().category(name)));
        let named = || self.by_names(node_type, written, |name| catalog().category(name));
        match known {
            _ if named() == Some(Category::Location) => Category::Location,
            Some(Category::Software) if matches!(named(), Some(Category::Compute | Category::Network)) => {
                Category::Software
            }
            None | Some(Category::Software) => named().unwrap_or(Category::Other),
            Some(category) => category,
        }
    }
}
