//! Imports that name something an orchestrator holds, and the file that can stand in for it.

use std::fmt;

use tosca_syntax::source::path::{file_name, folder};
use tosca_syntax::yaml::Node;

use super::copies;
use super::locate::steps_up;
use super::store::{FileStore, is_lent};
use crate::dialect::Document;

#[derive(Clone, Copy)]
pub enum PackageImport<'a> {
    /// Cloudify's `plugin:name?version=1.0`.
    Plugin(&'a str),
    /// Alien4Cloud's `name:version`.
    Archive(&'a str, &'a str),
    /// Yorc's `<file.yml>`.
    BuiltIn(&'a str),
}

impl<'a> PackageImport<'a> {
    pub fn named_by(location: &'a str) -> Option<Self> {
        if let Some(file) = location.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
            return Some(Self::BuiltIn(file));
        }
        match location.split_once(':')? {
            ("plugin", rest) => rest.split('?').next().map(Self::Plugin),
            (name, version) if version.starts_with(|first: char| first.is_ascii_digit()) && !location.contains('/') => {
                Some(Self::Archive(name, version))
            }
            _ => None,
        }
    }

    /// Whether this file is the package.
    pub fn is(self, document: &Document) -> bool {
        let Some(root) = &document.root else { return false };
        match self {
            Self::Plugin(name) => (root.get("plugins").map_or(&[][..], Node::entries).iter())
                .any(|plugin| plugin.value.get("package_name").and_then(Node::text) == Some(name)),
            Self::Archive(name, _) => {
                let declared = root.get("metadata").into_iter().chain([root]).find_map(|map| map.get("template_name"));
                declared.and_then(Node::text).or(document.model.profile.as_deref()) == Some(name)
            }
            Self::BuiltIn(file) => file_name(&document.path) == file,
        }
    }

    /// The version that a file declares, if the import asks for another.
    pub(super) fn other_version(self, store: &FileStore, from: &Document, path: &str) -> Option<String> {
        let Self::Archive(_, wanted) = self else { return None };
        let document = store.peek_document(path, from.dialect)?;
        let root = document.root.as_ref()?;
        let declared = root.get("metadata").into_iter().chain([root]).find_map(|map| map.get("template_version"));
        // A build fills in `${project.version}`.
        declared?.text().filter(|version| *version != wanted && !version.starts_with('$')).map(String::from)
    }

    /// A plugin may come in a file for each version of the language, the later ones with longer names.
    pub(super) fn find(self, store: &FileStore, from: &Document, main: &str, stays_near: bool) -> Option<String> {
        let here = folder(if is_lent(&from.path) { main } else { &from.path });
        let (keys, name) = match self {
            Self::Plugin(name) => (&["package_name"][..], name),
            Self::Archive(name, _) => (&["template_name", "profile"][..], name),
            Self::BuiltIn(file) => (&[""][..], file),
        };
        // A copy is found by its address, which has the version that was asked for.
        let is_it = |path: &str| {
            path != from.path
                && !copies::is_copy(path)
                && store.peek_document(path, from.dialect).is_some_and(|found| self.is(&found))
        };
        let own = from.version.as_deref().and_then(|version| version.strip_prefix("cloudify_dsl")).unwrap_or("/");
        let nearest = |is_it: &dyn Fn(&str) -> bool| {
            keys.iter().find_map(|key| {
                let found = store.declaring(here, key, name, stays_near, is_it).into_iter();
                found.min_by_key(|path| (steps_up(path, &from.path), !file_name(path).contains(own), path.len()))
            })
        };
        nearest(&|path| is_it(path) && self.other_version(store, from, path).is_none()).or_else(|| nearest(&is_it))
    }

    /// What the user must look for.
    pub(super) fn file(self) -> String {
        match self {
            Self::Plugin(_) => "its `plugin.yaml`".into(),
            Self::Archive(name, _) => format!("the file whose `template_name` is `{name}`"),
            Self::BuiltIn(file) => format!("`{file}` in Yorc's sources"),
        }
    }
}

impl fmt::Display for PackageImport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plugin(name) => write!(f, "the plugin `{name}`"),
            Self::Archive(name, _) => write!(f, "the archive `{name}`"),
            Self::BuiltIn(file) => write!(f, "the orchestrator's own `{file}`"),
        }
    }
}
