//! What is said of a text that does not fit its encoding.

use tosca_syntax::source::{BadByte, FileId, Source, Span};

use super::{Cause, Code, Diagnostic, Fix, Refusal, Remedy};

const HOW_TO_NAME: &str = "name its encoding";

impl Diagnostic {
    /// For a file with bytes that are not text, or with a character that its encoding does not have.
    pub fn of_encoding(source: &Source, file: FileId) -> Option<Self> {
        match source.bad_byte() {
            Some(bad) => Some(unknown(source, file, bad)),
            None => outgrown(source, file),
        }
    }
}

fn unknown(source: &Source, file: FileId, bad: BadByte) -> Diagnostic {
    let BadByte { value, offset, .. } = bad;
    let name = bad.encoding.name();
    let message = match bad.follows_bom {
        true => format!("this file is marked as {name}, but the byte 0x{value:02X} here is not in that encoding"),
        false => format!("this file is not {name}: the byte 0x{value:02X} here is in another encoding"),
    };
    let span = Span::new(file, offset..offset + char::REPLACEMENT_CHARACTER.len_utf8());
    // With many bad bytes it is text in another encoding, which this would destroy.
    let is_stray = bad.follows_bom || source.text().matches(char::REPLACEMENT_CHARACTER).count() == 1;
    let fix = is_stray.then(|| Fix::guess("Replace what cannot be read, and save as UTF-8", Remedy::Utf8(file)));
    let help = (!bad.follows_bom).then(|| format!("to read and edit it, {HOW_TO_NAME}"));
    Diagnostic { help, ..Diagnostic::new(Code::UnknownEncoding, span, message) }.with_fix(fix)
}

fn outgrown(source: &Source, file: FileId) -> Option<Diagnostic> {
    let (at, letter) = source.first_unencodable()?;
    let message = format!("this file was saved as {}, which has no `{letter}`", source.encoding().name());
    let found = Diagnostic::new(Code::OutgrownEncoding, Span::new(file, at..at + letter.len_utf8()), message);
    let fix = Fix::guess("Save as UTF-8", Remedy::Utf8(file));
    Some(found.with_help("while that is in it, it is exported as UTF-8").with_fix(fix))
}

impl Refusal {
    /// For a file with bytes that are not text.
    pub fn of_encoding(path: &str, source: &Source) -> Option<Self> {
        let bad = source.bad_byte()?;
        let line = source.lines().position(source.text().find(char::REPLACEMENT_CHARACTER).unwrap_or(0)).line;
        let remedy = if bad.follows_bom { "apply the fix of `unknown-encoding` first" } else { HOW_TO_NAME };
        Some(
            Cause::UnknownEncoding.because(format!("line {line} of `{path}` is not {}; {remedy}", bad.encoding.name())),
        )
    }
}
