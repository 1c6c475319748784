//! Values as their types mean them, so that `2 GB` is more than `512 MB` and 1.10 follows 1.9.

use std::cmp::Ordering;
use std::sync::Arc;

use base64::engine::general_purpose::{GeneralPurpose, PAD};
use base64::{Engine, alphabet};
use smol_str::SmolStr;
use tosca_syntax::yaml::{Node, Resolved, parse_float, parse_integer, parse_integer_1_1};

use super::shape::Base;
use super::time::{parse_time, rfc_3339};
use super::units::Units;
use super::version::Version;
use crate::diagnostic::listed;
use crate::dialect::Rules;

#[derive(Clone, Debug)]
pub enum Datum {
    Null,
    Boolean(bool),
    Integer(i128),
    Float(f64),
    Text(SmolStr),
    Version(Version),
    /// Seconds since a fixed moment.
    Time(f64),
    /// In the canonical unit.
    Quantity(f64, Arc<Units>),
    List(Vec<Datum>),
    Map(Vec<(Datum, Datum)>),
}

/// Why a scalar is not a value of its type.
pub enum Flaw {
    /// What it must be instead, with its article.
    Not(String),
    /// It would be right in quotes.
    Unquoted,
    /// The language forbids it, but it can only mean this.
    Loose { means: Datum, why: &'static str, better: Option<String> },
}

fn is_base64(text: &str) -> bool {
    let lenient = GeneralPurpose::new(&alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));
    lenient.decode(text.split_ascii_whitespace().collect::<String>()).is_ok()
}

impl Base {
    /// What a value of this type is, with its article.
    pub fn describe(&self) -> String {
        match self {
            Self::String => "a string",
            Self::Integer => "an integer",
            Self::Float => "a number",
            Self::Boolean => "`true` or `false`",
            Self::Bytes => "a string in Base64",
            Self::Null => "`null`",
            Self::Timestamp => "a timestamp such as `2030-01-31T12:00:00Z`",
            Self::Version => "a version such as `1.0` or `2.1.3`",
            Self::Range => "a range such as `[1, 4]` or `[1, UNBOUNDED]`",
            Self::Scalar(units) => {
                return format!("a number with a unit ({})", listed(units.factors.iter().map(|(unit, _)| unit), "or"));
            }
            Self::List => "a list",
            Self::Map | Self::Complex(_) => "a map",
            Self::Any => "a value",
        }
        .into()
    }
}

impl Datum {
    /// Reads a scalar or a range as the orchestrators of a language do.
    pub fn read_by(rules: &Rules, node: &Node, base: &Base) -> Result<Self, Flaw> {
        let text = node.text().filter(|_| rules.reads_yaml_1_1 && node.is_plain());
        match (base, text.and_then(parse_integer_1_1)) {
            (Base::Integer | Base::Any, Some(integer)) => Ok(Self::Integer(integer)),
            (Base::Float, Some(integer)) => Ok(Self::Float(integer as f64)),
            // `089` and `0o17` are strings there.
            (Base::Integer, None) if text.is_some() => Err(Flaw::Not(base.describe())),
            _ => Self::read(node, base, rules.strict_values),
        }
    }

    /// Reads a scalar or a range. `strict` converts nothing, as in TOSCA 2.0.
    pub fn read(node: &Node, base: &Base, strict: bool) -> Result<Self, Flaw> {
        let not = || Flaw::Not(base.describe());
        if *base == Base::Range {
            let range = Self::range(node).ok_or_else(not)?;
            return match node.items()[1].text() {
                Some("unbounded") if strict => Err(not()),
                Some("unbounded") => Err(Flaw::Loose { means: range, why: "must be `UNBOUNDED`", better: None }),
                _ => Ok(range),
            };
        }
        let (text, resolved) = node.scalar().zip(node.resolved()).ok_or_else(not)?;
        let loose = |means, why, better| Err(Flaw::Loose { means, why, better });
        match (base, resolved) {
            (Base::Null | Base::Any, Resolved::Null) => Ok(Self::Null),
            (Base::Integer | Base::Any, Resolved::Integer) => {
                let integer = parse_integer(text).filter(|integer| !strict || i64::try_from(*integer).is_ok());
                integer.map(Self::Integer).ok_or_else(|| Flaw::Not("an integer that fits in 64 bits".into()))
            }
            (Base::Float, Resolved::Integer) | (Base::Float | Base::Any, Resolved::Float) => {
                parse_float(text).map(Self::Float).ok_or_else(not)
            }
            (Base::Any, Resolved::Boolean) => Ok(Self::Boolean(node.boolean() == Some(true))),
            (Base::Boolean, _) => match node.boolean() {
                Some(value)
                    if matches!(text.as_str(), "true" | "false") || (resolved == Resolved::Boolean && !strict) =>
                {
                    Ok(Self::Boolean(value))
                }
                Some(value) if !strict => {
                    loose(Self::Boolean(value), "is a boolean only in YAML 1.1", Some(value.to_string()))
                }
                _ => Err(not()),
            },
            (_, Resolved::Null) => Err(not()),
            (Base::Bytes | Base::Timestamp, _) if strict && node.is_tagged() => {
                Err(Flaw::Not(base.describe() + ", without a YAML tag"))
            }
            (Base::String | Base::Any, Resolved::String) => Ok(Self::Text(text.clone())),
            (Base::String, _) => Err(Flaw::Unquoted),
            (Base::Version, Resolved::Float) if strict && Version::parse(text).is_some() => Err(Flaw::Unquoted),
            (Base::Version, _) if let Some(whole) = Self::respelt(node, base).filter(|_| !strict) => loose(
                Version::parse(&whole).map(Self::Version).ok_or_else(not)?,
                "is a version without its minor number",
                Some(whole),
            ),
            (Base::Version, _) => {
                match (Version::parse(text), text.split_once('-').and_then(|(plain, _)| Version::parse(plain))) {
                    (Some(version), _) => Ok(Self::Version(version)),
                    (None, Some(version)) if !strict => {
                        loose(Self::Version(version), "has a suffix that TOSCA's versions do not allow", None)
                    }
                    _ => Err(not()),
                }
            }
            (Base::Bytes | Base::Timestamp | Base::Scalar(_), Resolved::String) => {
                Self::Text(text.clone()).converted(base, strict).ok_or_else(not)
            }
            _ => Err(not()),
        }
    }

    /// The right spelling of a value that is wrong only in its quotes, case, spacing or tag.
    pub fn respelt(node: &Node, base: &Base) -> Option<String> {
        let text = node.text()?.trim();
        match base {
            Base::Boolean if node.is_plain() => node.boolean().map(|value| value.to_string()),
            Base::Boolean => text.to_lowercase().parse::<bool>().ok().map(|value| value.to_string()),
            Base::Integer => text.parse::<i64>().ok().map(|number| number.to_string()).filter(|same| same == text),
            Base::Float => text.parse::<f64>().ok().map(|number| number.to_string()).filter(|same| same == text),
            Base::Version => text.parse::<u32>().ok().map(|major| format!("{major}.0.0")),
            Base::Scalar(units) => units.respelt(text),
            Base::Timestamp => rfc_3339(text),
            _ => None,
        }
    }

    fn range(node: &Node) -> Option<Self> {
        let [least, most] = node.items() else { return None };
        let bound = |node: &Node| parse_integer(node.text().filter(|_| node.is_plain())?);
        let upper = if matches!(most.text(), Some("UNBOUNDED" | "unbounded")) {
            Self::Float(f64::INFINITY)
        } else {
            Self::Integer(bound(most).filter(|most| bound(least) <= Some(*most))?)
        };
        Some(Self::List(vec![Self::Integer(bound(least)?), upper]))
    }

    /// A text as a value of a type that is written as text. Other values stay as they are.
    pub fn converted(self, base: &Base, strict: bool) -> Option<Self> {
        match (&self, base) {
            (Self::Text(text), Base::Version) => Version::parse(text).map(Self::Version),
            (Self::Text(text), Base::Timestamp) => parse_time(text, strict).map(Self::Time),
            (Self::Text(text), Base::Scalar(units)) => {
                units.measure(text).map(|size| Self::Quantity(size, units.clone()))
            }
            (Self::Text(text), Base::Bytes) if !is_base64(text) => None,
            _ => Some(self),
        }
    }

    /// The type that a text must be converted to before it is compared with this value.
    fn textual_base(&self) -> Option<Base> {
        match self {
            Self::Version(_) => Some(Base::Version),
            Self::Time(_) => Some(Base::Timestamp),
            Self::Quantity(_, units) => Some(Base::Scalar(units.clone())),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Integer(integer) => Some(*integer as f64),
            Self::Float(float) => Some(*float),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A list's items or a map's values.
    pub fn members(&self) -> Option<Vec<&Datum>> {
        match self {
            Self::List(items) => Some(items.iter().collect()),
            Self::Map(entries) => Some(entries.iter().map(|(_, value)| value).collect()),
            _ => None,
        }
    }

    pub fn length(&self) -> Option<usize> {
        self.text().map(|text| text.chars().count()).or_else(|| self.members().map(|members| members.len()))
    }

    /// An item by its index, or an entry by its key.
    pub fn at(&self, step: &Datum) -> Option<&Datum> {
        match (self, step) {
            (Self::List(items), Self::Integer(index)) => items.get(usize::try_from(*index).ok()?),
            (Self::Map(entries), _) => entries.iter().find(|(key, _)| key.equals(step)).map(|(_, value)| value),
            _ => None,
        }
    }

    /// `None` if the two have no order.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Some(a.cmp(b)),
            (Self::Text(a), Self::Text(b)) => Some(a.cmp(b)),
            (Self::Version(a), Self::Version(b)) => a.compare(b),
            (Self::Time(a), Self::Time(b)) => a.partial_cmp(b),
            // Units are decimal, so 0.1 GHz and 100 MHz may differ in their last bit.
            (Self::Quantity(a, _), Self::Quantity(b, _)) if (a - b).abs() <= a.abs() * 1e-14 => Some(Ordering::Equal),
            (Self::Quantity(a, _), Self::Quantity(b, _)) => a.partial_cmp(b),
            (_, Self::Text(_)) => self.compare(&other.clone().converted(&self.textual_base()?, false)?),
            (Self::Text(_), _) => other.compare(self).map(Ordering::reverse),
            _ => self.number()?.partial_cmp(&other.number()?),
        }
    }

    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Boolean(a), Self::Boolean(b)) => a == b,
            (Self::List(a), Self::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.equals(b)),
            (Self::Map(a), Self::Map(b)) => {
                a.len() == b.len()
                    && a.iter().all(|(key, value)| other.at(key).is_some_and(|other| other.equals(value)))
            }
            _ => self.compare(other) == Some(Ordering::Equal),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(base: &str, a: &str, b: &str) -> Option<Ordering> {
        Datum::Text(a.into()).converted(&Base::of_primitive(base), false)?.compare(&Datum::Text(b.into()))
    }

    #[test]
    fn values_compare_by_meaning() {
        assert_eq!(order("scalar-unit.size", "2 GB", "512mb"), Some(Ordering::Greater));
        assert_eq!(order("scalar-unit.size", "1 GiB", "1024 MiB"), Some(Ordering::Equal));
        assert_eq!(order("scalar-unit.frequency", "0.1 GHz", "100 MHz"), Some(Ordering::Equal));
        assert_eq!(order("scalar-unit.bitrate", "1 KBps", "8 Kbps"), Some(Ordering::Equal));
        assert_eq!(order("version", "1.10", "1.9.5"), Some(Ordering::Greater));
        assert_eq!(order("version", "1.0.0.beta-2", "1.0"), Some(Ordering::Less));
        assert_eq!(order("version", "1.0.0.beta", "1.0.0.alpha"), None);
        assert_eq!(order("timestamp", "2024-03-01T00:30:00+01:00", "2024-02-29 23:30:00"), Some(Ordering::Equal));
        assert_eq!(order("timestamp", "2024-12-31T23:00:00-01:00", "2025-01-01"), Some(Ordering::Equal));
    }

    #[test]
    fn bytes_are_padded_base64_on_any_number_of_lines() {
        let is_bytes = |text: &str| Datum::Text(text.into()).converted(&Base::Bytes, true).is_some();
        assert_eq!(["", "QQ==", "QR==", "QUJD\n REVG\n", "+/8="].map(is_bytes), [true; 5]);
        assert_eq!(["QQ", "Q===", "QQ==QQ==", "QU-D", "é="].map(is_bytes), [false; 5]);
    }
}
