//! Values of the type `timestamp`. They are split here, since date libraries do not take YAML 1.1's forms, such as `2001-1-2 3:04:05 -5`.

use chrono::NaiveDate;

/// A date, with or without a time and zone. `strict` is RFC 3339; otherwise YAML 1.1's forms pass too.
pub fn parse_time(text: &str, strict: bool) -> Option<f64> {
    let numbers = |text: &str, separator| -> Option<Vec<f64>> {
        let is_number = |part: &str| {
            part.starts_with(|first: char| first.is_ascii_digit())
                && part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
                && (part.len() >= 2 || !strict)
        };
        text.split(separator).map(|part| part.parse().ok().filter(|_| is_number(part))).collect()
    };
    let (date, rest) = text
        .split_once(|letter| matches!(letter, 'T' | 't') || (letter == ' ' && !strict))
        .unwrap_or((text, "00:00:00"));
    let (time, zone) = rest.split_at(rest.find(['Z', 'z', '+', '-']).unwrap_or(rest.len()));
    let (&[year, month, day], &[hour, minute, second]) =
        (&numbers(date, '-')?[..], &numbers(if strict { time } else { time.trim() }, ':')?[..])
    else {
        return None;
    };
    let offset = match zone {
        "" | "Z" | "z" => 0.0,
        _ => {
            let parts = numbers(&zone[1..], ':').filter(|parts| parts.len() <= 2 && parts[0] < 24.0)?;
            (parts[0] * 60.0 + parts.get(1).unwrap_or(&0.0)) * if zone.starts_with('-') { -60.0 } else { 60.0 }
        }
    };
    if date.find('-') != Some(4) || date.contains('.') || second >= 61.0 {
        return None;
    }
    let start =
        NaiveDate::from_ymd_opt(year as i32, month as u32, day as u32)?.and_hms_opt(hour as u32, minute as u32, 0)?;
    Some(start.and_utc().timestamp() as f64 + second - offset)
}

/// A timestamp in one of YAML 1.1's forms, as RFC 3339 writes it.
pub fn rfc_3339(text: &str) -> Option<String> {
    let padded = |text: &str, separator: &str| {
        let part = |part: &str| {
            format!("{}{part}", if part.split('.').next().is_some_and(|whole| whole.len() == 1) { "0" } else { "" })
        };
        text.trim().split(separator).map(part).collect::<Vec<_>>().join(separator)
    };
    let Some((date, rest)) = text.split_once(['T', 't', ' ']) else {
        return parse_time(text, false).map(|_| padded(text, "-"));
    };
    let (time, zone) = rest.split_at(rest.find(['Z', 'z', '+', '-']).unwrap_or(rest.len()));
    let zone = match zone.split_at_checked(1) {
        Some((sign @ ("+" | "-"), offset)) => {
            format!("{sign}{}{}", padded(offset, ":"), if offset.contains(':') { "" } else { ":00" })
        }
        _ => "Z".into(),
    };
    let written = format!("{}T{}{zone}", padded(date, "-"), padded(time, ":"));
    (parse_time(&written, true)? == parse_time(text, false)?).then_some(written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn impossible_times_are_refused() {
        for text in [
            "2023-02-29",
            "2024-13-01",
            "24-01-01",
            "2024-01-01T24:00:00Z",
            "2024-01-01T10:00",
            "2024-01-01T10:00:00+",
            "soon",
        ] {
            assert_eq!(parse_time(text, false), None, "{text}");
        }
        assert_eq!(parse_time("2024-01-01 10:00:00", true), None);
    }
}
