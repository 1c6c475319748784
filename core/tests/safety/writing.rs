//! `--write` replaces whole files or none, and keeps their permissions and links.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use crate::support::*;

const RENAME: &str = r#"{"op": "rename", "item": {"node_type": "T"}, "to": "U"}"#;

/// A template, and a much larger file of types that it imports.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let types = format!("{HEAD}node_types:\n  T: {{ derived_from: Root }}\n{}", "# padding\n".repeat(10_000));
    fs::write(folder.path().join("a.yaml"), format!("{HEAD}imports: [b.yaml]\n{NODES}    a: {{ type: T }}\n")).unwrap();
    fs::write(folder.path().join("b.yaml"), types).unwrap();
    folder
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn a_write_that_fails_midway_changes_no_file_and_leaves_none_behind() {
    let folder = folder();
    let before = yaml_files(folder.path());
    // As on a full disk, the small file can be written and the large one cannot.
    let output = Command::new("sh")
        .args(["-c", "trap '' XFSZ && ulimit -f 16 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_tosca")])
        .args(["edit", "a.yaml", "--write", "--op", RENAME])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("b.yaml"),
        "{output:?}"
    );
    assert!(yaml_files(folder.path()) == before && fs::read_dir(&folder).unwrap().count() == 2);
}

#[test]
fn a_reader_sees_the_whole_old_file_and_permissions_and_links_stay() {
    let folder = folder();
    let [main, link, real] = ["a.yaml", "b.yaml", "real.yaml"].map(|name| folder.path().join(name));
    fs::rename(&link, &real).unwrap();
    symlink("real.yaml", &link).unwrap();
    fs::set_permissions(&main, fs::Permissions::from_mode(0o600)).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o775)).unwrap();
    let (old, reader) = (fs::read_to_string(&main).unwrap(), fs::File::open(&main).unwrap());

    assert!(tosca(&folder, &["edit", "a.yaml", "--write", "--op", RENAME]).status.success());
    assert_eq!(std::io::read_to_string(reader).unwrap(), old);
    assert_eq!(fs::read_to_string(&main).unwrap(), old.replace("type: T", "type: U"));
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap().contains("  U: "));
    assert_eq!([mode(&main), mode(&real)], [0o600, 0o775]);

    let moving = r#"{"op": "rename_file", "path": "a.yaml", "to": "c.yaml"}"#;
    assert!(tosca(&folder, &["edit", "a.yaml", "--write", "--op", moving]).status.success());
    assert_eq!(mode(&folder.path().join("c.yaml")), 0o600);
}
