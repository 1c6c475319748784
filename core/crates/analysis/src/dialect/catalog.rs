//! What is known of types by their names alone: short and former names, categories, roles and secrets.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use tosca_syntax::yaml::data;

use super::version::Dialect;
use crate::model::Kind;

/// What a node is for. It chooses the icon, the colour and the place in the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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

/// `profiles/catalog.yaml`, which explains each part.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catalog {
    short_name_prefixes: Vec<String>,
    pub renamed: Vec<Renamed>,
    pub(super) imports: BTreeMap<Dialect, Vec<String>>,
    pub seldom_given: BTreeMap<String, String>,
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

    /// What `profile` calls a normative type. `spelt_by` is the version of the file that gives this very name, and
    /// not a short one.
    pub fn name_in<'a>(&'a self, profile: Dialect, name: &'a str, spelt_by: Option<Dialect>) -> &'a str {
        let is_meant = |renamed: &&Renamed| {
            name == renamed.old || (name == renamed.new && spelt_by.is_none_or(|own| own >= renamed.known_since))
        };
        match self.renamed.iter().find(is_meant) {
            Some(renamed) if profile >= renamed.since => &renamed.new,
            Some(renamed) => &renamed.old,
            None => name,
        }
    }

    /// The name that has taken this one's place by this version.
    pub fn successor(&self, name: &str, dialect: Dialect) -> Option<&str> {
        self.renamed.iter().find(|renamed| renamed.old == name && dialect >= renamed.since).map(|renamed| &*renamed.new)
    }

    /// Whether a property of this name holds a secret.
    pub fn is_secret(&self, name: &str) -> bool {
        // Most names can be ruled out without splitting them into words.
        let ends_alike = |ending: &String| {
            let last_word = ending.bytes().rev().take_while(|letter| *letter != b' ');
            last_word.zip(name.bytes().rev()).all(|(letter, own)| letter == own.to_ascii_lowercase())
        };
        if name.is_ascii() && !self.secrets.iter().any(ends_alike) {
            return false;
        }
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
