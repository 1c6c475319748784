//! One connected graph: tries it on grids of a few shapes, and takes the drawing that reads best on a screen.

use tosca_syntax::sorted;

use super::cycles::{components, without_cycles};
use super::grid::{Grid, GridGraph};
use super::{ASPECT, Arrow, Point, Rect, rows};

/// A drawing that fits in this gains nothing by being smaller.
const ROOMY: Point = Point::new(700.0 * ASPECT, 700.0);
/// A box that is higher than this holds other boxes.
const TALL: f64 = 170.0;
/// Moves that are tried for each box, and for a whole graph.
const TRIES: usize = 500;
const MOST_TRIES: usize = 40_000;

pub(super) fn arrange(sizes: &[Point], arrows: &[Arrow], gap: Point) -> Vec<Rect> {
    let count = sizes.len();
    if let [only] = sizes {
        return vec![Rect::new(Point::default(), *only)];
    }
    let arrows = without_cycles(count, arrows);
    let pitch = sizes.iter().fold(gap, |sum, size| sum + *size * (1.0 / count as f64));
    // The rows of a grid that has the shape of a screen, with a fifth of its cells empty.
    let even_rows = (1.25 * count as f64 * pitch.x / pitch.y / ASPECT).sqrt();
    let mut is_strict = vec![true; arrows.len()];
    let mut heights = heights(count, &arrows, &is_strict);
    let depth = |heights: &[usize]| heights.iter().max().map_or(1, |height| height + 1);
    // A long chain is folded, and so is a short one of tall boxes, except where one box holds the next.
    let is_tall = sizes.iter().any(|size| size.y > TALL);
    if depth(&heights) as f64
        > if is_tall { (1.3 * even_rows).max(ROOMY.y / pitch.y) } else { (2.5 * even_rows).max(16.0) }
    {
        is_strict = arrows.iter().map(|arrow| arrow.holds).collect();
        heights = self::heights(count, &arrows, &is_strict);
    }
    let depth = depth(&heights);
    let mut incident = vec![Vec::new(); count];
    for (index, arrow) in arrows.iter().enumerate() {
        incident[arrow.from].push(index);
        incident[arrow.to].push(index);
    }
    let across = across(&arrows, &incident);
    let problem = GridGraph { arrows: &arrows, is_strict, incident, heights, across, pitch };

    let rows = even_rows.max(depth as f64);
    // A tall chain of hosts would otherwise have cells by the square of its length.
    let columns = ((rows * pitch.y * ASPECT).max(ROOMY.x) / pitch.x).min(32.0 * count as f64 / rows);
    // Rows to spare, and the width against a screen's.
    let shapes: &[(f64, f64)] = match count {
        ..=4 if is_tall => &[(0.0, 1.0), (1.0, 1.0)],
        ..=4 => &[(0.0, 1.0)],
        5..=24 => &[(0.0, 1.0), (1.0, 1.0), (0.0, 1.4), (1.0, 1.25), (0.0, 0.8), (-1.0, 1.2)],
        25..=60 => &[(0.0, 1.0), (1.0, 1.15), (0.0, 1.3), (1.0, 0.8)],
        _ => &[(0.0, 1.0)],
    };
    let tries = (count * TRIES * count.min(12) / 12).min(MOST_TRIES);
    // With few tries for each box it starts cool, so as not to lose the order that they came in.
    let heat = 300.0 * (tries as f64 / (count * TRIES) as f64).clamp(0.15, 1.0);
    let attempt = |(seed, (spare, width)): (usize, &(f64, f64))| {
        let mut grid =
            Grid::new(&problem, ((columns * width).round() as usize).clamp(1, count), (rows + spare).round() as usize);
        grid.anneal(tries, heat, seed as u64);
        let rects = rows::place(sizes, &arrows, &grid.cells, gap);
        (fault(&rects, &arrows, grid.crossings()), rects)
    };
    let best = shapes.iter().enumerate().map(attempt).min_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, rects)| rects).unwrap_or_default()
}

/// The more, the worse: by crossings, by the length of the arrows, and by how far out one must zoom to see it all.
fn fault(rects: &[Rect], arrows: &[Arrow], crossings: u32) -> f64 {
    let all = Rect::holding(rects.iter().copied()).unwrap_or_default();
    let extent = (all.width / ROOMY.x).max(all.height / ROOMY.y).max(1.0);
    let length = |arrow: &Arrow| {
        let [from, to] = [rects[arrow.from], rects[arrow.to]];
        (from.center().x - to.center().x).abs() + (to.y - from.bottom()).max(2.0 * (from.bottom() - to.y))
    };
    f64::from(1 + crossings).sqrt().sqrt() * arrows.iter().map(length).sum::<f64>().sqrt() * extent
}

fn heights(count: usize, arrows: &[Arrow], is_strict: &[bool]) -> Vec<usize> {
    let order = components(count, arrows.iter().copied());
    let mut strict: Vec<_> =
        arrows.iter().zip(is_strict).filter(|(_, is_strict)| **is_strict).map(|(arrow, _)| arrow).collect();
    sorted::sort_by_key(&mut strict, |arrow| order[arrow.from]);
    let mut heights = vec![0; count];
    for arrow in strict {
        heights[arrow.from] = heights[arrow.from].max(heights[arrow.to] + 1);
    }
    heights
}

/// Each box's place in an order that keeps neighbours near: that of a walk in depth, smoothed.
fn across(arrows: &[Arrow], incident: &[Vec<usize>]) -> Vec<usize> {
    let count = incident.len();
    let neighbours =
        |node: usize| incident[node].iter().map(move |arrow| arrows[*arrow].from + arrows[*arrow].to - node);
    let mut places = vec![usize::MAX; count];
    let mut open: Vec<_> = (0..count).rev().collect();
    let mut next = 0;
    while let Some(node) = open.pop() {
        if places[node] == usize::MAX {
            places[node] = next;
            next += 1;
            open.extend(neighbours(node).rev());
        }
    }
    let mut order: Vec<_> = (0..count).collect();
    for _ in 0..4 {
        let mean = |node: usize| {
            (neighbours(node).map(|other| places[other]).sum::<usize>() + places[node]) as f64
                / (incident[node].len() + 1) as f64
        };
        let means: Vec<_> = (0..count).map(mean).collect();
        sorted::sort_by(&mut order, |a, b| means[*a].total_cmp(&means[*b]));
        order.iter().enumerate().for_each(|(place, node)| places[*node] = place);
    }
    places
}
