//! Bytes to text and back, without loss.

use std::fmt;

use super::limits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Utf8,
    Utf16 {
        big_endian: bool,
    },
    Windows1252,
}

/// How a text was saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Form {
    encoding: Encoding,
    bom: bool,
}

/// Why some bytes are not a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecodeError {
    TooLarge,
    /// What they are instead, with its article.
    NotText(&'static str),
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "this file is larger than the limit of {} MB", limits::FILE_BYTES >> 20),
            Self::NotText(what) => write!(f, "this file is {what}, not YAML text"),
        }
    }
}

const SIGNATURES: [(&[u8], &str); 7] = [
    (b"\x89PNG", "a PNG picture"),
    (b"\xFF\xD8\xFF", "a JPEG picture"),
    (b"GIF87a", "a GIF picture"),
    (b"GIF89a", "a GIF picture"),
    (b"%PDF-", "a PDF document"),
    (b"PK\x03\x04", "a zip archive"),
    (b"\x1F\x8B", "a gzip archive"),
];

/// Windows-1252 differs from Latin-1 only in bytes 0x80 to 0x9F.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}', //
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
];

pub(super) fn decode(bytes: &[u8]) -> Result<(String, Form), DecodeError> {
    if let Some((_, what)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(DecodeError::NotText(what));
    }
    if bytes.len() > limits::FILE_BYTES {
        return Err(DecodeError::TooLarge);
    }
    let (encoding, bom_len) = match bytes {
        [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
        [0xFF, 0xFE, ..] => (Encoding::Utf16 { big_endian: false }, 2),
        [0xFE, 0xFF, ..] => (Encoding::Utf16 { big_endian: true }, 2),
        [1..=255, 0, 1..=255, 0, ..] => (Encoding::Utf16 { big_endian: false }, 0),
        [0, 1..=255, 0, 1..=255, ..] => (Encoding::Utf16 { big_endian: true }, 0),
        _ if str::from_utf8(bytes).is_ok() => (Encoding::Utf8, 0),
        _ => (Encoding::Windows1252, 0),
    };
    let body = &bytes[bom_len..];
    let text = match encoding {
        Encoding::Utf8 => String::from_utf8(body.to_vec()).map_err(|_| DecodeError::NotText("damaged UTF-8"))?,
        Encoding::Utf16 { big_endian } => from_utf16(body, big_endian).ok_or(DecodeError::NotText("damaged UTF-16"))?,
        Encoding::Windows1252 => body.iter().map(|&byte| from_windows_1252(byte)).collect(),
    };
    if text.contains('\0') {
        return Err(DecodeError::NotText("binary data"));
    }
    Ok((text, Form { encoding, bom: bom_len > 0 }))
}

/// A text that Windows-1252 can no longer hold is written as UTF-8, so no character is lost.
pub(super) fn encode(text: &str, form: Form) -> Vec<u8> {
    let bom = if form.bom { "\u{FEFF}" } else { "" };
    match form.encoding {
        Encoding::Utf8 => [bom, text].concat().into_bytes(),
        Encoding::Utf16 { big_endian } => (bom.encode_utf16().chain(text.encode_utf16()))
            .flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes })
            .collect(),
        Encoding::Windows1252 => {
            text.chars().map(to_windows_1252).collect::<Option<_>>().unwrap_or_else(|| text.into())
        }
    }
}

pub(super) fn first_unencodable(text: &str, form: Form) -> Option<(usize, char)> {
    let text = if form.encoding == Encoding::Windows1252 { text } else { "" };
    text.char_indices().find(|(_, letter)| to_windows_1252(*letter).is_none())
}

fn from_utf16(bytes: &[u8], big_endian: bool) -> Option<String> {
    let (pairs, []) = bytes.as_chunks::<2>() else { return None };
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

fn from_windows_1252(byte: u8) -> char {
    match byte {
        0x80..=0x9F => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    }
}

fn to_windows_1252(letter: char) -> Option<u8> {
    match u8::try_from(letter) {
        Ok(byte @ (..0x80 | 0xA0..)) => Some(byte),
        _ => WINDOWS_1252.iter().position(|&known| known == letter).map(|index| 0x80 + index as u8),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_its_bytes_back() {
        let files: [&[u8]; 6] = [
            "a: €\r\n".as_bytes(),
            "\u{FEFF}a: €\r\n".as_bytes(),
            b"a: \x80\r\n",
            b"\xFF\xFEa\0:\0 \0\xAC\x20\r\0\n\0",
            b"\xFE\xFF\0a\0:\0 \x20\xAC\0\r\0\n",
            b"a\0:\0 \0\xAC\x20\r\0\n\0",
        ];
        for bytes in files {
            let (text, form) = decode(bytes).unwrap();
            assert_eq!(text, "a: €\r\n");
            assert_eq!(encode(&text, form), bytes);
        }
    }

    #[test]
    fn a_character_outside_windows_1252_moves_the_file_to_utf8() {
        let (_, form) = decode(b"caf\xE9").unwrap();
        assert_eq!(encode("café 😀", form), "café 😀".as_bytes());
    }

    #[test]
    fn other_kinds_of_file_are_named() {
        assert_eq!(decode(b"\x89PNG\r\n").unwrap_err(), DecodeError::NotText("a PNG picture"));
        assert_eq!(decode(b"RIFF\x10\0\0\0WEBP").unwrap_err(), DecodeError::NotText("binary data"));
        assert_eq!(decode(b"\xFF\xFEa\0b").unwrap_err(), DecodeError::NotText("damaged UTF-16"));
    }
}
