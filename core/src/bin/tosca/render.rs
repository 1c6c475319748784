//! Reports as text for a terminal. Control characters in them are inert.

use std::collections::HashMap;
use std::io::{IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Message, Origin, Renderer, Snippet};
use tosca_core::Project;
use tosca_core::report::{Class, Diagnostic, Fixed, Place};
use tosca_ide::problem_groups;
use tosca_syntax::source::{Source, is_control_or_bidi};

/// `kept` are the control characters that lay the text out.
fn escaped(text: &str, kept: &str, escape: impl Fn(char) -> String) -> String {
    let mut out = String::with_capacity(text.len());
    for letter in text.chars() {
        match is_control_or_bidi(letter) && !kept.contains(letter) {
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

/// On standard error: each change with its place, its old text and its new, and then what was fixed.
pub fn fixed(fixed: &Fixed) {
    let mut out = String::new();
    for change in &fixed.changes {
        out += &format!("{}:{}\n", inert(&change.file), change.line);
        for (sign, text) in [('-', &change.old), ('+', &change.new)] {
            out.extend(inert_lines(text).lines().map(|line| format!("{sign} {line}\n")));
        }
    }
    let mut counts = HashMap::<_, usize>::new();
    fixed.titles.iter().for_each(|title| *counts.entry(title).or_default() += 1);
    for title in &fixed.titles {
        match counts.remove(title) {
            Some(1) => out += &format!("fixed: {}\n", inert(title)),
            Some(count) => out += &format!("fixed: {} ({count} times)\n", inert(title)),
            None => {}
        }
    }
    let _ = std::io::stderr().write_all(out.as_bytes());
}

/// Of a longer line, such as a whole file of JSON, only the part around a place is shown.
const LONGEST_LINE_BYTES: usize = 400;
const MARGIN_BYTES: usize = 50;

fn is_on_long_line(source: &Source, place: &Place) -> bool {
    source.lines().line(place.range.start).len() > LONGEST_LINE_BYTES
}

/// The lines that hold a place, with each control character replaced by as many bytes.
fn excerpt(source: &Source, place: &Place) -> (String, std::ops::Range<usize>) {
    let lines = source.lines();
    let whole = source.text();
    let mut start = lines.start(place.range.start);
    let mut end = lines.end(place.range.end).max(place.range.end.min(whole.len()));
    if is_on_long_line(source, place) {
        let marked = place.range.len().min(MARGIN_BYTES);
        start = start.max(whole.floor_char_boundary(place.range.start.saturating_sub(MARGIN_BYTES)));
        end = lines.end(place.range.start).min(whole.floor_char_boundary(place.range.start + marked + MARGIN_BYTES));
        end = end.max(place.range.start);
    }
    let text = &whole[start..end];
    let mut shown = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        shown.push(match letter {
            '\r' if !text[at + 1..].starts_with('\n') => '\n',
            '\u{80}'..='\u{9F}' => '¿',
            '\u{800}'.. if is_control_or_bidi(letter) => char::REPLACEMENT_CHARACTER,
            letter => letter,
        });
    }
    let range = place.range.start - start..(place.range.end - start).min(shown.len());
    (shown, range)
}

pub fn diagnostic(project: &Project, found: &Diagnostic) -> String {
    let with_excerpt = |group: Group<'static>, place: &Place, kind: AnnotationKind, label: Option<String>| {
        let source = project.source(&place.file).unwrap_or_else(|| Source::new(""));
        let (text, range) = excerpt(&source, place);
        let file = file_of(project, place);
        let snippet = Snippet::source(text).line_start(place.line).annotation(kind.span(range).label(label));
        match is_on_long_line(&source, place) {
            // The column cannot be told from a part of the line.
            true => {
                group.element(Origin::path(inert(&file)).line(place.line).char_column(place.column)).element(snippet)
            }
            false => group.element(snippet.path(inert(&file))),
        }
    };
    let mut main = Group::with_title(level(found).primary_title(inert(&found.message)).id(found.code));
    main = with_excerpt(main, &found.place, AnnotationKind::Primary, None);
    for related in &found.related {
        main = with_excerpt(main, &related.place, AnnotationKind::Context, Some(inert(&related.message)));
    }
    let spared = found.is_spared.then(|| Level::NOTE.message("the template does not use this part of the library"));
    main = main.elements(advice(found).chain(spared));
    rendered(main) + "\n\n"
}

fn level(found: &Diagnostic) -> Level<'static> {
    if found.class == Class::Error { Level::ERROR } else { Level::WARNING }
}

fn file_of(project: &Project, place: &Place) -> String {
    project.archive().map_or(place.file.clone(), |(archive, _)| format!("{archive}/{}", place.file))
}

fn advice(found: &Diagnostic) -> impl Iterator<Item = Message<'static>> {
    let fix = found.fixes.first().map(|fix| {
        let flag = if fix.safe { String::new() } else { format!(" --code {}", found.code) };
        Level::HELP.with_name("fix").message(format!("{} (`tosca fix{flag}`)", inert(&fix.title)))
    });
    found.help.iter().map(|help| Level::HELP.message(inert(help))).chain(fix)
}

fn rendered(group: Group<'_>) -> String {
    let is_styled =
        std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    (if is_styled { Renderer::styled() } else { Renderer::plain() }).render(&[group])
}

/// How many of a group's messages are shown.
const MOST_MESSAGES: usize = 3;

/// A library as one line, and diagnostics of one cause as a few.
pub fn group(project: &Project, group: &problem_groups::Group, all: &[&Diagnostic]) -> String {
    let members: Vec<_> = group.members.iter().map(|index| all[*index]).collect();
    let first = members[0];
    if group.library.is_some() {
        let line =
            format!("the library {}", problem_groups::library_summary(&file_of(project, &first.place), &members));
        return rendered(Group::with_title(Level::WARNING.primary_title(inert(&line)))) + "\n";
    } else if members.len() == 1 {
        return diagnostic(project, first);
    }
    let title = level(first).primary_title(format!("{} of one kind", members.len())).id(first.code);
    let mut text = rendered(Group::with_title(title)) + "\n";
    let mut rest = members.len();
    for (found, count) in problem_groups::distinct(&members).into_iter().take(MOST_MESSAGES) {
        let Place { line, column, .. } = found.place;
        let again = if count > 1 { format!(" ({count} times)") } else { String::new() };
        text += &format!(
            "  {}\n",
            inert(&format!("{}:{line}:{column}: {}{again}", file_of(project, &found.place), found.message))
        );
        rest -= count;
    }
    text.extend((rest > 0).then(|| format!("  and {rest} more\n")));
    let shared = first.help.as_ref().filter(|_| members.iter().all(|found| found.help == first.help));
    text.extend(shared.map(|help| format!("  help: {}\n", inert(help))));
    let is_fetchable = |found: &&Diagnostic| found.help.as_ref().is_some_and(|help| help.ends_with("`tosca fetch`"));
    if let fetchable @ 1.. = members.iter().copied().filter(is_fetchable).count() {
        text += &format!("  help: `tosca fetch` brings {fetchable} of them\n");
    }
    let fixes: Vec<_> = members.iter().filter_map(|found| found.fixes.first()).collect();
    if !fixes.is_empty() {
        let flag = if fixes.iter().all(|fix| fix.safe) { String::new() } else { format!(" --code {}", first.code) };
        text += &format!("  fix: `tosca fix{flag}` changes {} of them\n", fixes.len());
    }
    text + "\n"
}

/// Columns, padded to line up.
pub fn table(rows: impl IntoIterator<Item = [String; 3]>) -> String {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| inert(&cell))).collect();
    let [first, second] =
        [0, 1].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60));
    rows.iter().map(|[a, b, c]| format!("{a:first$}  {b:second$}  {c}").trim_end().to_owned() + "\n").collect()
}
