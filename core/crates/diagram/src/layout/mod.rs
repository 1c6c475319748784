//! Where boxes stand. It knows boxes and arrows, and no TOSCA. The same input always gives the same drawing.
//!
//! Each connected graph is put on a `grid`, whose cells `rows` turns into coordinates, and the graphs are then packed.

mod component;
mod crossings;
mod cycles;
mod frames;
mod geometry;
mod grid;
mod pack;
mod rows;

use petgraph::unionfind::UnionFind;
use tosca_syntax::hashed::{HashMap, IndexMap, IndexSet};
use tosca_syntax::sorted;

pub use frames::{Nesting, arrange_nested};
pub use geometry::{Index, Rect};
pub use tosca_analysis::point::Point;

/// Space between two cards in a row, and between two rows.
pub const GAP: Point = Point::new(40.0, 76.0);
/// Between two edges that run side by side.
pub(crate) const TRACK: f64 = 8.0;
/// The width of a canvas over its height.
const ASPECT: f64 = 1.65;

/// An edge between two boxes, by index. Its target goes below its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    /// The two belong together, as a host and its guest do. It points down even where some arrow must point up.
    pub holds: bool,
}

/// The top-left corner of each box in an automatic layout.
pub fn arrange(sizes: &[Point], arrows: &[Arrow], gap: Point) -> Vec<Point> {
    let draw = |sizes: &[Point], arrows: &[Arrow]| match by_stacks(sizes, arrows, gap) {
        Some(corners) => placed(corners, sizes),
        None => component::arrange(sizes, arrows, gap),
    };
    let parts = connected(sizes.len(), arrows.iter());
    in_parts(sizes, arrows, &parts, draw, |sizes| pack::pack(sizes, gap), Point::default())
}

/// The same, with the boxes of each group kept together and apart from the others.
pub fn arrange_groups(sizes: &[Point], arrows: &[Arrow], groups: &[usize]) -> Vec<Point> {
    let draw = |sizes: &[Point], arrows: &[Arrow]| placed(arrange(sizes, arrows, GAP), sizes);
    in_parts(sizes, arrows, groups, draw, |sizes| pack::pack(sizes, GAP), GAP * 0.4)
}

fn placed(corners: Vec<Point>, sizes: &[Point]) -> Vec<Rect> {
    corners.into_iter().zip(sizes).map(|(corner, size)| Rect::new(corner, *size)).collect()
}

/// Which part each box is in, when these arrows join them. Parts count from 0, in the order of their first boxes.
fn connected<'a>(count: usize, arrows: impl Iterator<Item = &'a Arrow>) -> Vec<usize> {
    let mut sets = UnionFind::new(count);
    let mut seen = IndexSet::default();
    for arrow in arrows {
        sets.union(arrow.from, arrow.to);
    }
    sets.into_labeling().into_iter().map(|part| seen.insert_full(part).0).collect()
}

/// Draws each part by itself, and has `place` put the drawings together. `parts` says which part each box is in.
fn in_parts(
    sizes: &[Point],
    arrows: &[Arrow],
    parts: &[usize],
    draw: impl Fn(&[Point], &[Arrow]) -> Vec<Rect>,
    place: impl Fn(&[Point]) -> Vec<Point>,
    margin: Point,
) -> Vec<Point> {
    let mut components = IndexMap::<usize, (Vec<usize>, Vec<Arrow>)>::default();
    let mut local = Vec::with_capacity(sizes.len());
    for (node, part) in parts.iter().enumerate() {
        let (members, _) = components.entry(*part).or_default();
        local.push(members.len());
        members.push(node);
    }
    for arrow in arrows.iter().filter(|arrow| arrow.from != arrow.to && parts[arrow.from] == parts[arrow.to]) {
        components[&parts[arrow.from]].1.push(Arrow { from: local[arrow.from], to: local[arrow.to], ..*arrow });
    }
    // Large topologies repeat a few shapes.
    let mut known = HashMap::default();
    let drawn: Vec<Vec<Rect>> = components
        .values()
        .map(|(members, arrows)| {
            let sizes: Vec<_> = members.iter().map(|&node| sizes[node]).collect();
            let shape: Vec<_> = sizes.iter().map(|size| [size.x, size.y].map(f64::to_bits)).collect();
            known.entry((shape, arrows)).or_insert_with(|| draw(&sizes, arrows)).clone()
        })
        .collect();
    let bounds: Vec<Rect> = drawn
        .iter()
        .map(|rects| Rect::holding(rects.iter().copied()).unwrap_or_default().grown(margin.x, margin.y))
        .collect();
    let places = place(&bounds.iter().map(|rect| rect.size()).collect::<Vec<_>>());
    let mut corners = vec![Point::default(); sizes.len()];
    for (index, (members, _)) in components.values().enumerate() {
        for (&node, rect) in members.iter().zip(&drawn[index]) {
            corners[node] = (rect.corner() - bounds[index].corner() + places[index]).rounded();
        }
    }
    corners
}

/// A large graph of many small stacks reads best with each stack as one box.
fn by_stacks(sizes: &[Point], arrows: &[Arrow], gap: Point) -> Option<Vec<Point>> {
    let stacks = connected(sizes.len(), arrows.iter().filter(|arrow| arrow.holds));
    let mut counts = vec![0; stacks.iter().max()? + 1];
    stacks.iter().for_each(|stack| counts[*stack] += 1);
    let is_even = counts.len() * 2 <= sizes.len() && counts.iter().max()? * counts.len() <= 4 * sizes.len();
    if sizes.len() < 80 || counts.len() < 8 || !is_even {
        return None;
    }
    let between = arrows.iter().map(|arrow| Arrow { from: stacks[arrow.from], to: stacks[arrow.to], holds: false });
    let between: Vec<_> = between.filter(|arrow| arrow.from != arrow.to).collect();
    let draw = |sizes: &[Point], arrows: &[Arrow]| component::arrange(sizes, arrows, gap);
    let place = |sizes: &[Point]| draw(sizes, &between).into_iter().map(Rect::corner).collect();
    Some(in_parts(sizes, arrows, &stacks, draw, place, gap * 0.15))
}

/// Completes a layout in which some boxes have a position. Those never move.
pub fn complete(sizes: &[Point], arrows: &[Arrow], known: &[Option<Point>], gap: Point) -> Vec<Point> {
    let fixed = || known.iter().zip(sizes).filter_map(|(corner, size)| Some(Rect::new((*corner)?, *size)));
    let count = fixed().count();
    let bounds = Rect::holding(fixed()).unwrap_or_default();
    let automatic = (count * 2 < sizes.len()).then(|| arrange(sizes, arrows, gap));
    if let (Some(corners), 0) = (&automatic, count) {
        return corners.clone();
    }
    let mut taken = Index::new(fixed());
    let mut corners = known.to_vec();
    // Those whose automatic place is free take it first, so that one nudge does not push others.
    for (node, wanted) in automatic.iter().flatten().enumerate() {
        if corners[node].is_none() && taken.is_free(room(Rect::new(*wanted, sizes[node]))) {
            corners[node] = Some(*wanted);
            taken.add(Rect::new(*wanted, sizes[node]));
        }
    }
    // A guest goes by its host, and so after it.
    let mut arrows = arrows.to_vec();
    sorted::sort_by_key(&mut arrows, |arrow| !arrow.holds);
    let mut order: Vec<_> = (0..sizes.len()).filter(|node| corners[*node].is_none()).collect();
    let depths = cycles::components(sizes.len(), arrows.iter().copied().filter(|arrow| arrow.holds));
    sorted::sort_by_key(&mut order, |node| depths[*node]);
    for node in order {
        let step = Point::new(0.0, sizes[node].y + gap.y);
        let beside = |arrow: &Arrow| {
            if arrow.from == node {
                Some(corners[arrow.to]? - step)
            } else {
                Some(corners[arrow.from].filter(|_| arrow.to == node)? + step)
            }
        };
        let wanted = automatic.as_ref().map(|corners| corners[node]).or_else(|| arrows.iter().find_map(beside));
        let corner =
            free_spot(&taken, Rect::new(wanted.unwrap_or(Point::new(bounds.right() + gap.x, bounds.y)), sizes[node]));
        taken.add(Rect::new(corner, sizes[node]));
        corners[node] = Some(corner);
    }
    corners.into_iter().flatten().collect()
}

/// A card with space for its ports and wires.
fn room(card: Rect) -> Rect {
    card.grown(GAP.x * 0.8, GAP.y * 0.9)
}

/// The nearest place to `wanted` where a box of its size has room.
pub fn free_spot(taken: &Index, wanted: Rect) -> Point {
    let step = (wanted.size() + GAP) * 0.5;
    let mut ring = 0i32;
    loop {
        let around =
            (-ring..=ring).rev().flat_map(|along| [(along, ring), (ring, along), (-ring, along), (along, -ring)]);
        let places = around.map(|(x, y)| wanted.shifted(Point::new(f64::from(x) * step.x, f64::from(y) * step.y)));
        let away = |place: &Rect| place.corner().distance(wanted.corner());
        if let Some(place) =
            places.filter(|place| taken.is_free(room(*place))).min_by(|a, b| away(a).total_cmp(&away(b)))
        {
            return place.corner().rounded();
        }
        ring += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CARD: Point = Point::new(220.0, 76.0);

    fn arrow(from: usize, to: usize, holds: bool) -> Arrow {
        Arrow { from, to, holds }
    }

    /// Also checks that no two cards overlap and that every host is below what it hosts.
    fn bounds(corners: &[Point], arrows: &[Arrow]) -> Rect {
        let rects: Vec<_> = corners.iter().map(|corner| Rect::new(*corner, CARD)).collect();
        for (index, rect) in rects.iter().enumerate() {
            assert!(!rects[..index].iter().any(|other| other.overlaps(*rect)), "card {index} overlaps another");
        }
        for arrow in arrows.iter().filter(|arrow| arrow.holds) {
            assert!(rects[arrow.to].y > rects[arrow.from].bottom(), "{arrow:?} does not point down");
        }
        Rect::holding(rects).unwrap()
    }

    #[test]
    fn a_host_stays_below_even_if_it_depends_on_its_guest() {
        let arrows = [arrow(2, 0, false), arrow(0, 1, true), arrow(1, 2, true), arrow(2, 1, false)];
        bounds(&arrange(&[CARD; 3], &arrows, GAP), &arrows);
    }

    #[test]
    fn wide_and_scattered_graphs_take_the_shape_of_a_screen() {
        let star: Vec<_> = (1..120).map(|guest| arrow(guest, 0, true)).collect();
        let stacks: Vec<_> = (0..120).filter(|node| node % 3 != 2).map(|node| arrow(node, node + 1, true)).collect();
        for arrows in [&star[..], &stacks, &[]] {
            let all = bounds(&arrange(&[CARD; 120], arrows, GAP), arrows);
            assert!((0.8..2.6).contains(&(all.width / all.height)), "{all:?}");
        }
    }

    #[test]
    fn only_new_nodes_are_placed() {
        let known = [Some(Point::new(5.0, 7.0)), Some(Point::new(0.0, -170.0)), None];
        let arrows = [arrow(2, 0, false)];
        let corners = complete(&[CARD; 3], &arrows, &known, GAP);
        assert_eq!([Some(corners[0]), Some(corners[1])], known[..2]);
        bounds(&corners, &arrows);
    }
}
