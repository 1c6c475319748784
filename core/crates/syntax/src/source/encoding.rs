//! Bytes to text and back. An encoding is never guessed: a byte order mark or a person names it, or else it is UTF-8.

use std::fmt;
use std::sync::Arc;

use encoding_rs::{ISO_2022_JP, WINDOWS_1252};

use super::codec::{Codec, Unicode};
use super::diff::differing;
use super::limits;

/// An encoding that a person has named.
#[derive(Clone, Copy, Debug)]
pub struct Encoding(&'static dyn Codec);

const UTF_8: Encoding = Encoding(&Unicode::Utf8);
const UTF_16LE: Encoding = Encoding(&Unicode::Utf16Le);
const UTF_16BE: Encoding = Encoding(&Unicode::Utf16Be);

impl PartialEq for Encoding {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Encoding {}

impl Encoding {
    /// The labels are those of the WHATWG's Encoding Standard. ISO-2022-JP is not among them: a line of it cannot be
    /// written without knowing the lines before.
    pub fn for_label(label: &str) -> Option<Self> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())?;
        let unicode = [UTF_8, UTF_16LE, UTF_16BE].into_iter().find(|unicode| unicode.name() == known.name());
        unicode.or((known != ISO_2022_JP).then_some(Self(known)))
    }

    /// The one that a byte order mark at the start names, and the mark's length.
    fn for_bom(bytes: &[u8]) -> Option<(Self, usize)> {
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => Some((UTF_8, 3)),
            [0xFF, 0xFE, ..] => Some((UTF_16LE, 2)),
            [0xFE, 0xFF, ..] => Some((UTF_16BE, 2)),
            _ => None,
        }
    }

    fn is_utf16(self) -> bool {
        self == UTF_16LE || self == UTF_16BE
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Whether a name that is given for many files at once is meant for this one. It is not for one that has UTF-8 text.
    pub(super) fn is_meant_for(self, bytes: &[u8]) -> bool {
        let is_utf8_text = !bytes.contains(&0) && str::from_utf8(bytes).is_ok();
        !is_utf8_text || (bytes.is_ascii() && !self.is_utf16())
    }

    /// What version 1 of the stored formats means by a file that has no byte order mark and is given no encoding.
    pub fn implied_by_version_1(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
            _ => str::from_utf8(bytes).is_err().then_some(Self(WINDOWS_1252)),
        }
    }
}

/// How a text was saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TextForm {
    pub encoding: Encoding,
    has_bom: bool,
    /// Kept only where encoding the text would give other bytes.
    pub original: Option<Arc<Original>>,
}

impl Default for TextForm {
    fn default() -> Self {
        Self { encoding: UTF_8, has_bom: false, original: None }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Original {
    bytes: Vec<u8>,
    pub text: String,
    pub bad_byte: Option<BadByte>,
}

/// The first byte that is not text in the encoding that a file was read with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadByte {
    pub value: u8,
    /// Of the replacement character that stands for it in the text.
    pub offset: usize,
    pub encoding: Encoding,
    pub follows_bom: bool,
}

/// Why some bytes are not a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecodeError {
    TooLarge,
    /// The offset of the first.
    Nul(usize),
    DamagedUtf16,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "this file is larger than the limit of {} MB", limits::FILE_BYTES >> 20),
            Self::Nul(offset) => write!(
                f,
                "this file is not YAML text, since byte {} is zero; it is binary data, or UTF-16 without a byte order mark",
                offset + 1
            ),
            Self::DamagedUtf16 => write!(f, "this file is damaged UTF-16, not YAML text"),
        }
    }
}

/// What is not text in the encoding becomes U+FFFD, and the form keeps the bytes.
pub(super) fn decode(bytes: &[u8], named: Option<Encoding>) -> Result<(String, TextForm), DecodeError> {
    let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or((named.unwrap_or(UTF_8), 0));
    let is_utf16 = encoding.is_utf16();
    let nul = match is_utf16 {
        true => bytes.chunks(2).position(|unit| unit == [0, 0]).map(|unit| unit * 2),
        false => bytes.iter().position(|byte| *byte == 0),
    };
    if let Some(offset) = nul {
        return Err(DecodeError::Nul(offset));
    }
    if bytes.len() > limits::FILE_BYTES {
        return Err(DecodeError::TooLarge);
    }
    let body = &bytes[bom_length..];
    let text = encoding.0.decode(body);
    let fault = encoding.0.first_fault(body);
    if fault.is_some() && is_utf16 {
        return Err(DecodeError::DamagedUtf16);
    }
    let mut form = TextForm { encoding, has_bom: bom_length > 0, original: None };
    // Shift_JIS and Big5, among others, have two spellings for some characters.
    if fault.is_some() || (encoding != UTF_8 && encode(&text, &form) != bytes) {
        let bad_byte = fault.map(|(value, offset)| BadByte { value, offset, encoding, follows_bom: form.has_bom });
        form.original = Some(Arc::new(Original { bytes: bytes.into(), text: text.to_string(), bad_byte }));
    }
    Ok((text.into_owned(), form))
}

/// A line that is as it was read keeps its bytes. A text that the encoding can no longer hold is written as UTF-8, so
/// that no character is lost.
pub(super) fn encode(text: &str, form: &TextForm) -> Vec<u8> {
    let marked = |text| [if form.has_bom { "\u{FEFF}" } else { "" }, text].concat();
    match &form.original {
        Some(original) if original.text == text => original.bytes.clone(),
        _ if first_unencodable(text, form).is_some() => text.into(),
        None => form.encoding.0.encode(&marked(text)),
        Some(original) => {
            let texts = [marked(&original.text), marked(text)];
            let [old, new] = texts.each_ref().map(|text| text.split_inclusive(['\r', '\n']).collect::<Vec<_>>());
            let saved: Vec<_> = original.bytes.split_inclusive(|byte| b"\r\n".contains(byte)).collect();
            let mut bytes = Vec::new();
            let mut copied = 0;
            for hunk in differing(&old, &new) {
                bytes.extend(saved.get(copied..hunk.old.start).unwrap_or_default().concat());
                bytes.extend(form.encoding.0.encode(&new[hunk.new].concat()));
                copied = hunk.old.end;
            }
            bytes.extend(saved.get(copied..).unwrap_or_default().concat());
            bytes
        }
    }
}

/// The first character that would not read back as itself. Shift_JIS, for one, writes `¥` as a backslash.
pub(super) fn first_unencodable(text: &str, form: &TextForm) -> Option<(usize, char)> {
    let Encoding(codec) = form.encoding;
    let is_unchanged = form.original.as_ref().is_some_and(|original| original.text == text);
    if form.encoding == UTF_8 || form.encoding.is_utf16() || is_unchanged {
        return None;
    }
    let bytes = codec.encode(text);
    let read_back = codec.decode(&bytes);
    let mut letters = read_back.chars();
    text.char_indices().find(|(_, letter)| letters.next() != Some(*letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_its_bytes_back() {
        let files: [(&[u8], _); 6] = [
            ("a: €\r\n".as_bytes(), None),
            ("\u{FEFF}a: €\r\n".as_bytes(), Some("latin1")),
            (b"a: \x80\r\n", Some("latin1")),
            (b"\xFF\xFEa\0:\0 \0\xAC\x20\r\0\n\0", None),
            (b"\xFE\xFF\0a\0:\0 \x20\xAC\0\r\0\n", None),
            (b"a\0:\0 \0\xAC\x20\r\0\n\0", Some("utf-16le")),
        ];
        for (bytes, label) in files {
            let (text, form) = decode(bytes, label.and_then(Encoding::for_label)).unwrap();
            assert_eq!(text, "a: €\r\n");
            assert_eq!(encode(&text, &form), bytes);
        }
    }

    #[test]
    fn any_bytes_come_back_and_an_edit_keeps_the_other_lines() {
        let mut random = fastrand::Rng::with_seed(6);
        for round in 0..4000 {
            let label = ["utf-8", "shift_jis", "big5", "gb18030", "euc-jp", "euc-kr", "windows-1253"][round % 7];
            let byte = |_| if random.u8(..8) == 0 { b'\n' } else { random.u8(1..) };
            let bytes = [b"a".to_vec(), (0..round % 12).map(byte).collect()].concat();
            let (text, form) = decode(&bytes, Encoding::for_label(label)).unwrap();
            assert_eq!(encode(&text, &form), bytes, "{label}");
            let edited = format!("new\n{text}");
            if first_unencodable(&edited, &form).is_none() {
                assert_eq!(encode(&edited, &form), [b"new\n", &bytes[..]].concat(), "{label}");
            }
        }
    }

    #[test]
    fn a_character_that_the_encoding_lacks_moves_the_file_to_utf8() {
        let (_, form) = decode(b"caf\xE9", Encoding::for_label("latin1")).unwrap();
        assert_eq!(encode("café 😀", &form), "café 😀".as_bytes());
        let (_, form) = decode(b"a", Encoding::for_label("sjis")).unwrap();
        assert_eq!(first_unencodable("5 ¥", &form), Some((2, '¥')));
    }

    #[test]
    fn what_is_not_text_is_refused() {
        assert_eq!(decode(b"RIFF\x10\0\0\0WEBP", None).unwrap_err(), DecodeError::Nul(5));
        assert_eq!(decode(b"\xFF\xFEa\0b", None).unwrap_err(), DecodeError::DamagedUtf16);
    }
}
