//! Finds right-angled ways between the cards, by A* on a grid.
//!
//! Edges to the same port share a track, like a bus. Others keep to their own where there is room.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Index, Point};

const CELL: f64 = 12.0;
/// A drawing with more cells than this keeps plain curves.
const MOST_CELLS: f64 = 1_000_000.0;
/// Cells visited for one edge, and for all. Edges past that keep plain curves.
const EFFORT: (usize, usize) = (60_000, 3_000_000);

/// What one step costs: on a track to the same port, on no track, and on another's.
const SHARED: u32 = 7;
const FREE: u32 = 10;
const TAKEN: u32 = 34;
const TURN: u32 = 50;

pub(super) struct Maze {
    origin: Point,
    columns: usize,
    walls: Vec<bool>,
    /// A state is a cell and an axis: twice the cell's number, plus one if it is vertical.
    /// For each, the goal cell of the edge that runs there.
    tracks: Vec<u32>,
    /// For each state: the search that last reached it, at what cost, and from which state.
    reached: Vec<[u32; 3]>,
    searches: u32,
    effort: usize,
}

impl Maze {
    pub fn new(cards: &Index) -> Option<Self> {
        let area = cards.bounds()?.grown(8.0 * CELL, 8.0 * CELL);
        let columns = (area.width / CELL).ceil() + 1.0;
        let rows = (area.height / CELL).ceil() + 1.0;
        if columns * rows > MOST_CELLS {
            return None;
        }
        let (columns, cells) = (columns as usize, (columns * rows) as usize);
        let walls = (0..cells)
            .map(|cell| {
                cell < columns || cell >= cells - columns || cell % columns == 0 || cell % columns == columns - 1
            })
            .collect();
        let mut maze = Self {
            origin: area.corner(),
            columns,
            walls,
            tracks: vec![0; 2 * cells],
            reached: vec![[0; 3]; 2 * cells],
            searches: 0,
            effort: EFFORT.1,
        };
        for (_, card) in cards.within(area) {
            let wall = card.grown(8.0, 20.0);
            let first = maze.cell(wall.corner());
            let last = maze.cell(wall.corner() + wall.size());
            for row in first / columns..=last / columns {
                maze.walls[row * columns + first % columns..=row * columns + last % columns].fill(true);
            }
        }
        Some(maze)
    }

    fn cell(&self, point: Point) -> usize {
        let at = ((point - self.origin) * (1.0 / CELL)).rounded();
        (at.y as usize * self.columns + (at.x as usize).min(self.columns - 1)).min(self.walls.len() - 1)
    }

    fn point(&self, cell: usize) -> Point {
        self.origin + Point::new((cell % self.columns) as f64, (cell / self.columns) as f64) * CELL
    }

    /// The first open cell straight below or above a port.
    fn doorway(&self, port: Point, down: f64) -> Option<usize> {
        (1..=4)
            .map(|step| self.cell(port + Point::new(0.0, down * CELL * f64::from(step))))
            .find(|&cell| !self.walls[cell])
    }

    /// Marks the tracks that a route runs on.
    pub fn occupy(&mut self, points: &[Point]) {
        let Some(goal) = points.last().and_then(|&end| self.doorway(end, -1.0)) else { return };
        for piece in points.windows(2) {
            let a = self.cell(piece[0]);
            let b = self.cell(piece[1]);
            let vertical = a % self.columns == b % self.columns;
            for cell in (a.min(b)..=a.max(b)).step_by(if vertical { self.columns } else { 1 }) {
                self.tracks[2 * cell + usize::from(vertical)] = goal as u32;
            }
        }
    }

    /// The corners of a way from one port to the other, both included.
    pub fn solve(&mut self, from: Point, to: Point) -> Option<Vec<Point>> {
        let start = self.doorway(from, 1.0)?;
        let goal = self.doorway(to, -1.0)?;
        let columns = self.columns;
        // It overestimates a little, which trades the very shortest way for far fewer visits.
        let estimate = |cell: usize| {
            ((cell % columns).abs_diff(goal % columns) + (cell / columns).abs_diff(goal / columns)) as u32 * (FREE + 1)
        };
        self.searches += 1;
        let first = 2 * start + 1;
        self.reached[first] = [self.searches, 0, first as u32];
        let mut open = BinaryHeap::from([(Reverse(estimate(start)), 0, first)]);
        for _ in 0..EFFORT.0 {
            self.effort = self.effort.checked_sub(1)?;
            let (_, cost, state) = open.pop()?;
            let cell = state / 2;
            if cell == goal {
                return Some(self.corners(state, from, to));
            }
            if cost > self.reached[state][1] {
                continue;
            }
            for (next, axis) in [(cell + columns, 1), (cell - 1, 0), (cell + 1, 0), (cell - columns, 1)] {
                let step = match self.tracks[2 * next + axis] as usize {
                    _ if self.walls[next] => continue,
                    0 => FREE,
                    owner if owner == goal => SHARED,
                    _ => TAKEN,
                };
                let total = cost + step + if axis == state % 2 { 0 } else { TURN };
                let [search, best, _] = self.reached[2 * next + axis];
                if search != self.searches || total < best {
                    self.reached[2 * next + axis] = [self.searches, total, state as u32];
                    open.push((Reverse(total + estimate(next)), total, 2 * next + axis));
                }
            }
        }
        None
    }

    fn corners(&self, last: usize, from: Point, to: Point) -> Vec<Point> {
        let mut points = vec![to];
        // It enters its target vertically.
        let mut state = last;
        let mut axis = 1;
        loop {
            if state % 2 != axis {
                points.push(self.point(state / 2));
            }
            axis = state % 2;
            match self.reached[state][2] as usize {
                before if before == state => break,
                before => state = before,
            }
        }
        points.push(from);
        points.reverse();
        // The ports lie between the grid's columns.
        let count = points.len();
        if count > 3 {
            (points[1].x, points[count - 2].x) = (from.x, to.x);
        }
        points
    }
}
