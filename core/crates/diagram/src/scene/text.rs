//! The width of a text, estimated so that cards can be sized without a browser.
//!
//! The figures are for Inter, a little on the wide side.

use tosca_syntax::source::is_control_or_bidi;

use crate::layout::Point;

/// From one line of a title to the next, in sizes.
pub const LEADING: f64 = 1.08;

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
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    let text = if is_plain { text.into() } else { text.replace(is_control_or_bidi, " ") };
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

/// A name as the title of the card at `index`. One that no card could show whole is cut, and numbered to tell it apart.
pub(crate) fn title(name: &str, index: usize) -> String {
    let short = shortened(name, 1.0, 70.0);
    if short == name { short } else { format!("{short} #{}", index + 1) }
}

/// The text in lines of at most `room`, broken between words where that wastes little.
fn wrapped(mut text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let most = fitting(text.chars(), size, room + 0.5).max(text.ceil_char_boundary(1));
        let gap = text[..most].rfind(['_', '-', '.', ' ', '@']).map(|at| at + 1);
        let hump = text[..most].rfind(char::is_uppercase).filter(|at| *at > 0);
        let mut ends = gap.into_iter().chain(hump).filter(|_| most < text.len());
        let end = ends.find(|&at| at * 3 > most * 2 || width(&text[at..], size) <= room).unwrap_or(most);
        lines.push(text[..end].into());
        text = &text[end..];
    }
    lines
}

/// The largest size up to `size` at which the whole text fits in `room`, and its lines then.
pub fn fitted(text: &str, room: Point, mut size: f64) -> (f64, Vec<String>) {
    loop {
        let lines = wrapped(text, size, room.x);
        if size < 4.0 || lines.len() as f64 * size * LEADING <= room.y.max(size * LEADING) {
            return (size, lines);
        }
        size = (size * 1.88).floor() / 2.0;
    }
}

/// The least width in which the text takes this many lines, and is broken between words if it has any.
pub(crate) fn narrowest(text: &str, size: f64, lines: usize) -> f64 {
    let whole = width(text, size);
    let fits = |room: &f64| {
        let all = wrapped(text, size, *room);
        let is_between_words = |line: &String| line.ends_with(|last: char| !last.is_alphanumeric());
        all.len() <= lines && (*room > 0.75 * whole || all.iter().rev().skip(1).all(is_between_words))
    };
    (0..20).map(|step| whole * (1.0 / lines as f64 + 0.03 * f64::from(step))).find(fits).unwrap_or(whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_is_cut_keeps_both_ends() {
        let short = shortened("primary_database_server_2", 14.0, 120.0);
        assert!(short.starts_with("primary") && short.ends_with("rver_2") && width(&short, 14.0) <= 120.0, "{short}");
        assert_eq!(shortened("日本語の名前", 14.0, 1.0), "…");
    }

    #[test]
    fn a_title_is_broken_between_words_and_loses_nothing() {
        assert_eq!(wrapped("primary_database", 14.0, 80.0), ["primary_", "database"]);
        assert_eq!(wrapped("PrimaryDatabase", 14.0, 80.0), ["Primary", "Database"]);
        for text in ["db", "securitygroup_rules_for_vpc_requester", &"日本語".repeat(12), &"m".repeat(70)] {
            let (size, lines) = fitted(text, Point::new(148.0, 30.0), 14.0);
            assert_eq!(lines.concat(), text);
            assert!(lines.iter().all(|line| width(line, size) <= 148.5) && lines.len() as f64 * size <= 30.0);
        }
    }
}
