//! Brings an archive's manifest and `TOSCA.meta` up to date with its files.

use std::collections::BTreeSet;
use std::io;

use tosca_syntax::sorted;
use tosca_syntax::source::{Source, TextEdit};

use super::listing::{Listing, Listings};
use super::{Archive, manifest, meta};

impl Archive {
    pub(super) fn names(&self) -> impl Iterator<Item = &String> + Clone {
        self.files.keys().chain(self.packed.keys())
    }

    pub(super) fn text(&self, name: &str) -> Option<Source> {
        Source::decode(self.files.get(name)?).ok()
    }

    /// `None` if there is no such file, or the algorithm is not known.
    fn hash(&self, name: &str, algorithm: &str) -> io::Result<Option<String>> {
        match (self.files.get(name), self.packed.get(name)) {
            (Some(bytes), _) => manifest::hash(algorithm, &bytes[..]),
            (_, Some(packed)) => packed.with_reader(|reader| manifest::hash(algorithm, reader)),
            _ => Ok(None),
        }
    }

    pub(super) fn rewrite(&mut self, name: &str, source: &Source, edits: Vec<TextEdit>) {
        if !edits.is_empty() {
            self.files.insert(name.into(), manifest::renewed(source, edits).to_bytes());
        }
    }

    /// The manifest, if it lists files, and the files that it does not list.
    pub(super) fn unlisted(&self) -> Option<(Listing, BTreeSet<String>)> {
        let listings = Listings::around(&self.main, |name| self.text(name));
        let (_, listed) = listings.inventory()?;
        Some((listings.manifest?, sorted::tree(self.names().filter(|name| !listed.contains(*name)).cloned())))
    }

    /// Gives each file that is new an entry in the manifest. Its hash is left to [`Self::renew_digests`].
    pub(super) fn list_new_files(&mut self) {
        let Some((own, unlisted)) = self.unlisted() else { return };
        // A line break in a name would start another field.
        let names: Vec<_> =
            unlisted.difference(&self.metadata.unlisted).filter(|name| !name.contains(char::is_control)).collect();
        let edit = manifest::with_entries(&own.source, &names);
        self.rewrite(&own.path, &own.source, edit.into_iter().collect());
    }

    pub(super) fn renew_digests(&mut self) -> io::Result<()> {
        let names = self.files.keys().filter(|name| manifest::may_list_digests(name));
        let mut listings: Vec<_> = names.filter_map(|name| Some((name.clone(), self.text(name)?))).collect();
        // One that has the digest of another comes after it.
        sorted::sort_by_cached_key(&mut listings, |(name, source)| {
            let is_of_other = |file: &str| manifest::may_list_digests(file) && !name.ends_with(file);
            (manifest::digests(source.text()).iter().any(|digest| is_of_other(&digest.file)), meta::is_meta(name))
        });
        for (name, source) in listings {
            let mut edits = Vec::new();
            for digest in manifest::digests(source.text()) {
                let exists = |path: &str| self.files.contains_key(path) || self.packed.contains_key(path);
                let Some(file) = digest.file_among(&name, exists) else { continue };
                let hash = self.hash(&file, &digest.algorithm)?.filter(|hash| !digest.is(&source, hash));
                edits.extend(hash.map(|hash| TextEdit::replace(digest.hash, hash)));
            }
            self.rewrite(&name, &source, edits);
        }
        Ok(())
    }
}
