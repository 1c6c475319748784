//! What an unquoted scalar means, and when a string needs quotes.

/// The types of YAML 1.2's core schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolved {
    Null,
    Boolean,
    Integer,
    Float,
    String,
}

pub(super) fn is_null(text: &str) -> bool {
    matches!(text, "" | "~" | "null" | "Null" | "NULL")
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Some(true),
        "false" | "False" | "FALSE" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => Some(false),
        _ => None,
    }
}

pub fn parse_integer(text: &str) -> Option<i128> {
    let unsigned = |digits: &str, radix| u64::from_str_radix(digits, radix).ok().map(i128::from);
    match text.split_at_checked(2) {
        Some(("0x", digits)) if !digits.starts_with('+') => unsigned(digits, 16),
        Some(("0o", digits)) if !digits.starts_with('+') => unsigned(digits, 8),
        _ => text.parse().ok(),
    }
}

/// An integer as YAML 1.1 spells it: also `0644`, `0b101`, `1_000` and `1:30`.
pub fn parse_integer_1_1(text: &str) -> Option<i128> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let digits = unsigned.starts_with(|first: char| first.is_ascii_digit()).then(|| unsigned.replace('_', ""))?;
    let read =
        |digits: &str, radix| i128::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with(['+', '-']));
    let size = match digits.split_at_checked(2) {
        Some(("0x", rest)) => read(rest, 16),
        Some(("0b", rest)) => read(rest, 2),
        _ if digits.starts_with('0') => read(&digits, 8),
        _ => {
            let mut parts = digits.split(':');
            let first = read(parts.next()?, 10)?;
            parts.try_fold(first, |sum, part| {
                sum.checked_mul(60)?.checked_add(read(part, 10).filter(|part| *part < 60)?)
            })
        }
    }?;
    Some(if text.starts_with('-') { -size } else { size })
}

/// Reads any YAML number, integers included.
pub fn parse_float(text: &str) -> Option<f64> {
    match text.strip_prefix(['+', '-']).unwrap_or(text) {
        ".inf" | ".Inf" | ".INF" => Some(if text.starts_with('-') { f64::NEG_INFINITY } else { f64::INFINITY }),
        ".nan" | ".NaN" | ".NAN" => Some(f64::NAN),
        digits if digits.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
            text.parse().ok().or_else(|| parse_integer(text).map(|integer| integer as f64))
        }
        _ => None,
    }
}

pub(super) fn resolve(text: &str) -> Resolved {
    match text {
        _ if is_null(text) => Resolved::Null,
        "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => Resolved::Boolean,
        _ if parse_integer(text).is_some() => Resolved::Integer,
        _ if parse_float(text).is_some() => Resolved::Float,
        _ => Resolved::String,
    }
}

/// Whether both YAML 1.1 and 1.2 take this unquoted text for a string. It errs toward "no".
pub(super) fn reads_as_string(text: &str) -> bool {
    if resolve(text) != Resolved::String
        || boolean(text).is_some()
        || matches!(text, "y" | "Y" | "n" | "N" | "=" | "<<")
    {
        return false;
    }
    // YAML 1.1 adds 1_000, 0b11, -0x1F, 12:30 and dates. An address such as 10.0.0.1 is safe.
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if !digits.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return true;
    }
    let number = digits.matches('.').count() < 2 && digits.chars().all(|c| c.is_ascii_digit() || "_:.eE+-".contains(c));
    let radix = (["0b", "0o", "0x"].iter().filter_map(|prefix| digits.strip_prefix(prefix)))
        .any(|rest| rest.chars().all(|c| c.is_ascii_hexdigit() || c == '_'));
    let date = digits.split_once('-').is_some_and(|(year, rest)| {
        year.len() == 4 && year.parse::<u16>().is_ok() && rest.starts_with(|first: char| first.is_ascii_digit())
    }) && digits.chars().all(|c| c.is_ascii_digit() || "-+:. TtZ".contains(c));
    !(number || radix || date)
}

/// Characters that YAML holds only as an escape in double quotes.
pub(super) fn needs_escape(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// A no-break space or another that looks like a plain one.
pub(super) fn is_hard_space(letter: char) -> bool {
    letter.is_whitespace() && !letter.is_ascii() && !needs_escape(letter)
}

/// Whether the text can stand without quotes, whatever type it then has.
pub(super) fn fits_unquoted(text: &str, in_flow: bool) -> bool {
    let mut letters = text.chars();
    let starts_well = match letters.next() {
        Some('-') => letters.next().is_some_and(|next| next.is_alphanumeric() || next == '.'),
        Some(first) => !"?:,[]{}#&*!|>'\"%@`".contains(first) && !first.is_whitespace(),
        None => false,
    };
    starts_well
        && !text.starts_with("...")
        && !text.ends_with(|last: char| last == ':' || last.is_whitespace())
        && !text.split(':').skip(1).any(|rest| rest.starts_with(char::is_whitespace))
        && !text.contains(" #")
        && !text.contains(needs_escape)
        && !(in_flow && text.contains([',', '[', ']', '{', '}', ':', '?']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_either_yaml_version_would_misread_is_not_a_string() {
        let misread = "yes No ON y ~ null 1.10 0o17 017 0x1F -0x1F 0b1 1_000 12:30 1e3 .5 .inf 2024-01-02 = <<";
        for text in misread.split(' ').chain(["", "2024-01-02 10:00:00"]) {
            assert!(!reads_as_string(text), "{text}");
        }
        for text in ["db", "20 GB", "10.0.0.1", "1.2.3", "inf", "nan", "10.0.0.0/24", "./run.sh"] {
            assert!(reads_as_string(text), "{text}");
        }
    }

    #[test]
    fn indicators_need_quotes() {
        for text in ["a: b", "#x", "a #x", "- a", "-", "*a", "@a", "a:", " a", "a ", "a\nb", "---", "[a"] {
            assert!(!fits_unquoted(text, false), "{text}");
        }
        assert!(fits_unquoted("http://example.org/a,b#c", false));
        assert!(!fits_unquoted("a,b", true));
    }
}
