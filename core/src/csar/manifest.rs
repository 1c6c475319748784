//! The digests and signatures of an ETSI SOL004 package. They stand in its manifest, or in `TOSCA.meta`.

use std::io::{self, Read};
use std::ops::Range;

use sha2::digest::DynDigest;

use super::meta::{fields, is_meta, unfolded};
use crate::source::{Source, TextEdit, apply_edits, path};

/// One file's digest.
pub struct Digest {
    pub file: String,
    pub algorithm: String,
    /// Where the hash is written.
    pub hash: Range<usize>,
}

/// Whether a file at this path may list digests.
pub fn may_list_digests(path: &str) -> bool {
    is_meta(path) || path.ends_with(".mf")
}

pub fn digests(text: &str) -> Vec<Digest> {
    let mut blocks: Vec<Digest> = Vec::new();
    for (key, value) in fields(text) {
        match (key, blocks.last_mut()) {
            ("Source" | "Name", _) => {
                blocks.push(Digest { file: unfolded(&text[value]), algorithm: String::new(), hash: 0..0 })
            }
            ("Algorithm", Some(block)) => block.algorithm = text[value].into(),
            ("Hash", Some(block)) => block.hash = value,
            _ => {}
        }
    }
    blocks.retain(|block| !block.hash.is_empty() && !path::is_url(&block.file));
    blocks
}

/// In lower-case hexadecimal. `None` for an algorithm that is not one of SHA-2.
pub fn hash(algorithm: &str, mut content: impl Read) -> io::Result<Option<String>> {
    let mut hasher: Box<dyn DynDigest> = match algorithm.to_ascii_uppercase().replace('-', "").as_str() {
        "SHA224" => Box::<sha2::Sha224>::default(),
        "SHA256" => Box::<sha2::Sha256>::default(),
        "SHA384" => Box::<sha2::Sha384>::default(),
        "SHA512" => Box::<sha2::Sha512>::default(),
        _ => return Ok(None),
    };
    let mut buffer = vec![0; 1 << 16];
    while let count @ 1.. = content.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
    }
    Ok(Some(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()))
}

/// The lines of the signature that a manifest ends with.
fn own_signature(source: &Source) -> Option<Range<usize>> {
    let start = source.text().find("-----BEGIN CMS-----")?;
    Some(start..source.lines().next(start + source.text()[start..].find("-----END CMS-----")?))
}

/// Where the text holds a signature, or names one for a file.
pub fn signature(source: &Source) -> Option<Range<usize>> {
    let own = own_signature(source).map(|lines| lines.start..source.lines().end(lines.start));
    own.or_else(|| fields(source.text()).into_iter().find(|(key, _)| *key == "Signature").map(|(_, value)| value))
}

/// The text with new hashes. Its own signature was over the old ones, and goes.
pub fn renewed(source: &Source, mut hashes: Vec<TextEdit>) -> Source {
    hashes.extend(own_signature(source).map(TextEdit::delete));
    source.with_text(apply_edits(source.text(), hashes))
}
