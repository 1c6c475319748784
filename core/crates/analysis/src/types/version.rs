//! Values of the type `version`.

use std::cmp::Ordering;

use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    numbers: [u64; 3],
    qualifier: Option<(SmolStr, u64)>,
}

impl Version {
    /// `major.minor[.fix[.qualifier[-build]]]`
    pub fn parse(text: &str) -> Option<Self> {
        let number = |part: &str| part.parse::<u64>().ok().filter(|_| !part.starts_with('+'));
        let mut parts = text.splitn(4, '.');
        let numbers = [number(parts.next()?)?, number(parts.next()?)?, parts.next().map_or(Some(0), number)?];
        let Some(rest) = parts.next() else { return Some(Self { numbers, qualifier: None }) };
        let (name, build) =
            rest.split_once('-').map_or(Some((rest, 0)), |(name, build)| Some((name, number(build)?)))?;
        let is_word = !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        is_word.then(|| Self { numbers, qualifier: Some((name.into(), build)) })
    }

    /// A qualified version comes before the plain one. Different qualifiers have no order.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self.numbers.cmp(&other.numbers), &self.qualifier, &other.qualifier) {
            (Ordering::Equal, Some((a, x)), Some((b, y))) => (a == b).then(|| x.cmp(y)),
            (Ordering::Equal, a, b) => Some(b.is_some().cmp(&a.is_some())),
            (order, ..) => Some(order),
        }
    }
}
