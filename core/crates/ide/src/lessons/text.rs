//! The text of a version 1 lesson, as Markdown that reads the same.

/// In version 1 only backticks mean anything in a line.
fn line(text: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        1 if !part.is_empty() => format!("`{part}`"),
        _ => part
            .chars()
            .flat_map(|letter| letter.is_ascii_punctuation().then_some('\\').into_iter().chain([letter]))
            .collect(),
    };
    text.split_whitespace().collect::<Vec<_>>().join(" ").split('`').enumerate().map(part).collect()
}

/// A blank line parts paragraphs, and one that is indented by two spaces is code.
pub(super) fn paragraphs(text: &str) -> String {
    let paragraph = |text: &str| match text.strip_prefix("  ") {
        Some(code) => format!("    {}", code.trim_end().replace("\n  ", "\n").replace('\n', "\n    ")),
        None => line(text),
    };
    text.split("\n\n").map(paragraph).collect::<Vec<_>>().join("\n\n")
}
