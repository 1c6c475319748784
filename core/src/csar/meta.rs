//! `TOSCA.meta`: blocks of `key: value` lines, a form that an ETSI manifest shares.
//!
//! A change to it leaves every other byte as it was.

use std::ops::Range;

use crate::source::{TextEdit, apply_edits, lines_with_ends, path};

const FOLDER: &str = "TOSCA-Metadata";
/// Where TOSCA 1.x has it, and where 2.0 does.
pub(super) const PATHS: [&str; 2] = ["TOSCA-Metadata/TOSCA.meta", "TOSCA.meta"];
pub const ENTRY: &str = "Entry-Definitions";
pub const VERSION: &str = "CSAR-Version";
/// Its value is a list of paths, with spaces between them.
const OTHERS: &str = "Other-Definitions";

pub fn is_meta(path: &str) -> bool {
    path::file_name(path) == PATHS[1]
}

/// The folder that the paths in the `TOSCA.meta` or manifest at this path start from.
pub fn top(path: &str) -> &str {
    let folder = path::folder(path);
    if path::file_name(folder) == FOLDER { path::folder(folder) } else { folder }
}

/// The path and text of a new one. `is_flat` puts it at the top, as TOSCA 2.0 does.
pub(super) fn new(entry: &str, is_flat: bool) -> (&'static str, String) {
    let (path, head) = match is_flat {
        true => (PATHS[1], "CSAR-Version: 2.0"),
        false => (PATHS[0], "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1"),
    };
    (path, format!("{head}\nCreated-By: TOSCA Designer\n{ENTRY}: {entry}\n"))
}

/// Each key, with the place of its value. A line that starts with a space and has no key goes on from the one before.
pub(super) fn fields(text: &str) -> Vec<(&str, Range<usize>)> {
    let (mut fields, mut at, mut is_open) = (Vec::<(_, Range<_>)>::new(), 0, false);
    for whole in lines_with_ends(text) {
        let line = whole.trim_end();
        let end = at + line.len();
        match (line.split_once(':'), fields.last_mut()) {
            (Some((key, value)), _) => {
                fields.push((key.trim(), end - value.trim_start().len()..end));
                is_open = true;
            }
            (None, Some((_, value))) if is_open && line.starts_with(' ') => value.end = end,
            _ => is_open = false,
        }
        at += whole.len();
    }
    fields
}

/// A value on one line, and without its quotes.
pub(super) fn unfolded(value: &str) -> String {
    lines_with_ends(value).map(str::trim).collect::<String>().trim_matches('"').into()
}

fn place_of(text: &str, key: &str) -> Option<Range<usize>> {
    fields(text).into_iter().find(|(other, _)| *other == key).map(|(_, value)| value)
}

pub fn get(text: &str, key: &str) -> Option<String> {
    place_of(text, key).map(|value| unfolded(&text[value]))
}

fn replacing(text: &str, place: Range<usize>, value: &str) -> TextEdit {
    let space = if text[..place.start].ends_with(':') { " " } else { "" };
    TextEdit::replace(place, format!("{space}{value}"))
}

/// The text with another value for a key. A key that is new goes at the end of the first block.
pub fn set(text: &str, key: &str, value: &str) -> String {
    let append = || {
        let newline = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        let is_blank = |line: &&str| line.trim().is_empty();
        let above: usize = lines_with_ends(text).take_while(is_blank).map(str::len).sum();
        let block: usize = lines_with_ends(&text[above..]).take_while(|line| !is_blank(line)).map(str::len).sum();
        let is_ended = block == 0 || text[..above + block].ends_with(['\r', '\n']);
        TextEdit::insert(above + block, format!("{}{key}: {value}{newline}", if is_ended { "" } else { newline }))
    };
    apply_edits(text, vec![place_of(text, key).map_or_else(append, |place| replacing(text, place, value))])
}

/// The text after a file has moved. Both paths start from the [`top`].
pub fn relinked(text: &str, from: &str, to: &str) -> String {
    let is_meant = |written: &str| path::normalize(written.trim_start_matches('/')) == from;
    let edit = |(key, place): (&str, Range<usize>)| {
        if key != OTHERS {
            return is_meant(&unfolded(&text[place.clone()])).then(|| replacing(text, place, to));
        }
        let paths = listed_paths(&text[place.clone()]);
        let written = |path: &&str| {
            let path = if is_meant(path) { to } else { path };
            if path.contains(' ') { format!("\"{path}\"") } else { path.into() }
        };
        let list = || paths.iter().map(written).collect::<Vec<_>>().join(" ");
        paths.iter().any(|path| is_meant(path)).then(|| replacing(text, place, &list()))
    };
    apply_edits(text, fields(text).into_iter().filter_map(edit).collect())
}

/// A path that has a space in it stands in quotes.
fn listed_paths(value: &str) -> Vec<&str> {
    let parts = value.split('"').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With each kind of line end.
    #[track_caller]
    fn assert_becomes(before: &str, change: impl Fn(&str) -> String, after: &str) {
        for newline in ["\n", "\r\n", "\r"] {
            assert_eq!(change(&before.replace('\n', newline)), after.replace('\n', newline));
        }
    }

    #[test]
    fn a_value_may_be_folded_or_quoted() {
        let entry = |text: &str| get(text, ENTRY).unwrap();
        assert_becomes("A: 1\nEntry-Definitions: Definitions/\n main.yaml \nB: 2\n", entry, "Definitions/main.yaml");
        assert_becomes("Entry-Definitions:\"a b.yaml\"\n\n stray\n", entry, "a b.yaml");
        assert_eq!(get("Entry-Definitions-Old: a.yaml", ENTRY), None);
    }

    #[test]
    fn a_new_value_takes_the_place_of_all_the_old_one() {
        let choose = |text: &str| set(text, ENTRY, "b.yaml");
        assert_becomes("Entry-Definitions: long/\n a.yaml\nB: 2\n", choose, "Entry-Definitions: b.yaml\nB: 2\n");
        assert_becomes("Entry-Definitions:\nB: 2", choose, "Entry-Definitions: b.yaml\nB: 2");
    }

    #[test]
    fn a_new_key_ends_the_first_block() {
        let choose = |text: &str| set(text, ENTRY, "b.yaml");
        assert_becomes("\nA: 1\n\nName: x\n", choose, "\nA: 1\nEntry-Definitions: b.yaml\n\nName: x\n");
        assert_becomes("A: 1\nB: 2", choose, "A: 1\nB: 2\nEntry-Definitions: b.yaml\n");
        assert_eq!(choose(""), "Entry-Definitions: b.yaml\n");
    }

    #[test]
    fn every_spelling_of_a_path_follows_its_file() {
        assert_becomes(
            "Entry-Definitions: d/\n a.yaml\nOther-Definitions: \"x y.yaml\" ./d/a.yaml\n\nName: /d/a.yaml\nName: old/d/a.yaml\n",
            |text| relinked(text, "d/a.yaml", "new b.yaml"),
            "Entry-Definitions: new b.yaml\nOther-Definitions: \"x y.yaml\" \"new b.yaml\"\n\nName: new b.yaml\nName: old/d/a.yaml\n",
        );
    }

    #[test]
    fn paths_start_above_the_metadata_folder() {
        let paths =
            ["TOSCA.meta", "TOSCA-Metadata/TOSCA.meta", "a/TOSCA-Metadata/TOSCA.meta", "My-TOSCA-Metadata/a.mf"];
        assert_eq!(paths.map(top), ["", "", "a", "My-TOSCA-Metadata"]);
    }
}
