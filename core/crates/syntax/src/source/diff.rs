//! Where two texts differ.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

use super::lines_with_ends;

/// A longer line, such as a whole file of JSON, is compared piece by piece.
const LONG_LINE_BYTES: usize = 400;

/// A stretch of the old side, and the stretch of the new side that took its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// The runs of pieces that differ, by their indexes.
pub fn differing(old: &[&str], new: &[&str]) -> Vec<Hunk> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let indexes = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks().map(|hunk| Hunk { old: indexes(hunk.before), new: indexes(hunk.after) }).collect()
}

/// The runs of lines that differ, by their offsets.
pub fn differing_lines(old: &str, new: &str) -> Vec<Hunk> {
    fn pieces(text: &str) -> Vec<&str> {
        let split = |line| str::split_inclusive(line, move |letter| letter == ',' && line.len() > LONG_LINE_BYTES);
        lines_with_ends(text).flat_map(split).collect()
    }
    fn offsets(pieces: &[&str]) -> Vec<usize> {
        let ends = pieces.iter().scan(0, |end, piece| {
            *end += piece.len();
            Some(*end)
        });
        std::iter::once(0).chain(ends).collect()
    }
    let [old, new] = [old, new].map(pieces);
    let [old_offsets, new_offsets] = [&old, &new].map(|pieces| offsets(pieces));
    let in_offsets = |Hunk { old, new }| Hunk {
        old: old_offsets[old.start]..old_offsets[old.end],
        new: new_offsets[new.start]..new_offsets[new.end],
    };
    differing(&old, &new).into_iter().map(in_offsets).collect()
}
