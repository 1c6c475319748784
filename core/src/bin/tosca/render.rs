//! Reports as text for a terminal. Control characters in them are inert.

use std::io::{IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use tosca_core::Project;
use tosca_core::internal::{Source, is_active};
use tosca_core::report::{Class, Diagnostic, Place};

/// `kept` are the control characters that lay the text out.
fn escaped(text: &str, kept: &str, escape: impl Fn(char) -> String) -> String {
    let mut out = String::with_capacity(text.len());
    for letter in text.chars() {
        match is_active(letter) && !kept.contains(letter) {
            true => out += &escape(letter),
            false => out.push(letter),
        }
    }
    out
}

pub fn inert(text: &str) -> String {
    escaped(text, "", |letter| letter.escape_default().to_string())
}

pub fn inert_lines(text: &str) -> String {
    escaped(&text.replace("\r\n", "\n").replace('\r', "\n"), "\n\t", |letter| letter.escape_default().to_string())
}

/// The same JSON. serde_json escapes only the characters that JSON forbids.
pub fn inert_json(json: &str) -> String {
    escaped(json, "\n", |letter| format!("\\u{:04x}", u32::from(letter)))
}

/// One line on standard error.
pub fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", inert(text));
}

/// The lines that hold a place, with each control character replaced by as many bytes.
fn excerpt(source: &Source, place: &Place) -> (String, std::ops::Range<usize>) {
    let lines = source.lines();
    let start = lines.start(place.range.start);
    let text = &source.text()[start..lines.end(place.range.end).max(place.range.end.min(source.text().len()))];
    let mut shown = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        shown.push(match letter {
            '\r' if !text[at + 1..].starts_with('\n') => '\n',
            '\u{80}'..='\u{9F}' => '¿',
            '\u{800}'.. if is_active(letter) => char::REPLACEMENT_CHARACTER,
            letter => letter,
        });
    }
    let range = place.range.start - start..(place.range.end - start).min(shown.len());
    (shown, range)
}

pub fn diagnostic(project: &Project, found: &Diagnostic) -> String {
    let snippet = |place: &Place, kind: AnnotationKind, label: Option<String>| {
        let (text, range) = excerpt(&project.source(&place.file).unwrap_or_else(|| Source::new("")), place);
        let file = project.archive().map_or(place.file.clone(), |(archive, _)| format!("{archive}/{}", place.file));
        Snippet::source(text).line_start(place.line).path(inert(&file)).annotation(kind.span(range).label(label))
    };
    let level = if found.class == Class::Error { Level::ERROR } else { Level::WARNING };
    let mut main = Group::with_title(level.primary_title(inert(&found.message)).id(found.code)).element(snippet(
        &found.place,
        AnnotationKind::Primary,
        None,
    ));
    main = main.elements(
        found
            .related
            .iter()
            .map(|related| snippet(&related.place, AnnotationKind::Context, Some(inert(&related.message)))),
    );
    main = main.elements(found.help.iter().map(|help| Level::HELP.message(inert(help))));
    main = main.elements(found.fixes.iter().take(1).map(|fix| {
        let flag = if fix.safe { String::new() } else { format!(" --code {}", found.code) };
        Level::HELP.with_name("fix").message(format!("{} (`tosca fix{flag}`)", inert(&fix.title)))
    }));
    let is_styled =
        std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    (if is_styled { Renderer::styled() } else { Renderer::plain() }).render(&[main]) + "\n\n"
}

/// Columns, padded to line up.
pub fn table(rows: impl IntoIterator<Item = [String; 3]>) -> String {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| inert(&cell))).collect();
    let [first, second] =
        [0, 1].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60));
    rows.iter().map(|[a, b, c]| format!("{a:first$}  {b:second$}  {c}").trim_end().to_owned() + "\n").collect()
}
