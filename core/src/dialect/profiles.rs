//! The built-in types. They are data files in `core/profiles/`, each read when first needed.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use super::document::Document;
use super::version::Dialect;
use crate::model::{Import, Kind};
use crate::source::{FileId, Source};
use crate::syntax::data;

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
}

/// What an import of a well-known file or profile brings in. It is nothing when the types are
/// in scope without it.
pub fn built_in_import(import: &Import, dialect: Dialect) -> Option<Vec<Arc<Document>>> {
    let location = &*import.location;
    let known = |patterns: &[String]| {
        patterns.iter().any(|pattern| match pattern.split_once('*') {
            Some((start, end)) => location.split_once(start).is_some_and(|(_, rest)| rest.ends_with(end)),
            None => location == pattern,
        })
    };
    if location == LOCATIONS && dialect < Dialect::Tosca2_0 {
        return Some(Vec::new());
    }
    let (&owner, _) = catalog().imports.iter().find(|(_, patterns)| known(patterns))?;
    match (owner, dialect) {
        (Dialect::Tosca2_0, Dialect::Tosca2_0) => Some(vec![built_in(owner)]),
        (Dialect::Tosca2_0, _) | (_, Dialect::Tosca2_0) => None,
        _ => ((owner == Dialect::Cloudify) == (dialect == Dialect::Cloudify)).then(Vec::new),
    }
}

/// What a node is for. It chooses the icon, the colour and the place in the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    Application,
    Server,
    Software,
    Container,
    Function,
    Database,
    Storage,
    Compute,
    Network,
    Port,
    Balancer,
    Location,
    Security,
    Person,
    Other,
}

/// What a relationship does. It chooses how the edge is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Hosts,
    Connects,
    Attaches,
    Depends,
    Locates,
    Other,
}

/// `core/profiles/catalog.yaml`, which explains each part.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catalog {
    short_name_prefixes: Vec<String>,
    pub renamed: Vec<Renamed>,
    imports: BTreeMap<Dialect, Vec<String>>,
    pub placement_properties: Vec<String>,
    secrets: Vec<String>,
    roles: BTreeMap<Role, Vec<String>>,
    categories: BTreeMap<Category, Vec<String>>,
}

#[derive(Debug, Deserialize)]
pub struct Renamed {
    pub old: String,
    pub new: String,
    /// The first version that has only the new name.
    pub since: Dialect,
    /// The first version that takes the new name.
    pub known_since: Dialect,
}

pub fn catalog() -> &'static Catalog {
    static CATALOG: OnceLock<Catalog> = OnceLock::new();
    CATALOG.get_or_init(|| data(include_str!("../../profiles/catalog.yaml")).unwrap_or_default())
}

impl Catalog {
    /// The names that a normative 1.x type also answers to, with or without `tosca:`.
    pub fn short_names<'a>(&'a self, full: &'a str) -> impl Iterator<Item = &'a str> {
        let short = full.strip_prefix("tosca.").and_then(|rest| rest.split_once('.')).map(|(_, short)| short);
        short.into_iter().chain(self.short_name_prefixes.iter().filter_map(move |prefix| short?.strip_prefix(prefix)))
    }

    /// Whether a property of this name holds a secret.
    pub fn is_secret(&self, name: &str) -> bool {
        let name = words(name);
        self.secrets.iter().any(|ending| {
            name.strip_suffix(' ')
                .and_then(|name| name.strip_suffix(ending))
                .is_some_and(|before| before.ends_with(' '))
        })
    }

    /// The role of a relationship type of exactly this name, leaving out its namespace.
    pub fn role(&self, name: &str) -> Option<Role> {
        let word = last_word(name);
        self.roles.iter().find(|(_, names)| names.iter().any(|known| known == word)).map(|(role, _)| *role)
    }

    /// The category that a node type's name suggests. The word that ends last in it decides.
    pub fn category(&self, name: &str) -> Option<Category> {
        let words = words(last_word(name));
        words.rmatch_indices(' ').find_map(|(end, _)| {
            let ends_here = |keyword: &&String| {
                words[..end].strip_suffix(keyword.as_str()).is_some_and(|before| before.ends_with(' '))
            };
            let found = self.categories.iter().flat_map(|(category, keywords)| {
                keywords.iter().filter(ends_here).map(|keyword| (keyword.len(), *category))
            });
            found.max().map(|(_, category)| category)
        })
    }

    /// A type's name without the namespace that all of its kind share.
    pub fn display_name<'a>(&self, kind: Kind, name: &'a str) -> &'a str {
        let rest = match name.strip_prefix("tosca.") {
            Some(rest) => rest.split_once('.').map_or(rest, |(_, rest)| rest),
            None => name.rsplit(':').next().unwrap_or(name),
        };
        let is_qualified = ["Container.", "Abstract.", "Endpoint."].iter().any(|start| rest.starts_with(start));
        if is_qualified && kind != Kind::Relationship { rest } else { last_word(name) }
    }
}

fn last_word(name: &str) -> &str {
    name.rsplit(['.', ':']).find(|word| word.contains(char::is_alphabetic)).unwrap_or(name)
}

/// `HostedOn` and `hosted_on` as ` hosted on `.
pub fn words(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut out = String::from(" ");
    for (index, letter) in letters.iter().enumerate() {
        let is_lower = |offset| {
            index.checked_add_signed(offset).and_then(|at| letters.get(at)).is_some_and(|other| other.is_lowercase())
        };
        if (!letter.is_alphanumeric() || (letter.is_uppercase() && (is_lower(-1) || is_lower(1))))
            && !out.ends_with(' ')
        {
            out.push(' ');
        }
        out.extend(letter.to_lowercase().filter(|letter| letter.is_alphanumeric()));
    }
    out + " "
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_catalog_reads() {
        data::<Catalog>(include_str!("../../profiles/catalog.yaml")).unwrap();
    }

    #[test]
    fn the_last_known_word_of_a_name_gives_its_category() {
        let category = |name| catalog().category(name);
        assert_eq!(category("acme.nodes.DatabaseServer"), Some(Category::Database));
        assert_eq!(category("acme.NetworkPort"), Some(Category::Port));
        assert_eq!(category("acme.EC2Instance"), Some(Category::Compute));
        assert_eq!(category("acme.network.Report"), None);
    }
}
