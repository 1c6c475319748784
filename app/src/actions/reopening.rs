//! "Reopen with encoding": the user picks by how the file's own words read.

use tosca_core::Project;
use tosca_ide::encodings;
use tosca_syntax::source::path::file_name;

use super::{edits, questions};
use crate::protocol::Origin;
use crate::state::{App, Choice};

/// Each label, and who uses it. Any other label can be typed.
const COMMON: [(&str, &str); 18] = [
    ("UTF-8", "Unicode"),
    ("windows-1252", noted!("Western European")),
    ("windows-1250", noted!("Central European")),
    ("windows-1251", noted!("Cyrillic")),
    ("GBK", noted!("Simplified Chinese")),
    ("Big5", noted!("Traditional Chinese")),
    ("Shift_JIS", noted!("Japanese")),
    ("EUC-JP", noted!("Japanese")),
    ("EUC-KR", noted!("Korean")),
    ("windows-1253", noted!("Greek")),
    ("windows-1254", noted!("Turkish")),
    ("windows-1255", noted!("Hebrew")),
    ("windows-1256", noted!("Arabic")),
    ("windows-1257", noted!("Baltic")),
    ("ISO-8859-2", noted!("Central European")),
    ("KOI8-R", noted!("Cyrillic")),
    ("UTF-16LE", "Unicode"),
    ("UTF-16BE", "Unicode"),
];

const PREVIEW_LETTERS: usize = 32;

/// The encodings in which the file is text, each with a sample of it.
pub fn choose_encoding(app: App, path: String) {
    let common = app.document.peek(|project| {
        let choice = |(label, users)| reopening(project, &path, label, &format!("{} ({label})", app.word(users)));
        COMMON.into_iter().filter_map(choice).collect::<Vec<_>>()
    });
    let common = common.unwrap_or_default();
    questions::choose(
        app,
        t!(app, "Reopen {file} with encoding", file = file_name(&path)),
        None,
        move |app, search| {
            let mut found: Vec<_> = common.iter().filter(|choice| choice.matches(search)).cloned().collect();
            if found.is_empty() {
                found.extend(
                    app.document.peek(|project| reopening(project, &path, search.trim(), search.trim())).flatten(),
                );
            }
            found
        },
    );
}

fn reopening(project: &Project, path: &str, label: &str, title: &str) -> Option<Choice> {
    let source = encodings::read_as(project.store(), path, label).ok()?;
    // Nearly any bytes are text in UTF-16, but then they have no line ends.
    source.text().find(['\r', '\n'])?;
    let line = source.text().split(['\r', '\n']).find(|line| !line.is_ascii()).unwrap_or_default().trim();
    let first = line.chars().take_while(char::is_ascii).count();
    let sample: String = line.chars().skip(first.saturating_sub(PREVIEW_LETTERS / 3)).take(PREVIEW_LETTERS).collect();
    let path = path.to_owned();
    let label = label.to_owned();
    Some(Choice::new(title, sample, move |app| {
        let named = edits::change(app, Origin::Form, |project| {
            project.set_encoding(&path, &label).map(|()| vec![path.clone()])
        });
        app.dialogs.report(t!(app, "The file was not reopened"), named);
    }))
}
