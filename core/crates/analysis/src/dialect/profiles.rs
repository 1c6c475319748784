//! The built-in types. They are data files in this crate's `profiles/`, each read when first needed.

use std::sync::{Arc, OnceLock};

use tosca_syntax::source::{FileId, Source};
use wildmatch::WildMatchPattern;

use super::catalog::catalog;
use super::document::Document;
use super::version::Dialect;
use crate::model::{Import, Kind};

/// Built-in files have the first ids, in the order of [`Dialect`]. Each 1.x file holds only what
/// differs from the version before.
const FILES: [(&str, &str); 7] = [
    ("built-in/simple-1.0.yaml", include_str!("../../profiles/simple-1.0.yaml")),
    ("built-in/simple-1.1.yaml", include_str!("../../profiles/simple-1.1.yaml")),
    ("built-in/simple-1.2.yaml", include_str!("../../profiles/simple-1.2.yaml")),
    ("built-in/simple-1.3.yaml", include_str!("../../profiles/simple-1.3.yaml")),
    ("built-in/simple-2.0.yaml", include_str!("../../profiles/simple-2.0.yaml")),
    ("built-in/cloudify.yaml", include_str!("../../profiles/cloudify.yaml")),
    ("built-in/brooklyn.yaml", include_str!("../../profiles/brooklyn.yaml")),
];
pub const BUILT_IN_FILES: u32 = FILES.len() as u32;

/// The import that brings in the location types.
pub const LOCATIONS: &str = "org.apache.brooklyn.tosca.location";

fn built_in(dialect: Dialect) -> Arc<Document> {
    file(dialect as usize)
}

fn file(index: usize) -> Arc<Document> {
    static READ: [OnceLock<Arc<Document>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    let (path, text) = FILES[index];
    READ[index].get_or_init(|| Arc::new(Document::read(FileId(index as u32), path, Source::new(text), None))).clone()
}

/// Reads those of 1.x ahead of need.
pub fn read_normative_types() {
    catalog();
    Dialect::Tosca1_3.normative();
}

impl Document {
    pub fn is_built_in(&self) -> bool {
        self.file.0 < BUILT_IN_FILES
    }

    pub fn is_location_profile(&self) -> bool {
        self.file.0 == BUILT_IN_FILES - 1
    }

    /// The location types, if this file can use them. Brooklyn needs no import for them.
    pub fn location_profile(&self) -> Option<Arc<Document>> {
        (self.dialect < Dialect::Tosca2_0 && !self.is_built_in()).then(|| file(FILES.len() - 1))
    }

    pub fn mentions_locations(&self) -> bool {
        [LOCATIONS, "running_in_location"].iter().any(|name| self.source.text().contains(name))
    }
}

impl Dialect {
    /// The built-in file of this version.
    pub fn profile(self) -> Arc<Document> {
        built_in(self)
    }

    /// The files whose types need no import, oldest first.
    pub fn normative(self) -> Vec<Arc<Document>> {
        match self {
            Self::Tosca2_0 => Vec::new(),
            Self::Cloudify => vec![built_in(self)],
            _ => Self::TOSCA.into_iter().filter(|older| *older <= self).map(built_in).collect(),
        }
    }

    /// The first later version that has a normative type of this name.
    pub fn introducing(self, kind: Kind, name: &str) -> Option<Self> {
        let defines =
            |document: &Arc<Document>| document.model.types.iter().any(|def| def.kind == kind && def.name.text == name);
        Self::TOSCA.into_iter().find(|later| *later > self && later.normative().iter().any(defines))
    }
}

/// What an import of a well-known file or profile brings in. It is nothing when the types are
/// in scope without it.
pub fn built_in_import(import: &Import, dialect: Dialect) -> Option<Vec<Arc<Document>>> {
    let location = &*import.location;
    let known = |patterns: &[String]| {
        patterns.iter().any(|pattern| match pattern.contains('*') {
            true => WildMatchPattern::<'*', '\0'>::new(&format!("*{pattern}")).matches(location),
            false => location == pattern,
        })
    };
    if location == LOCATIONS && dialect < Dialect::Tosca2_0 {
        return Some(Vec::new());
    }
    let (&owner, _) = catalog().imports.iter().find(|(_, patterns)| known(patterns))?;
    match (owner, dialect) {
        (Dialect::Tosca2_0, Dialect::Tosca2_0) => Some(vec![built_in(owner)]),
        (Dialect::Tosca2_0, _) | (_, Dialect::Tosca2_0) => None,
        _ => owner.is_kin_of(dialect).then(Vec::new),
    }
}
