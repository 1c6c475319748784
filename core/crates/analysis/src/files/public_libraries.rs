//! Where the public libraries live. `profiles/libraries.yaml` has the list, and explains its keys.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;
use tosca_syntax::yaml::data;

use super::packages::PackageImport;
use super::url::{GITHUB_RAW, Url};
use crate::dialect::{Dialect, Document};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum NamedBy {
    Url,
    Plugin,
    Archive,
    Path,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Publisher {
    pub title: String,
    pub repository: String,
    #[serde(rename = "ref")]
    reference: String,
    pub license: Option<String>,
    named_by: NamedBy,
    files: BTreeMap<String, String>,
    #[serde(default)]
    siblings: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct PublicLibrary {
    pub publisher: &'static Publisher,
    pub name: &'static str,
    path: &'static str,
}

pub fn public_libraries() -> impl Iterator<Item = PublicLibrary> {
    static ALL: OnceLock<Vec<Publisher>> = OnceLock::new();
    let all = ALL.get_or_init(|| data(include_str!("../../profiles/libraries.yaml")).unwrap_or_default());
    all.iter()
        .flat_map(|publisher| publisher.files.iter().map(move |(name, path)| PublicLibrary { publisher, name, path }))
}

impl PublicLibrary {
    /// What a file writes to import it, if it is in the file's language.
    pub fn import_for(self, importer: &Document) -> Option<String> {
        let is_tosca_1 = importer.dialect < Dialect::Tosca2_0;
        match self.publisher.named_by {
            NamedBy::Plugin => (importer.dialect == Dialect::Cloudify).then(|| format!("plugin:{}", self.name)),
            NamedBy::Archive => importer.extended.then(|| self.name.into()),
            NamedBy::Path => (is_tosca_1 && !importer.extended).then(|| self.name.into()),
            NamedBy::Url => Some(self.address()?.to_string()).filter(|_| is_tosca_1 && !importer.extended),
        }
    }

    pub fn address(self) -> Option<Url> {
        self.url(None, self.path)
    }

    fn url(self, tag: Option<&str>, path: &str) -> Option<Url> {
        let Publisher { repository, reference, .. } = self.publisher;
        Url::parse(&format!("{GITHUB_RAW}/{repository}/{}/{path}", tag.unwrap_or(reference)))
    }

    fn answers(self, location: &str) -> bool {
        match (self.publisher.named_by, PackageImport::named_by(location)) {
            (NamedBy::Plugin, Some(PackageImport::Plugin(name))) => name == self.name,
            (NamedBy::Archive, Some(PackageImport::Archive(name, _))) => self.name.split(':').next() == Some(name),
            (NamedBy::Archive, Some(PackageImport::BuiltIn(file))) => self.path.rsplit('/').next() == Some(file),
            (NamedBy::Path, None) => location.trim_start_matches(['.', '/']) == self.name,
            _ => false,
        }
    }
}

/// The address of the library that an import names.
pub(super) fn url_for(location: &str, importer: &Document) -> Option<Url> {
    let respelt = retired_plugin_address(location);
    let location = respelt.as_deref().unwrap_or(location);
    let library = public_libraries().find(|library| library.answers(location))?;
    // A release is a tag, and only its `plugin.yaml` is sure to be there.
    let version = location.split_once("?version=").map(|(_, version)| version.trim_start_matches([' ', '=']));
    let tag = version.filter(|version| version.split('.').all(|part| part.parse::<u32>().is_ok()));
    let language = importer.version.as_deref().and_then(|version| version.strip_prefix("cloudify_dsl"));
    let is_for_it = |sibling: &&String| tag.is_none() && language.is_some_and(|language| sibling.contains(language));
    library.url(tag, library.publisher.siblings.iter().find(is_for_it).map_or(library.path, String::as_str))
}

/// Cloudify's own site had each release at `/spec/NAME/VERSION/plugin.yaml`.
fn retired_plugin_address(location: &str) -> Option<String> {
    let url = Url::parse(location)
        .filter(|url| matches!(url.site().trim_start_matches("www."), "getcloudify.org" | "cloudify.co"))?;
    let (name, version) = url.path().strip_prefix("/spec/")?.strip_suffix("/plugin.yaml")?.split_once('/')?;
    Some(format!("plugin:cloudify-{name}?version={version}"))
}

#[cfg(test)]
mod tests {
    use tosca_syntax::source::{FileId, Source};

    use super::*;

    fn url(version: &str, location: &str) -> Option<String> {
        let importer =
            Document::read(FileId(99), "a.yaml", Source::new(format!("tosca_definitions_version: {version}")), None);
        url_for(location, &importer).map(|url| url.path().into())
    }

    #[test]
    fn a_plugin_is_taken_at_its_release_or_for_the_blueprints_version() {
        let aws = |end: &str| Some(format!("/cloudify-cosmo/cloudify-aws-plugin/{end}"));
        let plugin = "plugin:cloudify-aws-plugin";
        assert_eq!(url("cloudify_dsl_1_3", plugin), aws("master/plugin.yaml"));
        assert_eq!(url("cloudify_dsl_1_5", &format!("{plugin}?version= >=2.0")), aws("master/plugin_1_5.yaml"));
        assert_eq!(url("cloudify_dsl_1_5", &format!("{plugin}?version=2.5.1")), aws("2.5.1/plugin.yaml"));
        assert_eq!(
            url("cloudify_dsl_1_3", "http://www.getcloudify.org/spec/aws-plugin/1.4.4/plugin.yaml"),
            aws("1.4.4/plugin.yaml")
        );
        assert_eq!(url("cloudify_dsl_1_3", "plugin:acme-plugin"), None);
    }

    #[test]
    fn each_library_can_be_imported_and_found_by_that_import() {
        let all: Vec<Publisher> = data(include_str!("../../profiles/libraries.yaml")).unwrap();
        assert!(all.iter().all(|publisher| !publisher.files.is_empty()) && all.len() > 20);
        for library in public_libraries() {
            let found = ["cloudify_dsl_1_3", "alien_dsl_2_0_0", "tosca_simple_yaml_1_3"].iter().find_map(|version| {
                let text = Source::new(format!("tosca_definitions_version: {version}"));
                let importer = Document::read(FileId(99), "a.yaml", text, None);
                let import = library.import_for(&importer)?;
                url_for(&import, &importer).or(Url::parse(&import))
            });
            assert_eq!(found, library.address(), "{}", library.name);
        }
    }
}
