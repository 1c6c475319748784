//! Parts of messages: the name that was probably meant, lists, articles and counts.

pub struct Likeness<'a> {
    pub name: &'a str,
    /// It is a slip of the finger, and no other name is as close.
    pub certain: bool,
}

/// The name that `written` is most likely a misspelling of.
pub fn closest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Likeness<'a>> {
    // A shared namespace makes two names no more alike.
    let last_word = written.rsplit(['.', ':']).next().unwrap_or(written);
    let allowed = (last_word.chars().count() / 3).clamp(1, 3);
    let lower = written.to_lowercase();
    let near = known
        .into_iter()
        .filter(|name| *name != written && name.len().abs_diff(written.len()) <= allowed && name.len() < 200);
    let mut ranked: Vec<_> = near.map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name)).collect();
    ranked.sort_unstable();
    ranked.dedup();
    let &(distance, name) = ranked.first().filter(|(distance, _)| *distance <= allowed && *distance < written.len())?;
    // `server2` is not a slip for `server1`.
    let same_digits = name.chars().filter(char::is_ascii_digit).eq(written.chars().filter(char::is_ascii_digit));
    let alone = ranked.get(1).is_none_or(|(next, _)| *next > distance);
    Some(Likeness { name, certain: alone && same_digits && distance <= (last_word.len() / 4).min(2) })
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

    fn guess<'a>(written: &str, known: &[&'a str]) -> Option<(&'a str, bool)> {
        closest(written, known.iter().copied()).map(|found| (found.name, found.certain))
    }

    #[test]
    fn only_a_lone_slip_is_certain() {
        assert_eq!(guess("sever", &["server", "client"]), Some(("server", true)));
        assert_eq!(guess("server2", &["server1"]), Some(("server1", false)));
        assert_eq!(guess("hast", &["host", "hash"]), Some(("hash", false)));
        assert_eq!(guess("tosca.nodes.Site", &["tosca.nodes.Root"]), None);
        assert_eq!(guess("a", &["b"]), None);
    }
}
