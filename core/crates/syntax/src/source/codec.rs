//! The two libraries that turn bytes into text and back: the standard one for Unicode, and `encoding_rs` for the rest.
//!
//! Any call of `encoding_rs` brings in all of its tables, 170 KB when gzipped. Behind a trait, only code that names such
//! an encoding reaches them, so the page can load them after the drawing.

use std::borrow::Cow;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use encoding_rs::DecoderResult;

pub(super) trait Codec: Debug + Sync + RefUnwindSafe {
    fn name(&'static self) -> &'static str;
    /// What is not text becomes U+FFFD.
    fn decode<'a>(&'static self, bytes: &'a [u8]) -> Cow<'a, str>;
    fn encode(&'static self, text: &str) -> Vec<u8>;
    /// The first byte that is not text, and the length of the text before it.
    fn first_fault(&'static self, bytes: &[u8]) -> Option<(u8, usize)>;
}

#[derive(Debug)]
pub(super) enum Unicode {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Unicode {
    /// Of UTF-16. `None` is a lone surrogate, or a byte that is left over.
    fn characters(&self, bytes: &[u8]) -> impl Iterator<Item = Option<char>> {
        let unit = if matches!(self, Self::Utf16Be) { u16::from_be_bytes } else { u16::from_le_bytes };
        let (pairs, rest) = bytes.as_chunks();
        char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).chain(rest.iter().map(|_| None))
    }
}

impl Codec for Unicode {
    fn name(&self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::Utf16Le => "UTF-16LE",
            Self::Utf16Be => "UTF-16BE",
        }
    }

    fn decode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        match self {
            // The strict reading is many times quicker.
            Self::Utf8 => str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed),
            _ => self.characters(bytes).map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER)).collect(),
        }
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    fn first_fault(&self, bytes: &[u8]) -> Option<(u8, usize)> {
        let (read, written) = match self {
            Self::Utf8 => str::from_utf8(bytes).err().map(|error| (error.valid_up_to(), error.valid_up_to()))?,
            _ => {
                let whole = self.characters(bytes).map_while(|found| found);
                whole.fold((0, 0), |(read, written), next| (read + 2 * next.len_utf16(), written + next.len_utf8()))
            }
        };
        Some((*bytes.get(read)?, written))
    }
}

impl Codec for encoding_rs::Encoding {
    fn name(&'static self) -> &'static str {
        encoding_rs::Encoding::name(self)
    }

    fn decode<'a>(&'static self, bytes: &'a [u8]) -> Cow<'a, str> {
        self.decode_without_bom_handling(bytes).0
    }

    fn encode(&'static self, text: &str) -> Vec<u8> {
        encoding_rs::Encoding::encode(self, text).0.into_owned()
    }

    fn first_fault(&'static self, bytes: &[u8]) -> Option<(u8, usize)> {
        let mut decoder = self.new_decoder_without_bom_handling();
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length_without_replacement(bytes.len())?);
        let (DecoderResult::Malformed(length, past), read) =
            decoder.decode_to_string_without_replacement(bytes, &mut text, true)
        else {
            return None;
        };
        Some((*bytes.get(read.checked_sub(usize::from(length + past))?)?, text.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unicode_is_read_as_browsers_read_it() {
        let pairs = [
            (&Unicode::Utf8, encoding_rs::UTF_8),
            (&Unicode::Utf16Le, encoding_rs::UTF_16LE),
            (&Unicode::Utf16Be, encoding_rs::UTF_16BE),
        ];
        let mut random = fastrand::Rng::with_seed(3);
        for (ours, theirs) in pairs {
            assert_eq!(ours.name(), theirs.name());
            for round in 0..4000 {
                let mut bytes = ours.encode("a é 日本 😀");
                let place = random.usize(..bytes.len());
                match round % 3 {
                    0 => bytes[place] = random.u8(..),
                    1 => bytes.truncate(place),
                    _ => _ = bytes.remove(place),
                }
                let fault = ours.first_fault(&bytes);
                assert_eq!(fault, theirs.first_fault(&bytes), "{ours:?} {bytes:?}");
                // Damaged UTF-16 is refused, so it matters only where the damage starts.
                if fault.is_none() || theirs == encoding_rs::UTF_8 {
                    assert_eq!(ours.decode(&bytes), Codec::decode(theirs, &bytes), "{ours:?} {bytes:?}");
                }
            }
        }
    }
}
