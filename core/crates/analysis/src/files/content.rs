//! What a file holds.

use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tosca_syntax::source::{DecodeError, Encoding, Source, limits};

use crate::csar::Packed;

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Not decoded: an artifact, or a file that nothing has imported yet.
    Bytes(Arc<[u8]>),
    Text(Source),
    Packed(Packed),
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes.into())
    }
}

impl Content {
    /// Fails only for a file that is damaged inside its archive.
    pub fn to_bytes(&self) -> std::io::Result<Vec<u8>> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.to_vec()),
            Self::Text(source) => Ok(source.to_bytes()),
            Self::Packed(packed) => packed.unpack(),
        }
    }

    /// Whether the two have the same bytes.
    pub fn is_saved_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bytes(bytes), Self::Text(text)) | (Self::Text(text), Self::Bytes(bytes)) => {
                **bytes == text.to_bytes()
            }
            (Self::Text(one), Self::Text(other)) if !one.is_saved_like(other) => one.to_bytes() == other.to_bytes(),
            _ => self == other,
        }
    }

    /// Whether it is a disk image or the like: too large to copy about, and not text that is in use.
    pub fn is_bulky(&self) -> bool {
        match self {
            Self::Bytes(bytes) => bytes.len() > limits::BULKY_BYTES,
            Self::Text(_) => false,
            Self::Packed(_) => true,
        }
    }

    pub fn decoded(&self) -> Result<Source, DecodeError> {
        self.decoded_or(None)
    }

    /// `named` is the encoding of those of a project's files that are not UTF-8.
    pub fn decoded_or(&self, named: Option<Encoding>) -> Result<Source, DecodeError> {
        match self {
            Self::Bytes(bytes) => Source::decode_or(bytes, named),
            Self::Text(source) => Ok(source.clone()),
            Self::Packed(_) => Err(DecodeError::TooLarge),
        }
    }
}

/// Tells a file from another version of it. A zip records both numbers, so a packed image need not be read for them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub size: u64,
    pub crc32: u32,
}

impl Fingerprint {
    pub fn of(content: impl io::Read) -> io::Result<Self> {
        let mut reader = flate2::CrcReader::new(content);
        let size = io::copy(&mut reader, &mut io::sink())?;
        Ok(Self { size, crc32: reader.crc().sum() })
    }
}
