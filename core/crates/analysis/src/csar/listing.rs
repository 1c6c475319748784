//! The two files in which a package lists its own: `TOSCA.meta` and the ETSI manifest.

use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::Source;
use tosca_syntax::source::path::{folder, join, stem};

use super::manifest;
use super::meta::{self, ListedPath};

pub struct Listing {
    pub path: String,
    pub source: Source,
}

pub struct Listings {
    /// The package's top folder.
    pub top: String,
    pub meta: Option<Listing>,
    pub manifest: Option<Listing>,
}

impl Listings {
    /// Those of the package around an entry file. Its manifest is the one that `TOSCA.meta` names, or else is named
    /// like the entry.
    pub fn around(entry: &str, read: impl Fn(&str) -> Option<Source>) -> Self {
        let listing = |path: String| Some(Listing { source: read(&path)?, path });
        let mut folders =
            std::iter::successors(Some(folder(entry)), |inner| Some(folder(inner)).filter(|outer| outer != inner));
        let meta = folders.find_map(|top| meta::PATHS.iter().find_map(|path| listing(join(top, path))));
        let top = meta.as_ref().map_or(folder(entry), |meta| meta::top(&meta.path)).to_owned();
        let mut mentions = meta.iter().flat_map(|meta| meta::mentions(meta.source.text()));
        let named = mentions.find(|mention| mention.key.ends_with("Entry-Manifest")).map(|mention| mention.path);
        let manifest = listing(join(&top, &named.unwrap_or_else(|| format!("{}.mf", stem(entry)))));
        Self { top, meta, manifest }
    }

    pub fn both(&self) -> impl Iterator<Item = &Listing> {
        self.meta.iter().chain(&self.manifest)
    }

    /// The paths that a mention can mean. It starts from the package's top, or from the listing's own folder.
    pub fn meanings(&self, listing: &Listing, mention: &ListedPath) -> [String; 2] {
        [&self.top, meta::top(&listing.path)].map(|base| join(base, &mention.path))
    }

    /// The manifest, if it sets out to list the package's files, and the paths that need no further entry in it.
    pub fn inventory(&self) -> Option<(&Listing, HashSet<String>)> {
        let manifest = self.manifest.as_ref().filter(|own| manifest::last_entry(own.source.text()).is_some())?;
        let mut listed: HashSet<_> = self.both().map(|listing| listing.path.clone()).collect();
        for listing in self.both() {
            let counts = |mention: &ListedPath| listing.path == manifest.path || mention.key.ends_with("Certificate");
            let mentions = meta::mentions(listing.source.text()).into_iter().filter(counts);
            listed.extend(mentions.flat_map(|mention| self.meanings(listing, &mention)));
        }
        Some((manifest, listed))
    }
}
