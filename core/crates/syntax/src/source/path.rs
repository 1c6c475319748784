//! Workspace paths: text with `/` between folders, on every system.
//!
//! `relative_path` does what it can. It knows no root and no final `/`, which paths from a disk or an archive have.

use relative_path::RelativePath;

/// Resolves `.` and `..`, and reads a backslash as a slash.
pub fn normalize(path: &str) -> String {
    let path = path.replace('\\', "/");
    let plain = RelativePath::new(&path).normalize();
    if !path.starts_with('/') {
        return plain.into_string();
    }
    // Nothing lies above the root.
    format!("/{}", plain.iter().skip_while(|part| *part == "..").collect::<Vec<_>>().join("/"))
}

/// `relative`, as seen from inside `folder`.
pub fn join(folder: &str, relative: &str) -> String {
    if folder.is_empty() || relative.starts_with('/') {
        normalize(relative)
    } else {
        normalize(&format!("{folder}/{relative}"))
    }
}

pub fn folder(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash.max(1))]
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The file's name, without its last extension.
pub fn stem(path: &str) -> &str {
    RelativePath::new(file_name(path)).file_stem().unwrap_or_default()
}

pub fn extension(path: &str) -> Option<&str> {
    RelativePath::new(path).extension()
}

/// The way from inside `folder` to `path`. Both start from the same place.
/// The library's gives an empty way out of a folder such as `../lib`, which [`stays_inside`] would take for one that stays.
pub fn relative(folder: &str, path: &str) -> String {
    let (from, to): (Vec<_>, Vec<_>) = (folder.split_terminator('/').collect(), path.split('/').collect());
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    "../".repeat(from.len() - shared) + &to[shared..].join("/")
}

/// Whether `path` is in `folder`, or further down. The two must be written alike.
pub fn lies_below(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder.trim_end_matches('/')).is_some_and(|rest| rest.starts_with('/'))
}

/// The same, or it is that folder itself.
pub fn lies_in(path: &str, folder: &str) -> bool {
    path == folder.trim_end_matches('/') || lies_below(path, folder)
}

/// The lowest folder above `one` that holds all of the paths, with a final `/`, or nothing.
pub fn common_folder<'a, 'b>(one: &'a str, all: impl Iterator<Item = &'b String> + Clone) -> &'a str {
    let folders = one.match_indices('/').map(|(slash, _)| &one[..=slash]);
    folders.take_while(|folder| all.clone().all(|path| path.starts_with(folder))).last().unwrap_or_default()
}

/// Whether a normalized path is below the folder that it starts from, on every system.
pub fn stays_inside(path: &str) -> bool {
    let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    !(path.starts_with('/') || path.split('/').next() == Some("..") || has_drive)
}

pub fn is_yaml(path: &str) -> bool {
    let extension = extension(path).unwrap_or_default();
    ["yaml", "yml", "tosca"].iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// Whether an artifact's `file` is a path. The same key holds names of images, plugin tasks and whole scripts.
pub fn looks_like_file(text: &str) -> bool {
    let is_extension = |end: &str| (1..=5).contains(&end.len()) && end.starts_with(char::is_alphabetic);
    file_name(text).rsplit_once('.').is_some_and(|(_, end)| is_extension(end)) && !text.contains([':', ' ', '\n', '$'])
}

pub fn is_url(path: &str) -> bool {
    path.contains("://")
}

/// A URL up to its query or fragment.
pub fn without_query(location: &str) -> &str {
    location.split(['?', '#']).next().unwrap_or(location)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_joined_and_normalized() {
        assert_eq!(join(folder("a/b/main.yaml"), "..\\types/./x.yaml"), "a/types/x.yaml");
        assert_eq!(join(folder("main.yaml"), "../x.yaml"), "../x.yaml");
        assert_eq!(join(folder("/main.yaml"), "../x.yaml"), "/x.yaml");
        assert_eq!(join("a", "/etc/x.yaml"), "/etc/x.yaml");
        assert_eq!(relative("a/b", "a/c/x.yaml"), "../c/x.yaml");
    }

    #[test]
    fn a_stem_lacks_only_the_last_extension() {
        assert_eq!(["a.b/c.tar.gz", "a.b/c", "/a\\.env", ""].map(stem), ["c.tar", "c", ".env", ""]);
    }

    #[test]
    fn a_folder_holds_what_is_below_it_and_not_what_only_starts_like_it() {
        assert!(lies_below("a/b/c.yaml", "a") && lies_below("a/b", "a/") && lies_below("/a", "/"));
        assert!(!lies_below("ab/c.yaml", "a") && !lies_below("a", "a"));
        assert!(lies_in("a", "a/") && !lies_in("ab", "a"));
    }
}
