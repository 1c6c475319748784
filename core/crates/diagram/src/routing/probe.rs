//! Feels a way round the cards: it heads for the target, and steps aside from each card that it runs into.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tosca_syntax::hashed::HashSet;

use super::route::{HEAD, TAIL};
use super::{Route, Router};
use crate::layout::{Point, Rect};

/// Kept clear around a card and its ports.
const CLEARANCE: f64 = 4.0;
const MOST_STEPS: usize = 3000;

/// A straight run that is yet to be tried.
#[derive(Clone, Copy)]
struct Run {
    /// Among the corners that have been reached.
    from: usize,
    to: Point,
    /// If it steps aside from a card, the point beyond that card to go on to.
    then: Option<Point>,
}

/// `lane` is how much further than it must the way keeps from the cards.
pub(super) fn probe(router: &Router<'_>, from: Point, to: Point, lane: f64) -> Option<Route> {
    let start = from + Point::new(0.0, TAIL + lane);
    let goal = to - Point::new(0.0, HEAD + 2.0 + lane);
    let margin = Point::new(CLEARANCE, router.overhang + CLEARANCE);
    let first_in_way = |a: Point, b: Point| {
        let line = Rect::between(a, b);
        let near = router.cards.within(line.grown(margin.x, margin.y)).map(|(_, card)| card.grown(margin.x, margin.y));
        let away = |card: &Rect| {
            (card.center().x - a.x).abs() * f64::from(a.x != b.x)
                + (card.center().y - a.y).abs() * f64::from(a.y != b.y)
        };
        near.filter(|card| card.overlaps(line)).min_by(|a, b| away(a).total_cmp(&away(b)))
    };
    let elbow = Some(Route::elbow(from, to)).filter(|elbow| elbow.points.len() <= 4 && to.y - from.y < 120.0);
    if let Some(elbow) = elbow.filter(|elbow| router.is_clear(elbow)) {
        return Some(elbow);
    }
    if first_in_way(start, start).is_some() || first_in_way(goal, goal).is_some() {
        return None;
    }
    let length = |a: Point, b: Point| (a.x - b.x).abs() + (a.y - b.y).abs();
    // Each with the corner before it, and the length of the way to it.
    let mut corners = vec![(start, 0, 0.0)];
    let mut runs = Vec::new();
    let mut open = BinaryHeap::new();
    let mut tried = HashSet::default();
    let mut next = vec![(Point::new(start.x, goal.y), None), (Point::new(goal.x, start.y), None)];
    for _ in 0..MOST_STEPS {
        let from = corners.len() - 1;
        let (here, _, so_far) = corners[from];
        for (to, then) in next.drain(..) {
            if (to != here || then.is_some()) && tried.insert([here.x, here.y, to.x, to.y].map(|value| value as i32)) {
                open.push((Reverse((so_far + length(here, to) + 2.0 * length(to, goal)) as u64), runs.len()));
                runs.push(Run { from, to, then });
            }
        }
        if here == goal {
            let back = std::iter::successors(Some(from), |corner| (*corner > 0).then(|| corners[*corner].1));
            let mut points: Vec<_> = [to].into_iter().chain(back.map(|corner| corners[corner].0)).collect();
            points.push(start - Point::new(0.0, TAIL + lane));
            return Some(Route::through(points.into_iter().rev()));
        }
        let run = runs[open.pop()?.1];
        let (at, _, so_far) = corners[run.from];
        let reached = match first_in_way(at, run.to) {
            None => {
                next.extend([(Point::new(run.to.x, goal.y), None), (Point::new(goal.x, run.to.y), None)]);
                next.extend(run.then.map(|then| (then, None)));
                run.to
            }
            Some(card) => {
                // The same either way, once x and y have changed places.
                let turned = |point: Point| if at.x == run.to.x { point } else { Point::new(point.y, point.x) };
                let around = card.grown(4.0 + lane, 4.0 + lane);
                let [low, high] = [around.corner(), around.corner() + around.size()].map(turned);
                let here = turned(at);
                let (stop, beyond) =
                    if turned(run.to).y > here.y { (low.y.max(here.y), high.y) } else { (high.y.min(here.y), low.y) };
                next.extend(
                    [low.x, high.x].map(|x| (turned(Point::new(x, stop)), Some(turned(Point::new(x, beyond))))),
                );
                turned(Point::new(here.x, stop))
            }
        };
        corners.push((reached, run.from, so_far + length(at, reached) + 30.0));
    }
    None
}
