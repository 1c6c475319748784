//! Gives each box of a connected graph a cell of a grid, so that arrows point down, are short, and seldom cross.
//!
//! The boxes are dropped into rows from the top, and then moved about by simulated annealing. Layers alone would make a
//! strip as wide as the fullest of them; here a box may stand in any row that its arrows allow.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::crossings::{Crossings, FINE, Segment};
use super::{Arrow, Point};

/// What a crossing costs, as the length of an arrow in pixels.
const CROSSING: f64 = 420.0;
/// Among more arrows than this, crossings take too long to count.
const MOST_COUNTED: usize = 260;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Cell {
    pub column: i32,
    pub row: i32,
}

/// What all the grids that are tried for one graph have in common.
pub(super) struct GridGraph<'a> {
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
    problem: &'a GridGraph<'a>,
    columns: i32,
    /// Row by row.
    occupants: Vec<Option<usize>>,
    pub cells: Vec<Cell>,
    springs: Vec<Spring>,
    /// `None` if they are not counted.
    crossings: Option<Crossings>,
}

/// What the annealing keeps of an arrow.
struct Spring {
    from: usize,
    to: usize,
    /// How far each end is off the middle of its cell.
    offsets: [i32; 2],
    is_strict: bool,
    weight: f64,
    /// Its weighted length now.
    length: f64,
    /// The last try that moved it.
    tried: usize,
}

impl Spring {
    /// `None` if it must point down, and does not.
    fn length_among(&self, cells: &[Cell], pitch: Point) -> Option<f64> {
        let from = cells[self.from];
        let to = cells[self.to];
        let length =
            pitch.x * f64::from((to.column - from.column).abs()) + pitch.y * f64::from((to.row - from.row).abs());
        match to.row > from.row {
            true => Some(self.weight * length),
            false if self.is_strict => None,
            // It has to go round both of its ends.
            false => Some(self.weight * (length + pitch.x + pitch.y * f64::from(1 + 3 * (from.row - to.row)))),
        }
    }

    fn line(&self, cells: &[Cell]) -> Segment {
        let point = |cell: Cell, offset: i32| (cell.column * FINE + offset, cell.row);
        let start = point(cells[self.from], self.offsets[0]);
        let end = point(cells[self.to], self.offsets[1]);
        Segment { from: self.from, to: self.to, start, end }
    }
}

/// A box's place across, a little off its cell's middle, so that no line runs exactly through a third box.
pub(super) fn across(node: usize, cell: Cell) -> i32 {
    cell.column * FINE + (node * 37 % 23) as i32 - 11
}

impl<'a> Grid<'a> {
    /// It has as many rows as it needs, and at least `rows`.
    pub fn new(problem: &'a GridGraph<'a>, columns: usize, rows: usize) -> Self {
        let degree = |node: usize| problem.incident[node].len() as f64;
        // A hub cannot be near all of its neighbours, so the small clusters come first.
        let weight =
            |arrow: &Arrow| if arrow.holds { 2.4 } else { 1.2 } / degree(arrow.from).max(degree(arrow.to)).powf(0.2);
        let mut grid = Self {
            problem,
            columns: columns as i32,
            occupants: vec![None; columns * rows],
            cells: vec![Cell::default(); problem.incident.len()],
            springs: Vec::new(),
            crossings: None,
        };
        grid.drop_in();
        for (arrow, &is_strict) in problem.arrows.iter().zip(&problem.is_strict) {
            let Arrow { from, to, .. } = *arrow;
            let offsets = [from, to].map(|node| across(node, Cell::default()));
            let spring = Spring { from, to, offsets, is_strict, weight: weight(arrow), length: 0.0, tried: usize::MAX };
            let length = spring.length_among(&grid.cells, problem.pitch).unwrap_or_default();
            grid.springs.push(Spring { length, ..spring });
        }
        if problem.arrows.len() <= MOST_COUNTED {
            let lines = grid.springs.iter().map(|spring| spring.line(&grid.cells)).collect();
            grid.crossings = Some(Crossings::new(lines, grid.cells.len(), columns, grid.occupants.len() / columns));
        }
        grid
    }

    pub fn crossings(&self) -> u32 {
        self.crossings.as_ref().map_or(0, Crossings::total)
    }

    fn slot(&self, cell: Cell) -> usize {
        (cell.row * self.columns + cell.column) as usize
    }

    /// The boxes with the longest way down go first. Each takes the highest row that has room.
    fn drop_in(&mut self) {
        let GridGraph { arrows, is_strict, incident, heights, across, .. } = self.problem;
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

    /// How much longer the arrows of these boxes have become, and which those are. `None` if one must not point as it does.
    fn stretch(&mut self, moves: &[(usize, Cell)], attempt: usize, moved: &mut Vec<usize>) -> Option<f64> {
        moved.clear();
        let mut stretch = 0.0;
        for (node, _) in moves {
            for &arrow in &self.problem.incident[*node] {
                let spring = &mut self.springs[arrow];
                if std::mem::replace(&mut spring.tried, attempt) != attempt {
                    stretch += spring.length_among(&self.cells, self.problem.pitch)? - spring.length;
                    moved.push(arrow);
                }
            }
        }
        Some(stretch)
    }

    /// Whether the moved arrows are worth their crossings, with `spare` pixels to pay for more.
    fn takes(&mut self, moved: &[usize], spare: f64) -> bool {
        let line = |arrow: usize| self.springs[arrow].line(&self.cells);
        match &mut self.crossings {
            Some(crossings) => crossings.try_move(moved, spare / CROSSING, line),
            None => spare >= 0.0,
        }
    }

    /// `heat` is how much longer, in pixels, a move may make the arrows at first.
    pub fn anneal(&mut self, tries: usize, heat: f64, seed: u64) {
        let GridGraph { arrows, incident, pitch, .. } = self.problem;
        let rows = self.occupants.len() as i32 / self.columns;
        let mut random = fastrand::Rng::with_seed(seed);
        let mut moves = Vec::new();
        let mut moved = Vec::new();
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
            let left = 1.0 - done as f64 / tries as f64;
            let leeway = heat * left * left * random.f64() * random.f64() * 4.0;
            self.exchange(&mut moves);
            if !self.stretch(&moves, done, &mut moved).is_some_and(|stretch| self.takes(&moved, leeway - stretch)) {
                self.exchange(&mut moves);
                continue;
            }
            for &arrow in &moved {
                let spring = &mut self.springs[arrow];
                spring.length = spring.length_among(&self.cells, *pitch).unwrap_or_default();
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
