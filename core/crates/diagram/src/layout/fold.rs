//! Folds a wide layered drawing onto a grid of the shape of a screen.
//!
//! Nodes are dropped onto the grid from left to right, each below what it hosts. Annealing then
//! swaps them to shorten the arrows and turn them downward, and never lifts a host above its guest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{ASPECT, Arrow, GAP, Point, Rect};

/// Swaps tried for each node, as far as the budget goes.
const TRIES: usize = 2500;

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    column: i32,
    row: i32,
}

struct Grid<'a> {
    columns: i32,
    /// Row by row.
    occupants: Vec<Option<usize>>,
    cells: Vec<Cell>,
    /// Each node's arrows, with their weights.
    arrows: Vec<Vec<(&'a Arrow, f64)>>,
}

/// `budget` is the most swaps to try.
pub(super) fn fold(rects: &[Rect], arrows: &[Arrow], budget: usize) -> Vec<Rect> {
    let count = rects.len() as f64;
    let pitch = rects.iter().fold(GAP, |sum, rect| sum + rect.size() * (1.0 / count));
    let columns = (count * 1.1 * ASPECT * pitch.y / pitch.x).sqrt().ceil() as i32;
    let mut grid = Grid {
        columns,
        occupants: Vec::new(),
        cells: vec![Cell { column: 0, row: 0 }; rects.len()],
        arrows: vec![Vec::new(); rects.len()],
    };
    let mut degrees = vec![0.0f64; rects.len()];
    for end in arrows.iter().flat_map(|arrow| [arrow.from, arrow.to]) {
        degrees[end] += 1.0;
    }
    for arrow in arrows {
        // A hub cannot be near all of its neighbours, so the small clusters come first.
        let weight = if arrow.hosts { 3.0 } else { 1.0 } / degrees[arrow.from].max(degrees[arrow.to]).sqrt();
        grid.arrows[arrow.from].push((arrow, weight));
        grid.arrows[arrow.to].push((arrow, weight));
    }
    grid.drop_in(rects);
    grid.anneal(budget);
    grid.rects(rects)
}

impl Grid<'_> {
    fn slot(&self, cell: Cell) -> usize {
        (cell.row * self.columns + cell.column) as usize
    }

    fn drop_in(&mut self, rects: &[Rect]) {
        let mut across: Vec<usize> = (0..rects.len()).collect();
        across.sort_by(|&a, &b| rects[a].center().x.total_cmp(&rects[b].center().x));
        let mut place = vec![0; rects.len()];
        for (index, &node) in across.iter().enumerate() {
            place[node] = index;
        }
        let guests = |grid: &Self, node: usize| {
            grid.arrows[node]
                .iter()
                .filter(|(arrow, _)| arrow.hosts && arrow.to == node)
                .map(|(arrow, _)| arrow.from)
                .collect::<Vec<_>>()
        };
        let mut waiting: Vec<usize> = (0..rects.len()).map(|node| guests(self, node).len()).collect();
        let mut ready: BinaryHeap<_> =
            (0..rects.len()).filter(|&node| waiting[node] == 0).map(|node| Reverse((place[node], node))).collect();
        while let Some(Reverse((_, node))) = ready.pop() {
            let wanted = (place[node] * self.columns as usize / rects.len()) as i32;
            let mut cell = Cell {
                column: wanted,
                row: guests(self, node).iter().map(|&guest| self.cells[guest].row + 1).max().unwrap_or(0),
            };
            while self.occupants.get(self.slot(cell)).is_some_and(Option::is_some) {
                cell.row += 1;
            }
            self.occupants.resize(self.occupants.len().max(((cell.row + 1) * self.columns) as usize), None);
            self.put(Some(node), cell);
            for (arrow, _) in self.arrows[node].iter().filter(|(arrow, _)| arrow.hosts && arrow.from == node) {
                waiting[arrow.to] -= 1;
                ready.extend((waiting[arrow.to] == 0).then_some(Reverse((place[arrow.to], arrow.to))));
            }
        }
        // One spare row, for room to shuffle in.
        self.occupants.resize(self.occupants.len() + self.columns as usize, None);
    }

    fn put(&mut self, node: Option<usize>, cell: Cell) {
        let slot = self.slot(cell);
        self.occupants[slot] = node;
        if let Some(node) = node {
            self.cells[node] = cell;
        }
    }

    fn cost(&self, node: Option<usize>) -> f64 {
        let of_arrow = |&(arrow, weight): &(&Arrow, f64)| {
            let from = self.cells[arrow.from];
            let to = self.cells[arrow.to];
            let length = 1.6 * f64::from((to.column - from.column).abs()) + f64::from((to.row - from.row).abs());
            match to.row > from.row {
                true => weight * length,
                false if arrow.hosts => 1e9,
                false => weight * (1.5 * length + 4.0) + 0.5,
            }
        };
        node.map_or(0.0, |node| self.arrows[node].iter().map(of_arrow).sum())
    }

    fn anneal(&mut self, budget: usize) {
        let count = self.cells.len();
        let rows = self.occupants.len() as i32 / self.columns;
        let tries = (count * TRIES).min(budget);
        // With few tries for each node, start cool, so as not to lose the order that they came in.
        let heat = 1.5 * (tries as f64 / (count * TRIES) as f64);
        let mut state = 0x2545_F491_4F6C_DD1D_u64;
        let mut below = |bound: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            ((state >> 33) % bound as u64) as usize
        };
        for done in 0..tries {
            let node = below(count);
            // Try a place near the node, or near one of its neighbours.
            let near = match self.arrows[node].get(below(2 * self.arrows[node].len().max(1))) {
                Some((arrow, _)) => self.cells[arrow.from + arrow.to - node],
                None => self.cells[node],
            };
            let from = self.cells[node];
            let to = Cell { column: near.column + below(5) as i32 - 2, row: near.row + below(5) as i32 - 2 };
            if !(0..self.columns).contains(&to.column) || !(0..rows).contains(&to.row) || to == from {
                continue;
            }
            let other = self.occupants[self.slot(to)];
            let before = self.cost(Some(node)) + self.cost(other);
            self.put(Some(node), to);
            self.put(other, from);
            let left = 1.0 - done as f64 / tries as f64;
            if self.cost(Some(node)) + self.cost(other) - before > heat * left * left * below(100) as f64 / 50.0 {
                self.put(Some(node), from);
                self.put(other, to);
            }
        }
    }

    /// Each column is as wide as its widest card. Empty rows and columns take no space.
    fn rects(&self, rects: &[Rect]) -> Vec<Rect> {
        let centers = |count: usize, line: fn(&Cell) -> i32, extent: &dyn Fn(&Rect) -> f64| {
            let mut extents = vec![0.0f64; count];
            for (cell, rect) in self.cells.iter().zip(rects) {
                extents[line(cell) as usize] = extents[line(cell) as usize].max(extent(rect));
            }
            extents
                .into_iter()
                .scan(0.0, |end, extent| Some(std::mem::replace(end, *end + extent) + extent / 2.0))
                .collect::<Vec<_>>()
        };
        let xs = centers(self.columns as usize, |cell| cell.column, &|rect| rect.width + GAP.x + 16.0);
        let ys =
            centers(self.occupants.len() / self.columns as usize, |cell| cell.row, &|rect| rect.height + GAP.y + 16.0);
        self.cells
            .iter()
            .zip(rects)
            .map(|(cell, rect)| Rect::around(Point::new(xs[cell.column as usize], ys[cell.row as usize]), rect.size()))
            .collect()
    }
}
