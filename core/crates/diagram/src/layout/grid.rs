//! Gives each box of a connected graph a cell of a grid, so that arrows point down, are short, and seldom cross.
//!
//! The boxes are dropped into rows from the top, and then moved about by simulated annealing. Layers alone would make a
//! strip as wide as the fullest of them; here a box may stand in any row that its arrows allow.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tosca_syntax::sorted;

use super::{Arrow, Point};

/// What a crossing costs, as the length of an arrow in pixels.
const CROSSING: f64 = 420.0;
/// Among more arrows than this, crossings take too long to count.
const MOST_COUNTED: usize = 260;
/// A cell's width, in the units in which crossings are found.
const FINE: i32 = 64;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Cell {
    pub column: i32,
    pub row: i32,
}

/// What all the grids that are tried for one graph have in common.
pub(super) struct Problem<'a> {
    /// They have no cycle.
    pub arrows: &'a [Arrow],
    /// For each arrow, whether it must point down.
    pub is_strict: Vec<bool>,
    /// Each box's arrows.
    pub incident: Vec<Vec<usize>>,
    /// The most strict arrows on any way down from each box.
    pub heights: Vec<usize>,
    /// Each box's place in an order from left to right.
    pub across: Vec<usize>,
    /// From one cell to the next.
    pub pitch: Point,
}

pub(super) struct Grid<'a> {
    problem: &'a Problem<'a>,
    columns: i32,
    /// Row by row.
    occupants: Vec<Option<usize>>,
    pub cells: Vec<Cell>,
    weights: Vec<f64>,
    /// Each arrow as a straight line, and how many others it crosses. Both are empty if crossings are not counted.
    lines: Vec<Line>,
    crossed: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Line {
    from: usize,
    to: usize,
    start: (i32, i32),
    end: (i32, i32),
}

impl Line {
    fn crosses(&self, other: &Self) -> bool {
        let is_apart = self.start.1.max(self.end.1) < other.start.1.min(other.end.1)
            || other.start.1.max(other.end.1) < self.start.1.min(self.end.1)
            || self.start.0.max(self.end.0) < other.start.0.min(other.end.0)
            || other.start.0.max(other.end.0) < self.start.0.min(self.end.0);
        let parts = |line: &Self, other: &Self| {
            let side = |(x, y): (i32, i32)| {
                ((line.end.0 - line.start.0) * (y - line.start.1) - (line.end.1 - line.start.1) * (x - line.start.0))
                    .signum()
            };
            side(other.start) * side(other.end) < 0
        };
        !is_apart && self.from != other.from && self.to != other.to && parts(self, other) && parts(other, self)
    }
}

/// A box's place across, a little off its cell's middle, so that no line runs exactly through a third box.
pub(super) fn across(node: usize, cell: Cell) -> i32 {
    cell.column * FINE + (node * 37 % 23) as i32 - 11
}

impl<'a> Grid<'a> {
    /// It has as many rows as it needs, and at least `rows`.
    pub fn new(problem: &'a Problem<'a>, columns: usize, rows: usize) -> Self {
        let degree = |node: usize| problem.incident[node].len() as f64;
        // A hub cannot be near all of its neighbours, so the small clusters come first.
        let weight =
            |arrow: &Arrow| if arrow.holds { 2.4 } else { 1.2 } / degree(arrow.from).max(degree(arrow.to)).powf(0.2);
        let mut grid = Self {
            problem,
            columns: columns as i32,
            occupants: vec![None; columns * rows],
            cells: vec![Cell::default(); problem.incident.len()],
            weights: problem.arrows.iter().map(weight).collect(),
            lines: Vec::new(),
            crossed: Vec::new(),
        };
        grid.drop_in();
        if problem.arrows.len() <= MOST_COUNTED {
            grid.lines = (0..problem.arrows.len()).map(|arrow| grid.line(arrow)).collect();
            grid.crossed = grid.lines.iter().map(|line| grid.crossings_of(line)).collect();
        }
        grid
    }

    pub fn crossings(&self) -> u32 {
        self.crossed.iter().sum::<u32>() / 2
    }

    fn slot(&self, cell: Cell) -> usize {
        (cell.row * self.columns + cell.column) as usize
    }

    /// The boxes with the longest way down go first. Each takes the highest row that has room.
    fn drop_in(&mut self) {
        let Problem { arrows, is_strict, incident, heights, across, .. } = self.problem;
        let count = self.cells.len();
        let columns = self.columns as usize;
        let strict = |node: usize| incident[node].iter().filter(|arrow| is_strict[**arrow]).map(|arrow| arrows[*arrow]);
        let mut waiting: Vec<_> =
            (0..count).map(|node| strict(node).filter(|arrow| arrow.to == node).count()).collect();
        // Among equals, a row takes its boxes from all the way across.
        let turn = |node: usize| (heights[node], Reverse((across[node] % count.div_ceil(columns), node)));
        let mut ready: BinaryHeap<_> = (0..count).filter(|node| waiting[*node] == 0).map(turn).collect();
        let mut filled = Vec::new();
        while let Some((_, Reverse((_, node)))) = ready.pop() {
            let above =
                strict(node).filter(|arrow| arrow.to == node).map(|arrow| self.cells[arrow.from].row as usize + 1);
            let highest = above.max().unwrap_or(0);
            let row =
                (highest..).find(|row| filled.get(*row).is_none_or(|filled| *filled < columns)).unwrap_or(highest);
            filled.resize(filled.len().max(row + 1), 0);
            filled[row] += 1;
            self.occupants.resize(self.occupants.len().max((row + 1) * columns), None);
            let wanted = across[node] * columns / count;
            let free = (0..columns).filter(|column| self.occupants[row * columns + column].is_none());
            let column = free.min_by_key(|column| column.abs_diff(wanted)).unwrap_or(wanted);
            self.cells[node] = Cell { column: column as i32, row: row as i32 };
            self.occupants[row * columns + column] = Some(node);
            for arrow in strict(node).filter(|arrow| arrow.from == node) {
                waiting[arrow.to] -= 1;
                ready.extend((waiting[arrow.to] == 0).then(|| turn(arrow.to)));
            }
        }
    }

    fn line(&self, arrow: usize) -> Line {
        let Arrow { from, to, .. } = self.problem.arrows[arrow];
        let point = |node: usize| (across(node, self.cells[node]), self.cells[node].row);
        Line { from, to, start: point(from), end: point(to) }
    }

    fn crossings_of(&self, line: &Line) -> u32 {
        self.lines.iter().filter(|other| line.crosses(other)).count() as u32
    }

    fn length(&self, arrow: usize) -> f64 {
        let Arrow { from, to, .. } = self.problem.arrows[arrow];
        let [from, to] = [from, to].map(|node| self.cells[node]);
        let pitch = self.problem.pitch;
        let length =
            pitch.x * f64::from((to.column - from.column).abs()) + pitch.y * f64::from((to.row - from.row).abs());
        match to.row > from.row {
            true => self.weights[arrow] * length,
            false if self.problem.is_strict[arrow] => f64::INFINITY,
            // It has to go round both of its ends.
            false => self.weights[arrow] * (length + pitch.x + pitch.y * f64::from(1 + 3 * (from.row - to.row))),
        }
    }

    /// The moves that bring a box to a cell: a swap, or a shove of the boxes there towards the nearest gap.
    fn moves_to(&self, node: usize, to: Cell, shove: i32, moves: &mut Vec<(usize, Cell)>) {
        moves.clear();
        moves.push((node, to));
        let mut cell = to;
        while let Some(other) = self.occupants[self.slot(cell)].filter(|other| *other != node) {
            cell.column += shove;
            if shove == 0 || moves.len() > 3 || !(0..self.columns).contains(&cell.column) {
                return moves.push((other, self.cells[node]));
            }
            moves.push((other, cell));
        }
    }

    /// Gives each box its cell, and notes the one that it had in its place.
    fn exchange(&mut self, moves: &mut [(usize, Cell)]) {
        moves.iter_mut().for_each(|(node, cell)| std::mem::swap(&mut self.cells[*node], cell));
    }

    /// Whether the arrows, which have been moved, cross at most `allowed` times. If so their lines are brought up to date.
    fn takes_crossings(&mut self, arrows: &[usize], allowed: f64, old: &mut Vec<Line>) -> bool {
        old.clear();
        for &arrow in arrows {
            let line = self.line(arrow);
            old.push(std::mem::replace(&mut self.lines[arrow], line));
        }
        let mut count = 0;
        let is_taken = arrows.iter().all(|arrow| {
            count += self.crossings_of(&self.lines[*arrow]);
            f64::from(count) <= allowed
        });
        if !is_taken {
            arrows.iter().zip(old).for_each(|(arrow, line)| self.lines[*arrow] = *line);
            return false;
        }
        for (&arrow, old) in arrows.iter().zip(old.iter()) {
            if self.crossed[arrow] > 0 || count > 0 {
                let new = self.lines[arrow];
                for (other, crossed) in self.lines.iter().zip(&mut self.crossed) {
                    *crossed =
                        crossed.wrapping_add(u32::from(new.crosses(other))).wrapping_sub(u32::from(old.crosses(other)));
                }
            }
        }
        arrows.iter().for_each(|arrow| self.crossed[*arrow] = self.crossings_of(&self.lines[*arrow]));
        true
    }

    /// `heat` is how much longer, in pixels, a move may make the arrows at first.
    pub fn anneal(&mut self, tries: usize, heat: f64, seed: u64) {
        let Problem { arrows, incident, .. } = self.problem;
        let rows = self.occupants.len() as i32 / self.columns;
        let mut random = fastrand::Rng::with_seed(seed);
        let mut moves = Vec::new();
        let mut moved = Vec::new();
        let mut old_lines = Vec::new();
        for done in 0..tries {
            // With 32 bits, WebAssembly draws the same numbers.
            let node = random.u32(..self.cells.len() as u32) as usize;
            let own = &incident[node];
            // Try a place near the box, or near one of its neighbours.
            let near = match own.get(random.u32(..2 * own.len().max(1) as u32) as usize) {
                Some(&arrow) if arrows[arrow].from == node => {
                    Cell { row: self.cells[arrows[arrow].to].row - 1, ..self.cells[arrows[arrow].to] }
                }
                Some(&arrow) => Cell { row: self.cells[arrows[arrow].from].row + 1, ..self.cells[arrows[arrow].from] },
                None => self.cells[node],
            };
            let row = if random.bool() { self.cells[node].row } else { near.row + random.i32(-1..=1) };
            let to = Cell { column: near.column + random.i32(-2..=2), row };
            if !(0..self.columns).contains(&to.column) || !(0..rows).contains(&to.row) || to == self.cells[node] {
                continue;
            }
            self.moves_to(node, to, random.i32(-1..=1), &mut moves);
            moved.clear();
            moved.extend(moves.iter().flat_map(|(node, _)| &incident[*node]));
            sorted::sort(&mut moved);
            moved.dedup();
            let left = 1.0 - done as f64 / tries as f64;
            let leeway = heat * left * left * random.f64() * random.f64() * 4.0;
            let length = |grid: &Self| moved.iter().map(|arrow| grid.length(*arrow)).sum::<f64>();
            let before = length(self);
            self.exchange(&mut moves);
            let spare = before + leeway - length(self);
            let is_taken = if self.lines.is_empty() {
                spare >= 0.0
            } else {
                let allowed = f64::from(moved.iter().map(|arrow| self.crossed[*arrow]).sum::<u32>()) + spare / CROSSING;
                allowed >= 0.0 && self.takes_crossings(&moved, allowed, &mut old_lines)
            };
            if !is_taken {
                self.exchange(&mut moves);
                continue;
            }
            for (_, cell) in &moves {
                let slot = self.slot(*cell);
                self.occupants[slot] = None;
            }
            for (node, _) in &moves {
                let slot = self.slot(self.cells[*node]);
                self.occupants[slot] = Some(*node);
            }
        }
    }
}
