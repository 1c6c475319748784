//! Finds each edge a track of its own between the cards, by A* on a grid of lines.
//!
//! A way costs its length, its turns, and much more for each edge that it crosses or runs along. Short edges choose
//! first. Then each edge that meets others is taken up together with them, and they are laid again in another order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use tosca_syntax::sorted;

use super::route::{HEAD, TAIL};
use super::{Port, Route, Router, Wire};
use crate::layout::{Point, Rect, TRACK};

/// A larger drawing is left to the probe, and so are the edges for which the effort does not last.
const MOST_WIRES: usize = 450;
const MOST_CELLS: usize = 450_000;
/// States that may be visited: for one edge, for all, and for laying some again.
const EFFORT_FOR_ONE: usize = 100_000;
const EFFORT: usize = 2_500_000;
const EFFORT_TO_IMPROVE: usize = 250_000;

/// An edge that comes within this many lines of one that it shares a port with is drawn to join it.
const BESIDE: usize = 4;

/// Costs, in pixels of length.
const TURN: u32 = 36;
const CROSSING: u32 = 170;
const ALONG_ANOTHER: u32 = 400;
/// How many times its length it costs to go up, against the flow of the drawing.
const UPHILL: f64 = 3.0;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Ground {
    Open,
    NearCard,
    /// The border or the heading of a frame.
    Border,
    Card,
}

/// The edges on one state. Their nets are summed, so that one can be taken away again.
#[derive(Clone, Copy, Default)]
struct Track {
    count: u32,
    nets: [u32; 2],
    /// The bits of the nets that run, or have run, just beside it.
    beside: u32,
}

fn bits(nets: [u32; 2]) -> u32 {
    1 << (nets[0] >> 27) | 1 << (nets[1] >> 27)
}

impl Track {
    /// How many of its edges a wire with these nets must keep apart from.
    fn strangers(self, nets: [u32; 2]) -> u32 {
        let is_shared = |end: usize| self.nets[end] == nets[end].wrapping_mul(self.count);
        if is_shared(0) || is_shared(1) { 0 } else { self.count }
    }
}

/// A state is a cell and an axis: twice the cell's number, plus one if it is upright. A turn passes through both.
type Way = Vec<usize>;

pub(super) struct Maze {
    xs: Vec<f64>,
    ys: Vec<f64>,
    ground: Vec<Ground>,
    tracks: Vec<Track>,
    /// For each state: the search that last reached it, at what cost, and from which state.
    reached: Vec<[u32; 3]>,
    searches: u32,
    effort: usize,
    /// In sixteenths. Above 16 the estimate is too high, which trades the very best way for far fewer visits.
    haste: u32,
    /// Among many edges crossings cannot be helped, and looking for a way round each takes long.
    crossing: u32,
}

/// The multiples of `TRACK` in these ranges.
fn lines(ranges: impl Iterator<Item = (f64, f64)>) -> Vec<f64> {
    let mut all: Vec<_> =
        ranges.flat_map(|(from, to)| (from / TRACK).floor() as i32..=(to / TRACK).ceil() as i32).collect();
    sorted::sort(&mut all);
    all.dedup();
    all.into_iter().map(|line| f64::from(line) * TRACK).collect()
}

/// Those strictly between two values.
fn between(lines: &[f64], from: f64, to: f64) -> std::ops::Range<usize> {
    let first = lines.partition_point(|line| *line <= from);
    first..lines.partition_point(|line| *line < to).max(first)
}

impl Maze {
    pub fn new(router: &Router<'_>, wires: usize) -> Option<Self> {
        let cards = || router.cards.all();
        if wires > MOST_WIRES || cards().count() > 2 * MOST_WIRES {
            return None;
        }
        let xs = lines(cards().map(|card| (card.x - 64.0, card.right() + 64.0)));
        let ys = lines(cards().flat_map(|card| [(card.y - 88.0, card.y), (card.bottom(), card.bottom() + 88.0)]));
        let cells = Some(xs.len() * ys.len()).filter(|cells| *cells <= MOST_CELLS)?;
        let mut ground = vec![Ground::Open; cells];
        let walls = || {
            let with_ports = cards().map(|card| card.grown(7.0, router.overhang));
            with_ports.map(|card| Rect { y: card.y - HEAD, height: card.height + HEAD + TAIL, ..card })
        };
        let near = walls().map(|wall| (wall.grown(TRACK, TRACK), Ground::NearCard));
        let borders = router.borders.iter().map(|border| (border.grown(6.0, 6.0), Ground::Border));
        for (area, kind) in near.chain(borders).chain(walls().map(|wall| (wall, Ground::Card))) {
            let columns = between(&xs, area.x, area.right());
            between(&ys, area.y, area.bottom()).for_each(|row| ground[row * xs.len()..][columns.clone()].fill(kind));
        }
        let haste = 17 + wires.min(200) as u32 / 16;
        let crossing = CROSSING * 60 / wires.clamp(60, 200) as u32;
        let tracks = vec![Track::default(); 2 * cells];
        Some(Self {
            xs,
            ys,
            ground,
            tracks,
            reached: vec![[0; 3]; 2 * cells],
            searches: 0,
            effort: EFFORT,
            haste,
            crossing,
        })
    }

    /// A route for each wire that has none in `kept`, if one is found.
    pub fn solve(mut self, wires: &[Wire], kept: &[Option<Arc<Route>>]) -> Vec<Option<Route>> {
        for (wire, route) in wires.iter().zip(kept).filter_map(|(wire, route)| Some((wire, route.as_ref()?))) {
            self.lay(&self.way_of(route), wire, true);
        }
        let mut order: Vec<_> = (0..wires.len()).filter(|index| kept[*index].is_none()).collect();
        sorted::sort_by_key(&mut order, |index| wires[*index].from.middle().distance(wires[*index].to.middle()) as u32);
        let mut ways = vec![Way::new(); wires.len()];
        for &index in &order {
            ways[index] = self.search(&wires[index]).map(|(way, _)| way).unwrap_or_default();
            self.lay(&ways[index], &wires[index], true);
        }
        self.effort = self.effort.min(EFFORT_TO_IMPROVE);
        // Those that share a track with a stranger are the hardest to follow.
        sorted::sort_by_cached_key(&mut order, |index| {
            let nets = wires[*index].nets();
            Reverse(
                ways[*index]
                    .iter()
                    .filter(|state| self.tracks[**state].count > 1 && self.tracks[**state].strangers(nets) > 0)
                    .count(),
            )
        });
        for &index in order.iter().chain(&order) {
            if self.effort > 0 {
                self.improve(index, wires, &mut ways);
            }
        }
        let route = |(way, wire): (&Way, &Wire)| {
            let corners = way.iter().map(|state| self.point(state / 2));
            let start = Point::new(corners.clone().next()?.x, wire.from.y);
            let end = Point::new(corners.clone().next_back()?.x, wire.to.y);
            Some(Route::through([start].into_iter().chain(corners).chain([end])))
        };
        ways.iter().zip(wires).map(route).collect()
    }

    /// Lays an edge again before the edges that it meets, and keeps the result if it costs less.
    fn improve(&mut self, index: usize, wires: &[Wire], ways: &mut [Way]) {
        let nets = wires[index].nets();
        self.lay(&ways[index], &wires[index], false);
        let is_met = |cell: &usize| (0..2).any(|axis| self.tracks[2 * cell + axis].strangers(nets) > 0);
        let mut met: Vec<_> = ways[index].iter().map(|state| state / 2).filter(is_met).collect();
        sorted::sort(&mut met);
        let is_stranger = |other: &usize| wires[*other].nets().iter().zip(nets).all(|(a, b)| *a != b);
        let meets =
            |other: &usize| !met.is_empty() && ways[*other].iter().any(|state| met.binary_search(&(state / 2)).is_ok());
        let mut group: Vec<_> = (0..wires.len()).filter(is_stranger).filter(meets).collect();
        if group.len() > 4 {
            group.clear();
        }
        group.iter().for_each(|other| self.lay(&ways[*other], &wires[*other], false));
        group.insert(0, index);
        let mut old_cost = 0;
        for &member in &group {
            old_cost += self.price(&ways[member], &wires[member]);
            self.lay(&ways[member], &wires[member], true);
        }
        if met.is_empty() {
            return;
        }
        group.iter().for_each(|member| self.lay(&ways[*member], &wires[*member], false));
        let mut new_cost = 0;
        let mut new_ways = Vec::new();
        for &member in &group {
            let Some((way, cost)) = self.search(&wires[member]).filter(|(_, cost)| new_cost + cost < old_cost) else {
                break;
            };
            new_cost += cost;
            self.lay(&way, &wires[member], true);
            new_ways.push(way);
        }
        if new_ways.len() == group.len() {
            return group.into_iter().zip(new_ways).for_each(|(member, way)| ways[member] = way);
        }
        group.iter().zip(&new_ways).for_each(|(member, way)| self.lay(way, &wires[*member], false));
        group.iter().for_each(|member| self.lay(&ways[*member], &wires[*member], true));
    }

    fn point(&self, cell: usize) -> Point {
        Point::new(self.xs[cell % self.xs.len()], self.ys[cell / self.xs.len()])
    }

    /// The states of a route that was found earlier, as far as this grid has its lines.
    fn way_of(&self, route: &Route) -> Way {
        let near = |lines: &[f64], a: f64, b: f64| between(lines, a.min(b) - TRACK / 2.0, a.max(b) + TRACK / 2.0);
        let states = route.points.windows(2).flat_map(|piece| {
            let columns = near(&self.xs, piece[0].x, piece[1].x);
            let axis = usize::from(piece[0].x == piece[1].x);
            near(&self.ys, piece[0].y, piece[1].y)
                .flat_map(move |row| columns.clone().map(move |column| (row, column, axis)))
        });
        states.map(|(row, column, axis)| 2 * (row * self.xs.len() + column) + axis).collect()
    }

    /// Puts a way on the tracks, or takes it off.
    fn lay(&mut self, way: &[usize], wire: &Wire, is_on: bool) {
        let sign = if is_on { 1 } else { u32::MAX };
        let nets = wire.nets();
        for &state in way {
            let track = &mut self.tracks[state];
            track.count = track.count.wrapping_add(sign);
            track.nets = [0, 1].map(|end| track.nets[end].wrapping_add(nets[end].wrapping_mul(sign)));
            let aside = if state % 2 == 1 { 2 } else { 2 * self.xs.len() };
            for neighbour in (1..=BESIDE)
                .filter(|_| is_on)
                .flat_map(|lines| [state + lines * aside, state.wrapping_sub(lines * aside)])
            {
                self.tracks.get_mut(neighbour).into_iter().for_each(|track| track.beside |= bits(nets));
            }
        }
    }

    /// What it costs to enter a state after running `length`. No length is a turn.
    fn toll(&self, state: usize, length: u32, nets: [u32; 2]) -> u32 {
        let own = self.tracks[state];
        let other = self.tracks[state ^ 1];
        let plain = match length {
            0 => TURN,
            _ if self.ground[state / 2] == Ground::Border => 3 * length,
            _ if own.beside & bits(nets) != 0 => 2 * length,
            _ if self.ground[state / 2] == Ground::NearCard => length + length / 8,
            _ => length,
        };
        if own.count == 0 && other.count == 0 {
            return plain;
        }
        let along = match own.strangers(nets) {
            0 if own.count > 0 && length == 0 => TURN / 2,
            0 if own.count > 0 => length - length / 8,
            0 => plain,
            _ => plain + ALONG_ANOTHER,
        };
        along + if length == 0 { 0 } else { self.crossing * other.strangers(nets).min(4) }
    }

    /// What it costs to start or end this far from the middle of a port.
    fn off_centre(port: Port, x: f64) -> u32 {
        // Along a whole side of a card, any place will do.
        ((x - port.middle().x).abs() * if port.right - port.left > 70.0 { 0.1 } else { 1.2 }) as u32
    }

    fn start_cost(&self, state: usize, wire: &Wire, nets: [u32; 2]) -> u32 {
        self.toll(state, TRACK as u32, nets) + Self::off_centre(wire.from, self.point(state / 2).x)
    }

    fn price(&self, way: &[usize], wire: &Wire) -> u32 {
        let (Some(first), Some(last)) = (way.first(), way.last()) else { return 0 };
        let nets = wire.nets();
        let step = |pair: &[usize]| {
            let Point { x, y } = self.point(pair[1] / 2) - self.point(pair[0] / 2);
            self.toll(pair[1], (x.abs() + y.max(-UPHILL * y)) as u32, nets)
        };
        self.start_cost(*first, wire, nets)
            + way.windows(2).map(step).sum::<u32>()
            + Self::off_centre(wire.to, self.point(last / 2).x)
    }

    /// The first open row below or above a port, and the columns in which that is reached.
    fn door(&self, port: Port, is_below: bool) -> Option<(usize, std::ops::Range<usize>)> {
        let columns = between(&self.xs, port.left - 0.5, port.right + 0.5);
        let middle = columns.clone().nth(columns.len() / 2)?;
        let mut rows =
            between(&self.ys, port.y - if is_below { 0.0 } else { 36.0 }, port.y + if is_below { 30.0 } else { 0.0 });
        let is_open = |row: &usize| self.ground[row * self.xs.len() + middle] != Ground::Card;
        Some((if is_below { rows.find(is_open) } else { rows.rfind(is_open) }?, columns))
    }

    fn search(&mut self, wire: &Wire) -> Option<(Way, u32)> {
        let width = self.xs.len();
        let nets = wire.nets();
        let (first_row, first_columns) = self.door(wire.from, true)?;
        let (last_row, last_columns) = self.door(wire.to, false)?;
        let goal = (self.xs[last_columns.start], self.xs[last_columns.end - 1], self.ys[last_row]);
        let estimate = |maze: &Self, column: usize, row: usize, axis: usize| {
            let aside = (goal.0 - maze.xs[column]).max(maze.xs[column] - goal.1).max(0.0);
            let down = goal.2 - maze.ys[row];
            let turns = if axis == 0 { 1 } else { 2 * u32::from(aside > 0.0) };
            (aside + down.max(-UPHILL * down)) as u32 * maze.haste / 16 + turns * TURN / 2
        };
        let lines = [self.xs.clone(), self.ys.clone()];
        self.searches += 1;
        // Each is its estimate, and then its state.
        let mut open = BinaryHeap::new();
        for column in first_columns.filter(|column| self.ground[first_row * width + column] != Ground::Card) {
            let state = 2 * (first_row * width + column) + 1;
            let cost = self.start_cost(state, wire, nets);
            self.reached[state] = [self.searches, cost, state as u32];
            open.push(Reverse(u64::from(cost + estimate(self, column, first_row, 1)) << 32 | state as u64));
        }
        let mut best = None::<(u32, usize)>;
        let mut left = EFFORT_FOR_ONE;
        while let Some(Reverse(entry)) =
            open.pop().filter(|Reverse(entry)| best.is_none_or(|(cost, _)| entry >> 32 < cost.into()))
        {
            let state = entry as u32 as usize;
            let (row, column, axis) = (state / 2 / width, state / 2 % width, state % 2);
            let cost = self.reached[state][1];
            if (entry >> 32) as u32 > cost + estimate(self, column, row, axis) {
                continue;
            }
            left = left.checked_sub(1)?;
            self.effort = self.effort.checked_sub(1)?;
            if axis == 1 && row == last_row && last_columns.contains(&column) {
                let whole = cost + Self::off_centre(wire.to, self.xs[column]);
                best = best.filter(|(least, _)| *least <= whole).or(Some((whole, state)));
            }
            let mut reach = |row: usize, column: usize, axis: usize, length: f64| {
                let next = 2 * (row * width + column) + axis;
                if self.ground[next / 2] == Ground::Card {
                    return;
                }
                let total = cost + self.toll(next, length as u32, nets);
                let [search, least, _] = self.reached[next];
                // With too high an estimate, going through a state again for a little less would never end.
                if search != self.searches || total + self.haste - 17 < least {
                    self.reached[next] = [self.searches, total, state as u32];
                    open.push(Reverse(u64::from(total + estimate(self, column, row, axis)) << 32 | next as u64));
                }
            };
            reach(row, column, 1 - axis, 0.0);
            let at = [column, row][axis];
            for next in [at.wrapping_sub(1), at + 1] {
                if let Some(by) = lines[axis].get(next).map(|line| line - lines[axis][at]) {
                    if axis == 0 { reach(row, next, 0, by.abs()) } else { reach(next, column, 1, by.max(-UPHILL * by)) }
                }
            }
        }
        let (cost, last) = best?;
        let before = |state: &usize| Some(self.reached[*state][2] as usize).filter(|before| before != state);
        let mut way: Way = std::iter::successors(Some(last), before).collect();
        way.reverse();
        Some((way, cost))
    }
}
