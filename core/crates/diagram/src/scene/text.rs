//! The width of a text, estimated so that cards can be sized without a browser.
//!
//! The figures are for Inter, a little on the wide side.

use tosca_syntax::source::is_control_or_bidi;

fn ems(letter: char) -> f64 {
    match letter {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '|' | '!' | ' ' => 0.28,
        'f' | 'r' | 't' | '/' | '(' | ')' | '[' | ']' => 0.39,
        '_' | '-' | '1' => 0.47,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' => 0.92,
        'A'..='Z' => 0.71,
        '0'..='9' => 0.64,
        '\u{2E80}'.. => 1.2,
        _ => 0.6,
    }
}

pub fn width(text: &str, size: f64) -> f64 {
    text.chars().map(ems).sum::<f64>() * size
}

/// How many bytes at the start of `letters` fit.
fn fitting(letters: impl Iterator<Item = char>, size: f64, mut room: f64) -> usize {
    let fits = |letter: &char| {
        room -= ems(*letter) * size;
        room >= 0.0
    };
    letters.take_while(fits).map(char::len_utf8).sum()
}

/// The text on one line of at most `room`. The middle is left out, since names differ at their ends.
pub fn shortened(text: &str, size: f64, room: f64) -> String {
    let text = if text.contains(is_control_or_bidi) { text.replace(is_control_or_bidi, " ") } else { text.into() };
    if width(&text, size) <= room + 0.5 {
        return text;
    }
    let half = (room - width("…", size)) / 2.0;
    format!(
        "{}…{}",
        &text[..fitting(text.chars(), size, half)],
        &text[text.len() - fitting(text.chars().rev(), size, half)..]
    )
}

/// The text on one or two lines, broken between words where there is one.
pub fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let most = fitting(text.chars(), size, room);
    if most == text.len() {
        return vec![text.into()];
    }
    let gap = text[..most].rfind(['_', '-', '.', ' ', '@']).map(|at| at + 1);
    let hump = text[..most].rfind(char::is_uppercase).filter(|at| *at > 0);
    let mut ends = gap.into_iter().chain(hump);
    let end = ends.find(|&at| at * 3 > most * 2 || width(&text[at..], size) <= room).unwrap_or(most);
    vec![text[..end].into(), shortened(&text[end..], size, room)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_keep_both_ends() {
        let short = shortened("primary_database_server_2", 14.0, 120.0);
        assert!(short.starts_with("primary") && short.ends_with("rver_2") && width(&short, 14.0) <= 120.0, "{short}");
        assert_eq!(wrapped("primary_database", 14.0, 80.0), ["primary_", "database"]);
        assert_eq!(wrapped("PrimaryDatabase", 14.0, 80.0), ["Primary", "Database"]);
        assert_eq!(shortened("日本語の名前", 14.0, 1.0), "…");
    }
}
