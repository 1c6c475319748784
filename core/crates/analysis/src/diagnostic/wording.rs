//! Parts of messages: the name that was probably meant, lists, articles and counts.

/// The name that `written` is most likely a misspelling of. It is only ever a guess: `encrypted` is close to
/// `unencrypted`.
pub fn closest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // A shared namespace makes two names no more alike.
    let last_word = written.rsplit(['.', ':']).next().unwrap_or(written);
    let allowed = (last_word.chars().count() / 3).clamp(1, 3);
    let lower = written.to_lowercase();
    let near = known
        .into_iter()
        .filter(|name| *name != written && name.len().abs_diff(written.len()) <= allowed && name.len() < 200);
    let (distance, name) = near.map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name)).min()?;
    (distance <= allowed && distance < written.len()).then_some(name)
}

/// "`a`, `b` and `c`", cut short after eight.
pub fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>, joiner: &str) -> String {
    let mut names = names.into_iter();
    let mut shown: Vec<_> = names.by_ref().take(8).map(|name| format!("`{}`", name.as_ref())).collect();
    match names.count() {
        0 => {}
        more => shown.push(format!("{more} more")),
    }
    match shown.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {joiner} {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}

/// "a Database", "an Endpoint".
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['A', 'E', 'I', 'O', 'a', 'e', 'i', 'o']) { "an" } else { "a" })
}

/// "1 node", "2 nodes".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slip_in_the_last_word_is_close() {
        assert_eq!(closest("sever", ["server", "client"]), Some("server"));
        assert_eq!(closest("hast", ["host", "hash"]), Some("hash"));
        assert_eq!(closest("tosca.nodes.Site", ["tosca.nodes.Root"]), None);
        assert_eq!(closest("a", ["b"]), None);
    }
}
