//! `TOSCA.meta`: blocks of `key: value` lines, a form that an ETSI manifest shares.
//!
//! A change to it leaves every other byte as it was.

use std::ops::Range;

use tosca_syntax::source::{TextEdit, apply_edits, lines_with_ends, path};

const FOLDER: &str = "TOSCA-Metadata";
/// Where TOSCA 1.x has it, and where 2.0 does.
pub const PATHS: [&str; 2] = ["TOSCA-Metadata/TOSCA.meta", "TOSCA.meta"];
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
    let mut fields = Vec::<(_, Range<_>)>::new();
    let mut at = 0;
    let mut is_open = false;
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

pub fn place_of(text: &str, key: &str) -> Option<Range<usize>> {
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

/// The text after a file has moved or, with no `to`, has gone. Both paths start from the [`top`].
pub fn relinked(text: &str, from: &str, to: Option<&str>) -> String {
    let is_meant = |written: &str| path::normalize(written.trim_start_matches('/')) == from;
    let fields = fields(text);
    let mut edits = Vec::new();
    for (index, (key, place)) in fields.iter().enumerate() {
        let paths = paths_in(key, &text[place.clone()]);
        if !holds_paths(key) || !paths.iter().any(|path| is_meant(path)) {
            continue;
        }
        let quoted =
            |path: &str| if *key == OTHERS && path.contains(' ') { format!("\"{path}\"") } else { path.into() };
        let kept: Vec<_> =
            paths.iter().filter_map(|path| if is_meant(path) { to } else { Some(path) }).map(quoted).collect();
        let is_done = edits.last().is_some_and(|last: &TextEdit| last.range.end > place.start);
        match kept.is_empty() {
            _ if is_done => {}
            true => edits.push(TextEdit::delete(lines_about(text, &fields[index..]))),
            false => edits.push(replacing(text, place.clone(), &kept.join(" "))),
        }
    }
    apply_edits(text, edits)
}

/// A file or folder of the package that a listing names.
pub struct ListedPath<'a> {
    pub key: &'a str,
    /// From the [`top`].
    pub path: String,
    pub place: Range<usize>,
}

/// All but the entry, and what lies at a URL.
pub fn mentions(text: &str) -> Vec<ListedPath<'_>> {
    let mut all = Vec::new();
    for (key, place) in fields(text).into_iter().filter(|(key, _)| holds_paths(key) && *key != ENTRY) {
        for written in paths_in(key, &text[place.clone()]).iter().filter(|written| !path::is_url(written)) {
            all.push(ListedPath { key, path: path::normalize(written.trim_start_matches('/')), place: place.clone() });
        }
    }
    all.retain(|mention| !mention.path.is_empty());
    all
}

fn paths_in(key: &str, value: &str) -> Vec<String> {
    if key == OTHERS { listed_paths(value) } else { vec![unfolded(value)] }
}

fn holds_paths(key: &str) -> bool {
    (key.contains("Entry-") && !key.ends_with("-Type"))
        || [OTHERS, "Name", "Source", "Signature", "Certificate"].contains(&key)
}

/// The lines of the first of these fields, and if it starts a file's block, the rest of that block.
pub(super) fn lines_about(text: &str, fields: &[(&str, Range<usize>)]) -> Range<usize> {
    let starts_block = |key: &str| matches!(key, "Name" | "Source");
    let line_start = |at: usize| text[..at].rfind(['\r', '\n']).map_or(0, |end| end + 1);
    let line_end = |at: usize| at + lines_with_ends(&text[at..]).next().map_or(0, str::len);
    let Some(((key, first), rest)) = fields.split_first() else { return 0..0 };
    let start = line_start(first.start);
    let mut end = line_end(first.end);
    if starts_block(key) {
        // A key without a value is a heading, as in `non_mano_artifact_sets`.
        for (key, value) in rest {
            if line_start(value.start) != end || starts_block(key) || value.is_empty() {
                break;
            }
            end = line_end(value.end);
        }
        let is_first_of_paragraph = lines_with_ends(&text[..start]).last().is_none_or(|line| line.trim().is_empty());
        if is_first_of_paragraph && text[end..line_end(end)].trim().is_empty() {
            end = line_end(end);
        }
    }
    start..end
}

/// A path that has a space in it stands in quotes. A line may be folded between two paths, or inside one.
fn listed_paths(value: &str) -> Vec<String> {
    let mut joined = String::new();
    for line in lines_with_ends(value) {
        joined += line.trim();
        if path::is_yaml(joined.trim_end_matches('"')) && joined.matches('"').count().is_multiple_of(2) {
            joined.push(' ');
        }
    }
    let parts = joined.split('"').enumerate();
    let paths =
        parts.flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
    paths.map(String::from).collect()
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
            |text| relinked(text, "d/a.yaml", Some("new b.yaml")),
            "Entry-Definitions: new b.yaml\nOther-Definitions: \"x y.yaml\" \"new b.yaml\"\n\nName: new b.yaml\nName: old/d/a.yaml\n",
        );
    }

    #[test]
    fn a_list_may_be_folded_inside_a_path_or_between_two() {
        let before = "Other-Definitions: a.yaml d/ot\n her.yaml\n c.yaml\n";
        let after = "Other-Definitions: a.yaml z.yaml c.yaml\n";
        assert_becomes(before, |text| relinked(text, "d/other.yaml", Some("z.yaml")), after);
    }

    #[test]
    fn a_file_that_has_gone_is_no_longer_listed() {
        let gone = |text: &str| relinked(text, "a.yaml", None);
        assert_becomes(
            "Other-Definitions: a.yaml b.yaml\nETSI-Entry-Change-Log: a.yaml\nB: a.yaml\n",
            gone,
            "Other-Definitions: b.yaml\nB: a.yaml\n",
        );
        assert_becomes("A: 1\nOther-Definitions: a.yaml\n\nName: b\n", gone, "A: 1\n\nName: b\n");
        assert_becomes("A: 1\n\nName: a.yaml\nHash: 1\nOf: a.yaml\n\nName: b\n", gone, "A: 1\n\nName: b\n");
        assert_becomes("Source: a.yaml\nHash: 1\nSource: b\nHash: 2", gone, "Source: b\nHash: 2");
        assert_becomes("s:\n Source: a.yaml\nt:\n Source: b\n", gone, "s:\nt:\n Source: b\n");
    }

    #[test]
    fn paths_start_above_the_metadata_folder() {
        let paths =
            ["TOSCA.meta", "TOSCA-Metadata/TOSCA.meta", "a/TOSCA-Metadata/TOSCA.meta", "My-TOSCA-Metadata/a.mf"];
        assert_eq!(paths.map(top), ["", "", "a", "My-TOSCA-Metadata"]);
    }
}
