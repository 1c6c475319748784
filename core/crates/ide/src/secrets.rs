//! The passwords and keys that sharing a workspace would give away.

use tosca_analysis::Snapshot;
use tosca_analysis::dialect::catalog;
use tosca_syntax::source::{FileId, Source, path};
use tosca_syntax::yaml::{Node, parse};

use crate::packaging;

/// What was found, for people, and its offset.
type Found = (String, usize);

/// Where any of the files that a link would hold seems to hold a password or a key.
pub fn secrets(snapshot: &Snapshot) -> Vec<String> {
    let mut all = Vec::new();
    let shared = packaging::shared_contents(snapshot).unwrap_or_default();
    let shared = shared.paths();
    for (path, content) in snapshot.store().contents.iter().filter(|(path, _)| shared.contains(path.as_str())) {
        let Ok(source) = content.decoded() else { continue };
        let key = source.text().find("PRIVATE KEY-----").map(|at| (t!("A private key").into(), at));
        let root =
            (path::is_yaml(path) || *path == snapshot.config().main).then(|| parse(&source, FileId(0)).root).flatten();
        let found = key.into_iter().chain(root.as_ref().map_or_else(|| in_settings(&source), in_yaml));
        all.extend(found.map(|(what, at)| {
            t!("{what} in {path}, line {line}", what, path, line = source.lines().position(at).line)
        }));
    }
    all
}

fn in_yaml(root: &Node) -> Vec<Found> {
    let mut found = Vec::new();
    root.walk(&mut |map| {
        let own = map.entries().iter().filter(|entry| map.span().contains(entry.span()));
        for entry in own.filter(|entry| catalog().is_secret(entry.name())) {
            let value = entry.value.get("default").unwrap_or(&entry.value);
            if value.text().is_some_and(|text| !text.is_empty()) && value.boolean().is_none() {
                found.push((format!("`{}`", entry.name()), value.span().start as usize));
            }
        }
    });
    found
}

/// In a script or a file of settings.
fn in_settings(source: &Source) -> Vec<Found> {
    let secret = |line: std::ops::Range<usize>| {
        let (name, value) = source.text()[line.clone()].split_once('=')?;
        let name = name.split_whitespace().last()?;
        let value = value.trim().trim_matches([' ', '"']);
        let is_plain = !value.is_empty() && !value.starts_with('$');
        (is_plain && catalog().is_secret(name)).then(|| (format!("`{name}`"), line.start))
    };
    source.lines().all().filter_map(secret).collect()
}
