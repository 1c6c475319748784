//! Diagnostics as the workflow commands that GitHub Actions shows beside the code.

use tosca_core::Project;
use tosca_core::report::{Class, Diagnostic, Place};

use crate::render;

fn data(text: &str) -> String {
    render::inert(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// One line. What is wrong inside an archive is put on the archive.
pub fn annotation(project: &Project, found: &Diagnostic) -> String {
    let Place { file, line, column, end_line, end_column, .. } = &found.place;
    let level = match found.class {
        Class::Error => "error",
        Class::Habit => "warning",
        Class::Advice => "notice",
    };
    let place = match project.archive().filter(|_| project.store().archive.holds(file)) {
        Some((archive, _)) => format!("file={}", property(archive)),
        None if line == end_line => format!("file={},line={line},col={column},endColumn={end_column}", property(file)),
        None => format!("file={},line={line},endLine={end_line}", property(file)),
    };
    let help = found.help.as_ref().map(|help| format!("\n{help}")).unwrap_or_default();
    // The log shows only the message.
    let message = format!("{file}:{line}:{column}: {}{help}", found.message);
    format!("::{level} {place},title={}::{}\n", property(found.code), data(&message))
}
