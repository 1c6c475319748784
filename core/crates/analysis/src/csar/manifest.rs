//! The digests and signatures of an ETSI SOL004 package. They stand in its manifest, or in `TOSCA.meta`.

use std::io::{self, Read};
use std::ops::Range;

use sha2::digest::DynDigest;
use tosca_syntax::source::{Source, TextEdit, apply_edits, path};

use super::meta::{self, fields, is_meta, lines_about, unfolded};

/// One file's digest.
pub struct Digest {
    pub file: String,
    pub algorithm: String,
    /// Where the hash is written.
    pub hash: Range<usize>,
}

impl Digest {
    /// The path of its file. It starts from the listing's package, or else from the workspace's top.
    pub fn file_among(&self, listing: &str, exists: impl Fn(&str) -> bool) -> Option<String> {
        let places = [meta::top(listing), ""].map(|top| path::join(top, self.file.trim_start_matches('/')));
        places.into_iter().find(|path| exists(path)).filter(|path| path != listing)
    }

    /// Whether it gives this hash.
    pub fn is(&self, listing: &Source, hash: &str) -> bool {
        hash.eq_ignore_ascii_case(&listing.text()[self.hash.clone()])
    }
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

/// The lines of the last entry for a file. The indented ones under `non_mano_artifact_sets` only sort files into sets.
pub fn last_entry(text: &str) -> Option<Range<usize>> {
    let fields = fields(text);
    let sets = fields.iter().position(|(key, _)| *key == "non_mano_artifact_sets").unwrap_or(fields.len());
    let sources = (0..fields.len()).rev().filter(|index| fields[*index].0 == "Source");
    let mut entries = sources.map(|index| (index, lines_about(text, &fields[index..])));
    let (_, lines) = entries.find(|(index, lines)| *index < sets || !text[lines.clone()].starts_with([' ', '\t']))?;
    Some(lines.start..lines.start + text[lines].trim_end().len())
}

/// The edit that adds entries after the last one. They have a digest if the others do, with a hash yet to be filled in.
pub(super) fn with_entries(source: &Source, names: &[&String]) -> Option<TextEdit> {
    let last = last_entry(source.text()).filter(|_| !names.is_empty())?;
    let newline = source.lines().newline(last.start);
    let is_known = |algorithm: &String| matches!(hash(algorithm, io::empty()), Ok(Some(_)));
    let digest = digests(source.text()).pop().map(|digest| {
        let algorithm = Some(digest.algorithm).filter(is_known).unwrap_or_else(|| "SHA-256".into());
        format!("{newline}Algorithm: {algorithm}{newline}Hash: 0")
    });
    let entry = |name: &&String| format!("{newline}{newline}Source: {name}{}", digest.as_deref().unwrap_or_default());
    Some(TextEdit::insert(source.lines().end(last.end), names.iter().map(entry).collect::<String>()))
}

/// The edits that give a digest to each entry of a file that has none, with a hash yet to be filled in.
pub(super) fn with_digests(source: &Source, is_file: impl Fn(&str) -> bool) -> Vec<TextEdit> {
    let text = source.text();
    let digested: Vec<_> = digests(text).into_iter().map(|digest| digest.file).collect();
    let entries = fields(text).into_iter().take_while(|(key, _)| *key != "non_mano_artifact_sets");
    let lacks = |file: String| is_file(&file) && !digested.contains(&file);
    let bare = entries.filter(|(key, place)| *key == "Source" && lacks(unfolded(&text[place.clone()])));
    let newline = source.lines().newline(0);
    bare.map(|(_, place)| TextEdit::insert(place.end, format!("{newline}Algorithm: SHA-256{newline}Hash: 0"))).collect()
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

/// The text after these edits. Its own signature was over the old text, and goes.
pub(super) fn renewed(source: &Source, mut edits: Vec<TextEdit>) -> Source {
    edits.extend(own_signature(source).map(TextEdit::delete));
    source.with_text(apply_edits(source.text(), edits))
}
