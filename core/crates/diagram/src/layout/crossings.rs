//! Counts the crossings of straight lines that move about on a grid.
//!
//! Lines are kept in sets of bits by the rows and columns that they reach, so that few need to be held against another.

use std::ops::Range;

/// A cell's width, in the units of a line's ends.
pub(super) const FINE: i32 = 64;
const BITS: usize = u64::BITS as usize;

#[derive(Clone, Copy)]
pub(super) struct Segment {
    /// Boxes. Two lines from the same box never cross, nor do two to the same box.
    pub from: usize,
    pub to: usize,
    /// Each is a place across, less than half a cell from a column, and a row.
    pub start: (i32, i32),
    pub end: (i32, i32),
}

impl Segment {
    fn parts(&self, other: &Self) -> bool {
        let side = |(x, y): (i32, i32)| {
            (self.end.0 - self.start.0) * (y - self.start.1) - (self.end.1 - self.start.1) * (x - self.start.0)
        };
        i64::from(side(other.start)) * i64::from(side(other.end)) < 0
    }

    fn crosses(&self, other: &Self) -> bool {
        self.parts(other) && other.parts(self)
    }

    fn rows(&self) -> Range<usize> {
        self.start.1.min(self.end.1) as usize..self.start.1.max(self.end.1) as usize
    }

    fn columns(&self) -> Range<usize> {
        let column = |across: i32| (across + FINE / 2) as usize / FINE as usize;
        column(self.start.0.min(self.end.0))..column(self.start.0.max(self.end.0)) + 1
    }
}

/// For each place along an axis, the lines that start before it and those that end after it.
struct Axis(Vec<[u64; 2]>);

impl Axis {
    fn new(length: usize) -> Self {
        Self(vec![[0; 2]; length + 1])
    }

    fn add(&mut self, bit: u64, stretch: Range<usize>) {
        self.0[stretch.start + 1..].iter_mut().for_each(|[started, _]| *started |= bit);
        self.0[..stretch.end].iter_mut().for_each(|[_, unended]| *unended |= bit);
    }

    fn shift(&mut self, bit: u64, old: Range<usize>, new: Range<usize>) {
        let starts = old.start.min(new.start) + 1..old.start.max(new.start) + 1;
        let ends = old.end.min(new.end)..old.end.max(new.end);
        self.0[starts].iter_mut().for_each(|[started, _]| *started ^= bit);
        self.0[ends].iter_mut().for_each(|[_, unended]| *unended ^= bit);
    }

    fn overlapping(&self, stretch: &Range<usize>) -> u64 {
        self.0[stretch.end][0] & self.0[stretch.start][1]
    }
}

/// As many lines as a word has bits.
struct Block {
    rows: Axis,
    columns: Axis,
    /// For each box, the lines that leave it and those that enter it.
    ends: Vec<[u64; 2]>,
    /// For each line of any block, those that cross it.
    crossing: Vec<u64>,
    /// Those that are being tried elsewhere than the axes say.
    moving: u64,
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

fn bit(index: usize) -> u64 {
    1 << (index % BITS)
}

pub(super) struct Crossings {
    lines: Vec<Segment>,
    /// How many others each line crosses.
    counts: Vec<u32>,
    blocks: Vec<Block>,
    /// The lines as the axes have them.
    old: Vec<Segment>,
    /// What crossed each line where it was last tried, block by block.
    found: Vec<u64>,
}

impl Crossings {
    pub fn new(lines: Vec<Segment>, boxes: usize, columns: usize, rows: usize) -> Self {
        let block = |own: &[Segment]| {
            let ends = vec![[0; 2]; boxes];
            let crossing = vec![0; lines.len()];
            let mut block = Block { rows: Axis::new(rows), columns: Axis::new(columns), ends, crossing, moving: 0 };
            for (index, line) in own.iter().enumerate() {
                block.rows.add(bit(index), line.rows());
                block.columns.add(bit(index), line.columns());
                block.ends[line.from][0] |= bit(index);
                block.ends[line.to][1] |= bit(index);
            }
            block
        };
        let blocks: Vec<_> = lines.chunks(BITS).map(block).collect();
        let found = vec![0; lines.len() * blocks.len()];
        let mut all = Self { blocks, counts: vec![0; lines.len()], old: lines.clone(), lines, found };
        let indexes: Vec<_> = (0..all.lines.len()).collect();
        indexes.iter().for_each(|index| _ = all.find(*index));
        all.settle(&indexes);
        all
    }

    pub fn total(&self) -> u32 {
        self.counts.iter().sum::<u32>() / 2
    }

    /// Notes which lines cross this one, and counts them.
    fn find(&mut self, index: usize) -> u32 {
        let line = self.lines[index];
        let rows = line.rows();
        let columns = line.columns();
        let found = &mut self.found[index * self.blocks.len()..];
        let mut count = 0;
        for (number, (block, found)) in self.blocks.iter().zip(found).enumerate() {
            let near = block.rows.overlapping(&rows) & block.columns.overlapping(&columns) | block.moving;
            let related = block.ends[line.from][0] | block.ends[line.to][1];
            *found = 0;
            for other in members(near & !related) {
                if line.crosses(&self.lines[number * BITS + other]) {
                    *found |= bit(other);
                    count += 1;
                }
            }
        }
        count
    }

    /// Moves some lines to where `line` says, unless they would then cross more than `more` times more than now.
    pub fn try_move(&mut self, moved: &[usize], more: f64, line: impl Fn(usize) -> Segment) -> bool {
        let allowed = f64::from(moved.iter().map(|index| self.counts[*index]).sum::<u32>()) + more;
        if allowed < 0.0 {
            return false;
        }
        for &index in moved {
            self.lines[index] = line(index);
            self.blocks[index / BITS].moving |= bit(index);
        }
        let mut count = 0;
        let is_taken = moved.iter().all(|index| {
            count += self.find(*index);
            f64::from(count) <= allowed
        });
        if is_taken {
            self.settle(moved);
        } else {
            moved.iter().for_each(|index| self.lines[*index] = self.old[*index]);
        }
        self.blocks.iter_mut().for_each(|block| block.moving = 0);
        is_taken
    }

    /// Takes in the new places of these lines, and what has been found to cross them there.
    fn settle(&mut self, moved: &[usize]) {
        for &index in moved {
            for (number, &now) in (0..self.blocks.len()).zip(&self.found[index * self.blocks.len()..]) {
                let before = std::mem::replace(&mut self.blocks[number].crossing[index], now);
                for other in members(before ^ now).map(|other| number * BITS + other) {
                    let change = if now & bit(other) == 0 { -1 } else { 1 };
                    self.blocks[index / BITS].crossing[other] ^= bit(index);
                    self.counts[index] = self.counts[index].wrapping_add_signed(change);
                    self.counts[other] = self.counts[other].wrapping_add_signed(change);
                }
            }
            let new = self.lines[index];
            let old = std::mem::replace(&mut self.old[index], new);
            let block = &mut self.blocks[index / BITS];
            block.rows.shift(bit(index), old.rows(), new.rows());
            block.columns.shift(bit(index), old.columns(), new.columns());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_crossings_that_holding_each_line_against_every_other_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        let ends: Vec<_> = (0..150).map(|_| [random.usize(..40), random.usize(..40)]).collect();
        let mut place = || (random.i32(0..9) * FINE + random.i32(-11..=11), random.i32(0..6));
        let mut places: Vec<_> = (0..40).map(|_| place()).collect();
        let line = |places: &[(i32, i32)], index: usize| {
            let [from, to] = ends[index];
            Segment { from, to, start: places[from], end: places[to] }
        };
        let mut crossings = Crossings::new((0..150).map(|index| line(&places, index)).collect(), 40, 9, 6);
        for node in (0..40).cycle().take(120) {
            let old = std::mem::replace(&mut places[node], place());
            let moved: Vec<_> = (0..150).filter(|index| ends[*index].contains(&node)).collect();
            if !crossings.try_move(&moved, 5.0, |index| line(&places, index)) {
                places[node] = old;
            }
            let lines: Vec<_> = (0..150).map(|index| line(&places, index)).collect();
            for (own, count) in lines.iter().zip(&crossings.counts) {
                let others = lines.iter().filter(|other| own.from != other.from && own.to != other.to);
                assert_eq!(others.filter(|other| own.crosses(other)).count(), *count as usize);
            }
        }
    }
}
