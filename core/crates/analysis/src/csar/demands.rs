//! Completes a package for an orchestrator that asks more of one than its entry.

use tosca_syntax::source::{Source, TextEdit, path};

use super::listing::Listings;
use super::{Archive, find_meta, manifest, meta};

const MANIFEST: &str = "ETSI-Entry-Manifest";

#[derive(Default)]
pub struct Demands {
    /// The keys that `TOSCA.meta` must start with, each with its value if only one will do.
    pub meta_keys: &'static [(&'static str, Option<&'static str>)],
    /// It needs a manifest with the digest of every file. A new one starts with this text.
    pub manifest_head: Option<String>,
}

impl Archive {
    pub(super) fn meet(&mut self, demands: &Demands) {
        for (key, wanted) in demands.meta_keys {
            let (_, usual) = meta::new("", false);
            let given = self.meta_value(key).filter(|given| wanted.is_none_or(|wanted| wanted == given));
            if let (None, Some(value)) = (given, wanted.map(String::from).or_else(|| meta::get(&usual, key))) {
                self.set_meta(key, &value);
            }
        }
        let Some(head) = &demands.manifest_head else { return };
        let old = Listings::around(&self.main, |name| self.text(name)).manifest;
        let stem = path::stem(&self.main);
        let (name, source) =
            old.map_or_else(|| (format!("{stem}.mf"), Source::new(head)), |old| (old.path, old.source));
        if self.meta_value("Entry-Manifest").is_none() && self.meta_value(MANIFEST).is_none() {
            self.set_meta(MANIFEST, &name);
        }
        if manifest::last_entry(source.text()).is_none() {
            let end = source.text().trim_end().len();
            let newline = source.lines().newline(0);
            self.rewrite(
                &name,
                &source,
                vec![TextEdit::insert(end, format!("{newline}{newline}Source: {}", self.main))],
            );
        }
        self.list_new_files();
        if let Some(source) = self.text(&name) {
            let is_file = |file: &str| self.names().any(|other| other == file);
            self.rewrite(&name, &source, manifest::with_digests(&source, is_file));
        }
    }

    fn meta_value(&self, key: &str) -> Option<String> {
        meta::get(find_meta(&self.files)?.1.text(), key)
    }

    fn set_meta(&mut self, key: &str, value: &str) {
        let new = || meta::new(&self.main, false);
        let (path, source) = find_meta(&self.files).unwrap_or_else(|| (new().0, Source::new(new().1)));
        self.files.insert(path.into(), source.with_text(meta::set(source.text(), key, value)).to_bytes());
    }
}
