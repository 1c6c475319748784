//! Words for people: the glossary, summaries, and what a search finds.

use std::sync::LazyLock;

use tosca_syntax::hashed::HashMap;
use tosca_syntax::yaml;
use wildmatch::WildMatchPattern;

/// One line about a word of the language; empty for any other word.
pub fn explained(word: &str) -> &'static str {
    static GLOSSARY: LazyLock<HashMap<String, String>> =
        LazyLock::new(|| yaml::data(include_str!("../glossary.yaml")).unwrap_or_default());
    GLOSSARY.get(word).map_or("", |line| tosca_words::word(line))
}

/// Whether each word of a search is in one of the texts, whatever its case.
pub fn answers(search: &str, texts: [&str; 2]) -> bool {
    let text = texts.join(" ").to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// In the pattern, `*` is any text.
pub fn is_like(name: &str, pattern: &str) -> bool {
    WildMatchPattern::<'*', '\0'>::new(pattern).matches(name)
}

/// The first sentence or line of a description.
pub(crate) fn summary(description: &str) -> String {
    let paragraph =
        description.split("\n\n").next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    paragraph.split(". ").next().unwrap_or_default().trim_end_matches('.').to_owned()
}
