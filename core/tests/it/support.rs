//! Fixtures are written as text. `--- path` starts another file, and a comment of carets under a
//! line marks the span of a diagnostic and gives its code.

use serde_json::Value;
use tosca_core::report::{Class, Diagnostic};
use tosca_core::{Op, Project, Refusal};

pub fn dedent(text: &str) -> String {
    let text = text.strip_prefix('\n').unwrap_or(text).trim_end_matches(' ');
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let indent = lines().map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
    text.lines().map(|line| format!("{}\n", line.get(indent..).unwrap_or_default())).collect()
}

fn under(head: &str, text: &str) -> String {
    dedent(text)
        .lines()
        .fold(head.into(), |all, line| format!("{all}{}{line}\n", if line.is_empty() { "" } else { "    " }))
}

/// A TOSCA 1.3 file with these node templates.
pub fn nodes(text: &str) -> String {
    under("tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n  node_templates:\n", text)
}

/// A file of this version with these sections.
pub fn file(version: &str, text: &str) -> String {
    let prefix = if version.starts_with("1_") { "tosca_simple_yaml_" } else { "" };
    format!("tosca_definitions_version: {prefix}{}\n{}", version.replace("2_0", "tosca_2_0"), dedent(text))
}

pub fn files(fixture: &str) -> Vec<(String, String)> {
    let mut files = vec![("main.yaml".to_owned(), String::new())];
    for line in fixture.split_inclusive('\n') {
        match line.strip_prefix("--- ") {
            Some(path) => files.push((path.trim().into(), String::new())),
            None => files.last_mut().unwrap().1.push_str(line),
        }
    }
    files
}

pub fn open(fixture: &str) -> Project {
    Project::open(files(fixture).into_iter().map(|(path, text)| (path, text.into())), "main.yaml")
}

pub fn apply(project: &mut Project, ops: &Value) -> Result<Vec<String>, Refusal> {
    project.apply(&Op::list_from_json(&ops.to_string())?)
}

/// Also checks undo and redo, and repeats it all with CRLF.
#[track_caller]
pub fn assert_edit(before: &str, ops: Value, after: &str) {
    for newline in ["\n", "\r\n"] {
        let [before, after] = [before, after].map(|text| text.replace('\n', newline));
        let mut project = open(&before);
        let original = project.text();
        apply(&mut project, &ops).unwrap();
        assert_eq!(project.text(), files(&after)[0].1);
        project.undo().unwrap();
        assert_eq!(project.text(), original);
        project.redo().unwrap();
        assert_eq!(project.text(), files(&after)[0].1);
    }
}

/// The edit replaces `old`, which occurs once, with `new`, and changes nothing else.
#[track_caller]
pub fn assert_replaces(before: &str, ops: Value, old: &str, new: &str) {
    assert_eq!(before.matches(old).count(), 1, "`{old}` must occur once");
    assert_edit(before, ops, &before.replace(old, new));
}

#[track_caller]
pub fn assert_refused(fixture: &str, ops: Value, code: &str, words: &str) {
    let mut project = open(fixture);
    let (before, refusal) = (project.text(), apply(&mut project, &ops).unwrap_err());
    assert!(refusal.code == code && refusal.reason.contains(words), "{refusal:?}");
    assert_eq!(project.text(), before);
    assert_eq!(project.undo(), None);
}

/// Its diagnostics, other than advice, are exactly those that its carets mark.
#[track_caller]
pub fn assert_marked(fixture: &str) -> Project {
    let mut expected = Vec::new();
    for (path, text) in files(fixture) {
        let mut above = 0;
        for (index, line) in text.lines().enumerate() {
            match line.split_once('^').filter(|(before, _)| before.trim() == "#") {
                Some((before, rest)) => {
                    let (column, code) = (before.len() + 1, rest.trim_start_matches('^'));
                    expected.push(format!("{path}:{above}:{column}-{}{code}", column + 1 + rest.len() - code.len()));
                }
                None => above = index + 1,
            }
        }
    }
    let project = open(fixture);
    let found: Vec<_> = project.diagnostics().into_iter().filter(|found| found.class != Class::Advice).collect();
    let mark = |Diagnostic { place, code, .. }: &Diagnostic| {
        format!("{}:{}:{}-{} {code}", place.file, place.line, place.column, place.end_column)
    };
    assert_eq!(
        found.iter().map(mark).collect::<Vec<_>>(),
        expected,
        "{:#?}",
        found.iter().map(|found| &found.message).collect::<Vec<_>>()
    );
    project
}
