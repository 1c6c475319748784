//! The units of scalar types: those built into TOSCA 1.x, and those that a 2.0 type declares.

use std::sync::{Arc, LazyLock};

use smol_str::SmolStr;
use tosca_syntax::yaml::{Entry, parse_float};

use super::{TypeId, Types};
use crate::model::{Kind, Name};

#[derive(Debug, PartialEq)]
pub struct Units {
    /// Each unit with its size in the canonical one.
    pub factors: Vec<(SmolStr, f64)>,
    /// TOSCA 1.x ignores the case of most units, and lets a unit follow its number without a space.
    pub lenient: bool,
    /// The type of the number, if it is not `float`.
    pub number_type: Option<Name>,
}

const BINARY: [(&str, f64); 9] = [
    ("", 1.0),
    ("K", 1e3),
    ("Ki", 1024.0),
    ("M", 1e6),
    ("Mi", 1048576.0),
    ("G", 1e9),
    ("Gi", 1073741824.0),
    ("T", 1e12),
    ("Ti", 1099511627776.0),
];

fn prefixed<'a>(prefixes: &'a [(&str, f64)], units: &'a [(&str, f64)]) -> impl Iterator<Item = (SmolStr, f64)> {
    units.iter().flat_map(|(unit, size)| {
        prefixes.iter().map(move |(prefix, times)| (format!("{prefix}{unit}").into(), size * times))
    })
}

impl Units {
    pub(super) fn built_in(name: &str) -> Option<Arc<Self>> {
        static ALL: LazyLock<[Arc<Units>; 4]> = LazyLock::new(|| {
            let time =
                [("d", 86400.0), ("h", 3600.0), ("m", 60.0), ("s", 1.0), ("ms", 1e-3), ("us", 1e-6), ("ns", 1e-9)];
            let factors: [Vec<_>; 4] = [
                prefixed(&BINARY, &[("B", 1.0)])
                    .map(|(unit, size)| (if unit == "KB" { "kB".into() } else { unit }, size))
                    .collect(),
                prefixed(&[("", 1.0)], &time).collect(),
                prefixed(&[("", 1.0), ("k", 1e3), ("M", 1e6), ("G", 1e9)], &[("Hz", 1.0)]).collect(),
                prefixed(&BINARY, &[("bps", 1.0), ("Bps", 8.0)]).collect(),
            ];
            factors.map(|factors| Arc::new(Units { factors, lenient: true, number_type: None }))
        });
        let kind = name.strip_prefix("scalar-unit.")?;
        Some(ALL[["size", "time", "frequency", "bitrate"].iter().position(|known| *known == kind)?].clone())
    }

    /// The number as it is written, and the size of its unit.
    pub fn split<'t>(&self, text: &'t str) -> Option<(&'t str, f64)> {
        let text = text.trim();
        let (number, unit) = match text.split_once(char::is_whitespace) {
            Some((number, unit)) => (number, unit.trim_start()),
            None if self.lenient => text.split_at(text.trim_end_matches(char::is_alphabetic).len()),
            None => return None,
        };
        let exact = self.factors.iter().find(|(known, _)| known == unit);
        // Bits and bytes differ only in case.
        let folded = || {
            self.factors
                .iter()
                .find(|(known, _)| self.lenient && !known.ends_with("ps") && known.eq_ignore_ascii_case(unit))
        };
        Some((number, exact.or_else(folded)?.1)).filter(|_| parse_float(number).is_some())
    }

    /// With one space, and the unit in its own case.
    pub fn respelt(&self, text: &str) -> Option<String> {
        let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
        let known = || self.factors.iter().map(|(known, _)| known);
        let alike: Vec<_> = known().filter(|known| known.eq_ignore_ascii_case(unit)).collect();
        let unit = known().find(|known| *known == unit).or(alike.first().copied().filter(|_| alike.len() == 1))?;
        parse_float(number.trim()).map(|_| format!("{} {unit}", number.trim()))
    }

    /// The value in the canonical unit.
    pub fn measure(&self, text: &str) -> Option<f64> {
        self.split(text).and_then(|(number, factor)| Some(parse_float(number)? * factor))
    }
}

impl Types {
    /// A derived scalar type adds to its ancestors' units and prefixes. `None` if it has no unit.
    pub fn units(&self, id: TypeId) -> Option<Units> {
        let scalars: Vec<_> = self.lineage(id).filter_map(|id| self.def(id).scalar.as_ref()).collect();
        fn factor(entry: &Entry) -> Option<(&str, f64)> {
            Some((entry.name(), parse_float(entry.value.text()?)?))
        }
        let units: Vec<_> = scalars.iter().flat_map(|scalar| &scalar.units).filter_map(factor).collect();
        let prefixes: Vec<_> = scalars.iter().flat_map(|scalar| &scalar.prefixes).filter_map(factor).collect();
        let factors = prefixed(if prefixes.is_empty() { &[("", 1.0)] } else { &prefixes }, &units).collect();
        // A number that is itself a scalar would never end.
        let is_number = |name: &Name| {
            self.find(Kind::Data, Some(name))
                .is_none_or(|id| self.primitive_ancestor(id).is_some_and(|name| name.text != "scalar"))
        };
        let number_type = scalars.iter().find_map(|scalar| scalar.number_type.clone()).filter(is_number);
        (!units.is_empty()).then_some(Units { factors, lenient: false, number_type })
    }
}
