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

/// An edge that meets more edges than this is laid again by itself.
const MOST_MET: usize = 4;

/// Costs, in pixels of length.
const TURN: u32 = 36;
const CROSSING: u32 = 170;
const ALONG_ANOTHER: u32 = 400;
/// How many times its length it costs to go up, against the flow of the drawing.
const UPHILL: i32 = 3;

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

#[derive(Clone, Default)]
struct Way {
    /// A state is a cell and an axis: twice the cell's number, plus one if it is upright. A turn passes through both.
    states: Vec<usize>,
    bounds: Rect,
}

/// A wire, with what is often asked of it.
struct Strand {
    from: Port,
    to: Port,
    nets: [u32; 2],
}

/// The states that wait for a visit. Each is its estimate, and then its state.
#[derive(Default)]
struct Frontier {
    /// The least of those that have come since the last visit. It is mostly the next, and then never enters the heap.
    fresh: Option<u64>,
    heap: BinaryHeap<Reverse<u64>>,
}

impl Frontier {
    fn push(&mut self, estimate: u32, state: usize) {
        let entry = u64::from(estimate) << 32 | state as u64;
        match &mut self.fresh {
            Some(fresh) => {
                self.heap.push(Reverse(entry.max(*fresh)));
                *fresh = entry.min(*fresh);
            }
            None => self.fresh = Some(entry),
        }
    }

    fn pop(&mut self) -> Option<(u32, usize)> {
        let entry = match self.fresh.take() {
            Some(fresh) => match self.heap.peek_mut().filter(|least| least.0 < fresh) {
                Some(mut least) => std::mem::replace(&mut least.0, fresh),
                None => fresh,
            },
            None => self.heap.pop()?.0,
        };
        Some(((entry >> 32) as u32, entry as u32 as usize))
    }
}

pub(super) struct Maze {
    xs: Vec<i32>,
    ys: Vec<i32>,
    ground: Vec<Ground>,
    tracks: Vec<Track>,
    /// For each state: the search that last reached it, at what cost, and from which state.
    reached: Vec<[u32; 3]>,
    searches: u32,
    /// For each cell, whether the edge that is being improved meets another there.
    is_met: Vec<bool>,
    effort: usize,
    /// In sixteenths. Above 16 the estimate is too high, which trades the very best way for far fewer visits.
    haste: u32,
    /// Among many edges crossings cannot be helped, and looking for a way round each takes long.
    crossing: u32,
}

/// The multiples of `TRACK` in these ranges.
fn lines(ranges: impl Iterator<Item = (f64, f64)>) -> Vec<i32> {
    let mut ranges: Vec<_> =
        ranges.map(|(from, to)| ((from / TRACK).floor() as i32, (to / TRACK).ceil() as i32)).collect();
    sorted::sort(&mut ranges);
    let mut all = Vec::new();
    let mut next = i32::MIN;
    for (first, last) in ranges {
        all.extend((first.max(next)..=last).map(|line| line * TRACK as i32));
        next = next.max(last + 1);
    }
    all
}

/// Those strictly between two values.
fn between(lines: &[i32], from: f64, to: f64) -> std::ops::Range<usize> {
    let first = lines.partition_point(|line| f64::from(*line) <= from);
    first..lines.partition_point(|line| f64::from(*line) < to).max(first)
}

/// What it costs to go this far down, or up.
fn climb(down: i32) -> u32 {
    down.max(-UPHILL * down) as u32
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
            is_met: vec![false; cells],
            effort: EFFORT,
            haste,
            crossing,
        })
    }

    /// A route for each wire that has none in `kept`, if one is found.
    pub fn solve(mut self, wires: &[Wire], kept: &[Option<Arc<Route>>]) -> Vec<Option<Route>> {
        let strand = |wire: &Wire| Strand { from: wire.from, to: wire.to, nets: wire.nets() };
        let wires = &wires.iter().map(strand).collect::<Vec<_>>();
        for (wire, route) in wires.iter().zip(kept).filter_map(|(wire, route)| Some((wire, route.as_ref()?))) {
            self.lay_new(&self.way_of(route), wire);
        }
        let mut order: Vec<_> = (0..wires.len()).filter(|index| kept[*index].is_none()).collect();
        sorted::sort_by_key(&mut order, |index| wires[*index].from.middle().distance(wires[*index].to.middle()) as u32);
        let mut ways = vec![Way::default(); wires.len()];
        for &index in &order {
            ways[index] = self.search(&wires[index]).map(|(way, _)| way).unwrap_or_default();
            self.lay_new(&ways[index].states, &wires[index]);
        }
        self.effort = self.effort.min(EFFORT_TO_IMPROVE);
        // Those that share a track with a stranger are the hardest to follow.
        sorted::sort_by_cached_key(&mut order, |index| {
            let nets = wires[*index].nets;
            Reverse(
                ways[*index]
                    .states
                    .iter()
                    .filter(|state| self.tracks[**state].count > 1 && self.tracks[**state].strangers(nets) > 0)
                    .count(),
            )
        });
        let mut tried_at = vec![0; wires.len()];
        for &index in order.iter().chain(&order) {
            if self.effort > 0 {
                self.improve(index, wires, &mut ways, &mut tried_at[index]);
            }
        }
        let route = |(way, wire): (&Way, &Strand)| {
            let corners = way.states.iter().map(|state| self.point(state / 2));
            let start = Point::new(corners.clone().next()?.x, wire.from.y);
            let end = Point::new(corners.clone().next_back()?.x, wire.to.y);
            Some(Route::through([start].into_iter().chain(corners).chain([end])))
        };
        ways.iter().zip(wires).map(route).collect()
    }

    /// Lays an edge again before the edges that it meets, and keeps the result if it costs less.
    /// `tried_at` is what they cost when that was last tried.
    fn improve(&mut self, index: usize, wires: &[Strand], ways: &mut [Way], tried_at: &mut u32) {
        let nets = wires[index].nets;
        self.lay(&ways[index].states, &wires[index], false);
        let is_met = |cell: &usize| (0..2).any(|axis| self.tracks[2 * cell + axis].strangers(nets) > 0);
        let met: Vec<_> = ways[index].states.iter().map(|state| state / 2).filter(is_met).collect();
        if met.is_empty() {
            return self.lay(&ways[index].states, &wires[index], true);
        }
        met.iter().for_each(|cell| self.is_met[*cell] = true);
        let is_stranger = |other: &usize| wires[*other].nets.iter().zip(nets).all(|(a, b)| *a != b);
        let around = Rect::holding(met.iter().map(|cell| self.square(*cell))).unwrap_or_default();
        let meets = |other: &usize| {
            let Way { states, bounds } = &ways[*other];
            bounds.overlaps(around) && states.iter().any(|state| self.is_met[state / 2])
        };
        let mut group: Vec<_> = (0..wires.len()).filter(is_stranger).filter(meets).take(MOST_MET + 1).collect();
        met.iter().for_each(|cell| self.is_met[*cell] = false);
        if group.len() > MOST_MET {
            group.clear();
        }
        group.iter().for_each(|other| self.lay(&ways[*other].states, &wires[*other], false));
        group.insert(0, index);
        let mut old_cost = 0;
        for &member in &group {
            old_cost += self.price(&ways[member].states, &wires[member]);
            self.lay(&ways[member].states, &wires[member], true);
        }
        // If nothing has changed for them, it would fail as it did then.
        if std::mem::replace(tried_at, old_cost) == old_cost {
            return;
        }
        group.iter().for_each(|member| self.lay(&ways[*member].states, &wires[*member], false));
        let mut new_cost = 0;
        let mut new_ways = Vec::new();
        for &member in &group {
            let Some((way, cost)) = self.search(&wires[member]).filter(|(_, cost)| new_cost + cost < old_cost) else {
                break;
            };
            new_cost += cost;
            self.lay_new(&way.states, &wires[member]);
            new_ways.push(way);
        }
        if new_ways.len() == group.len() {
            return group.into_iter().zip(new_ways).for_each(|(member, way)| ways[member] = way);
        }
        group.iter().zip(&new_ways).for_each(|(member, way)| self.lay(&way.states, &wires[*member], false));
        group.iter().for_each(|member| self.lay(&ways[*member].states, &wires[*member], true));
    }

    fn point(&self, cell: usize) -> Point {
        Point::new(self.xs[cell % self.xs.len()].into(), self.ys[cell / self.xs.len()].into())
    }

    fn square(&self, cell: usize) -> Rect {
        Rect::around(self.point(cell), Point::new(TRACK, TRACK))
    }

    /// The states of a route that was found earlier, as far as this grid has its lines.
    fn way_of(&self, route: &Route) -> Vec<usize> {
        let near = |lines: &[i32], a: f64, b: f64| between(lines, a.min(b) - TRACK / 2.0, a.max(b) + TRACK / 2.0);
        let states = route.points.windows(2).flat_map(|piece| {
            let columns = near(&self.xs, piece[0].x, piece[1].x);
            let axis = usize::from(piece[0].x == piece[1].x);
            near(&self.ys, piece[0].y, piece[1].y)
                .flat_map(move |row| columns.clone().map(move |column| (row, column, axis)))
        });
        states.map(|(row, column, axis)| 2 * (row * self.xs.len() + column) + axis).collect()
    }

    /// Puts a way on the tracks, or takes it off.
    fn lay(&mut self, way: &[usize], wire: &Strand, is_on: bool) {
        let sign = if is_on { 1 } else { u32::MAX };
        let nets = wire.nets.map(|net| net.wrapping_mul(sign));
        for &state in way {
            let track = &mut self.tracks[state];
            track.count = track.count.wrapping_add(sign);
            track.nets = [track.nets[0].wrapping_add(nets[0]), track.nets[1].wrapping_add(nets[1])];
        }
    }

    /// Puts a way on the tracks for the first time. The marks beside it stay when it is taken off.
    fn lay_new(&mut self, way: &[usize], wire: &Strand) {
        self.lay(way, wire, true);
        let bits = bits(wire.nets);
        for &state in way {
            let aside = if state % 2 == 1 { 2 } else { 2 * self.xs.len() };
            for away in (1..BESIDE + 1).map(|lines| lines * aside) {
                for neighbour in [state + away, state.wrapping_sub(away)] {
                    if let Some(track) = self.tracks.get_mut(neighbour) {
                        track.beside |= bits;
                    }
                }
            }
        }
    }

    /// What it costs to enter a state after running `length`. No length is a turn.
    #[inline(always)]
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

    fn start_cost(&self, state: usize, wire: &Strand) -> u32 {
        self.toll(state, TRACK as u32, wire.nets) + Self::off_centre(wire.from, self.point(state / 2).x)
    }

    fn price(&self, way: &[usize], wire: &Strand) -> u32 {
        let (Some(first), Some(last)) = (way.first(), way.last()) else { return 0 };
        let width = self.xs.len();
        let step = |pair: &[usize]| {
            let [from, to] = [pair[0] / 2, pair[1] / 2];
            let length = match pair[1] % 2 {
                0 => self.xs[to % width].abs_diff(self.xs[from % width]),
                _ => climb(self.ys[to / width] - self.ys[from / width]),
            };
            self.toll(pair[1], length, wire.nets)
        };
        self.start_cost(*first, wire)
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

    /// Goes from `state`, which has cost `cost`, to `next`. If that is the best way there so far, it gives its cost.
    #[inline(always)]
    fn reach(&mut self, state: usize, next: usize, cost: u32, length: u32, nets: [u32; 2]) -> Option<u32> {
        let [search, least, _] = self.reached[next];
        // With too high an estimate, going through a state again for a little less would never end.
        let is_better = |total: u32| search != self.searches || total + self.haste - 17 < least;
        if !is_better(cost) || self.ground[next / 2] == Ground::Card {
            return None;
        }
        let total = Some(cost + self.toll(next, length, nets)).filter(|total| is_better(*total))?;
        self.reached[next] = [self.searches, total, state as u32];
        Some(total)
    }

    fn search(&mut self, wire: &Strand) -> Option<(Way, u32)> {
        let width = self.xs.len();
        let (first_row, first_columns) = self.door(wire.from, true)?;
        let (last_row, last_columns) = self.door(wire.to, false)?;
        let goal = (self.xs[last_columns.start], self.xs[last_columns.end - 1], self.ys[last_row]);
        let haste = self.haste;
        let estimate = |x: i32, y: i32, axis: usize| {
            let aside = (goal.0 - x).max(x - goal.1).max(0) as u32;
            let turns = if axis == 0 { 1 } else { 2 * u32::from(aside > 0) };
            (aside + climb(goal.2 - y)) * haste / 16 + turns * TURN / 2
        };
        self.searches += 1;
        let mut open = Frontier::default();
        for column in first_columns.filter(|column| self.ground[first_row * width + column] != Ground::Card) {
            let state = 2 * (first_row * width + column) + 1;
            let cost = self.start_cost(state, wire);
            self.reached[state] = [self.searches, cost, state as u32];
            open.push(cost + estimate(self.xs[column], self.ys[first_row], 1), state);
        }
        let mut best = None::<(u32, usize)>;
        let mut left = EFFORT_FOR_ONE;
        while let Some((whole, state)) = open.pop().filter(|(whole, _)| best.is_none_or(|(cost, _)| *whole < cost)) {
            let (row, column, axis) = (state / 2 / width, state / 2 % width, state % 2);
            let x = self.xs[column];
            let y = self.ys[row];
            let cost = self.reached[state][1];
            if whole > cost + estimate(x, y, axis) {
                continue;
            }
            left = left.checked_sub(1)?;
            self.effort = self.effort.checked_sub(1)?;
            if axis == 1 && row == last_row && last_columns.contains(&column) {
                let whole = cost + Self::off_centre(wire.to, x.into());
                best = best.filter(|(least, _)| *least <= whole).or(Some((whole, state)));
            }
            if let Some(total) = self.reach(state, state ^ 1, cost, 0, wire.nets) {
                open.push(total + estimate(x, y, 1 - axis), state ^ 1);
            }
            for step in [-1, 1] {
                let (next, x, y, length) = if axis == 0 {
                    let Some(&to) = self.xs.get(column.wrapping_add_signed(step)) else { continue };
                    (state.wrapping_add_signed(2 * step), to, y, to.abs_diff(x))
                } else {
                    let Some(&to) = self.ys.get(row.wrapping_add_signed(step)) else { continue };
                    (state.wrapping_add_signed(2 * step * width as isize), x, to, climb(to - y))
                };
                if let Some(total) = self.reach(state, next, cost, length, wire.nets) {
                    open.push(total + estimate(x, y, axis), next);
                }
            }
        }
        let (cost, last) = best?;
        let before = |state: &usize| Some(self.reached[*state][2] as usize).filter(|before| before != state);
        let mut states: Vec<_> = std::iter::successors(Some(last), before).collect();
        states.reverse();
        let turns = states.windows(2).filter(|pair| pair[0] ^ pair[1] == 1).map(|pair| pair[0]);
        let bounds = Rect::holding(turns.chain([states[0], last]).map(|state| self.square(state / 2)))?;
        Some((Way { states, bounds }, cost))
    }
}
