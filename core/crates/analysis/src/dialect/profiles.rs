//! The built-in types. They are data files in this crate's `profiles/`, each read when first needed.

use std::sync::{Arc, OnceLock};

use tosca_syntax::source::{FileId, Source};
use wildmatch::WildMatchPattern;

use super::catalog::catalog;
use super::document::Document;
use super::version::Dialect;
use crate::model::{Import, Kind};

macro_rules! profiles {
    ($($name:literal)+) => { &[$(($name, include_str!(concat!("../../profiles/", $name, ".yaml")))),+] };
}

/// Built-in files have the first ids: the normative ones in the order of [`Dialect`], then the others. Each 1.x file
/// holds only what differs from the version before. Of two that define a type, the later one wins.
const FILES: &[(&str, &str)] = profiles!(
    "simple-1.0" "simple-1.1" "simple-1.2" "simple-1.3" "simple-2.0" "cloudify"
    "brooklyn" "opera" "tosca-parser" "tosca-parser-normative" "nfv-1.0" "mec-1.0" "tacker" "alien4cloud"
    "etsi-vnf-2.5.1" "etsi-ns-2.5.1" "etsi-vnf-2.6.1" "etsi-vnf-2.7.1" "etsi-ns-2.7.1" "etsi-vnf-3.3.1" "etsi-ns-3.3.1"
);
const LOCATION_PROFILE: usize = Dialect::Cloudify as usize + 1;
pub const BUILT_IN_FILES: u32 = FILES.len() as u32;

/// The import that brings in the location types.
pub const LOCATIONS: &str = "org.apache.brooklyn.tosca.location";

fn built_in(dialect: Dialect) -> Arc<Document> {
    file(dialect as usize)
}

fn file(index: usize) -> Arc<Document> {
    static READ: [OnceLock<Arc<Document>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    let (name, text) = FILES[index];
    let read = || Document::read(FileId(index as u32), &format!("built-in/{name}.yaml"), Source::new(text), None);
    READ[index].get_or_init(|| read().into()).clone()
}

pub(super) fn named(name: &str) -> Option<Arc<Document>> {
    FILES.iter().position(|(own, _)| *own == name).map(file)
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

    /// Whether it is the profile of a version of the language.
    pub fn is_normative(&self) -> bool {
        self.file.0 <= Dialect::Cloudify as u32
    }

    pub fn is_location_profile(&self) -> bool {
        self.file.0 == LOCATION_PROFILE as u32
    }

    /// The location types, if this file can use them. Brooklyn needs no import for them.
    pub fn location_profile(&self) -> Option<Arc<Document>> {
        (self.dialect < Dialect::Tosca2_0 && !self.is_built_in()).then(|| file(LOCATION_PROFILE))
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
