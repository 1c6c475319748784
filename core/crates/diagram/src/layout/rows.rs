//! From cells to coordinates. Each row keeps its order, with a lane for each arrow that passes it, and its boxes slide
//! towards their neighbours. The gap under a row grows with the arrows that run along it.

use tosca_syntax::hashed::IndexMap;
use tosca_syntax::sorted;

use super::grid::{self, Cell};
use super::{ASPECT, Arrow, Point, Rect, TRACK};

/// With more lanes than this, there are none.
const MOST_LANES: usize = 6000;
/// The tracks that fit between two rows as they are, and the most that are added.
const TRACKS: usize = 3;
const MOST_ADDED: usize = 12;

/// A box, or an arrow on its way past a row.
struct Item {
    row: usize,
    /// Its place in the grid.
    key: f64,
    width: f64,
    lane_of: Option<Arrow>,
    /// The items that draw it to them, and how strongly.
    neighbours: Vec<(usize, f64)>,
}

pub(super) fn place(sizes: &[Point], arrows: &[Arrow], cells: &[Cell], gap: Point) -> Vec<Rect> {
    let mut used: Vec<_> = cells.iter().map(|cell| cell.row).collect();
    sorted::sort(&mut used);
    used.dedup();
    let row_of = |node: usize| used.partition_point(|row| *row < cells[node].row);
    let key_of = |node: usize| f64::from(grid::across(node, cells[node]));
    let of_box = |node| Item {
        row: row_of(node),
        key: key_of(node),
        width: sizes[node].x,
        lane_of: None,
        neighbours: Vec::new(),
    };
    let mut items: Vec<_> = (0..sizes.len()).map(of_box).collect();
    let passed = |arrow: &Arrow| row_of(arrow.from) + 1..row_of(arrow.to);
    let has_lanes = arrows.iter().map(|arrow| passed(arrow).len()).sum::<usize>() <= MOST_LANES;
    // Each piece of an arrow between two items, with the arrow's target.
    let mut pieces = Vec::new();
    for arrow in arrows {
        let mut last = arrow.from;
        for row in passed(arrow).filter(|_| has_lanes) {
            let part =
                f64::from(used[row] - cells[arrow.from].row) / f64::from(cells[arrow.to].row - cells[arrow.from].row);
            let key = key_of(arrow.from) + (key_of(arrow.to) - key_of(arrow.from)) * part;
            items.push(Item { row, key, width: 0.0, lane_of: Some(*arrow), neighbours: Vec::new() });
            pieces.push((last, items.len() - 1, *arrow));
            last = items.len() - 1;
        }
        pieces.push((last, arrow.to, *arrow));
    }
    for &(from, to, arrow) in &pieces {
        let weight = match [from, to].map(|item| items[item].lane_of.is_some()) {
            [true, true] => 2.0,
            [false, false] if arrow.holds => 3.0,
            [false, false] => 1.0,
            _ => 0.5,
        };
        items[from].neighbours.push((to, weight));
        items[to].neighbours.push((from, weight));
    }
    let mut rows = vec![Vec::new(); used.len()];
    items.iter().enumerate().for_each(|(index, item)| rows[item.row].push(index));
    rows.iter_mut().for_each(|row| sorted::sort_by(row, |a, b| items[*a].key.total_cmp(&items[*b].key)));

    let mut heights = vec![0.0f64; used.len()];
    sizes.iter().enumerate().for_each(|(node, size)| heights[row_of(node)] = heights[row_of(node)].max(size.y));
    let least_height = heights.iter().map(|height| height + gap.y).sum::<f64>();
    let xs = slide(&items, &rows, gap.x, least_height * ASPECT);

    // Arrows to one target share a track.
    let mut runs = vec![IndexMap::<usize, (f64, f64)>::default(); used.len()];
    for (from, to, arrow) in pieces.into_iter().filter(|(from, to, _)| (xs[*from] - xs[*to]).abs() > TRACK) {
        let run = runs[items[from].row].entry(arrow.to).or_insert((xs[from], xs[from]));
        *run = (run.0.min(xs[from]).min(xs[to]), run.1.max(xs[from]).max(xs[to]));
    }
    let mut top = 0.0;
    let foot = |(height, runs): (&f64, IndexMap<usize, (f64, f64)>)| {
        let added = most_at_once(runs.into_values()).saturating_sub(TRACKS).min(MOST_ADDED);
        let foot = top + height;
        top += height + gap.y + TRACK * added as f64;
        foot
    };
    let feet: Vec<_> = heights.iter().zip(runs).map(foot).collect();
    sizes
        .iter()
        .enumerate()
        .map(|(node, size)| Rect::around(Point::new(xs[node], feet[row_of(node)] - size.y / 2.0), *size))
        .collect()
}

fn most_at_once(runs: impl Iterator<Item = (f64, f64)>) -> usize {
    let mut ends: Vec<_> = runs.flat_map(|(start, end)| [(start, 1), (end, -1)]).collect();
    sorted::sort_by(&mut ends, |a, b| a.0.total_cmp(&b.0));
    let counts = ends.into_iter().scan(0isize, |count, (_, change)| {
        *count += change;
        Some(*count)
    });
    counts.max().unwrap_or(0).unsigned_abs()
}

/// The middle of each item. The whole is as wide as its fullest row, or `roomy` if that is more.
fn slide(items: &[Item], rows: &[Vec<usize>], gap: f64, roomy: f64) -> Vec<f64> {
    // How far each item's middle is from its row's start when the row is pushed together, and the row's width then.
    let mut offsets = vec![0.0; items.len()];
    let mut widths = Vec::new();
    for row in rows {
        let mut end = 0.0;
        for (index, &item) in row.iter().enumerate() {
            end += match (index.checked_sub(1).map(|before| items[row[before]].lane_of), items[item].lane_of) {
                (None, _) => 0.0,
                (Some(None), None) => gap,
                (Some(Some(a)), Some(b)) if a.to == b.to => 0.0,
                (Some(Some(_)), Some(_)) => TRACK,
                _ => gap / 2.0,
            };
            offsets[item] = end + items[item].width / 2.0;
            end += items[item].width;
        }
        widths.push(end);
    }
    let width = widths.iter().copied().fold(roomy, f64::max);
    let mut xs: Vec<_> =
        items.iter().zip(&offsets).map(|(item, offset)| offset + (width - widths[item.row]) / 2.0).collect();
    let mut pools = Vec::<Pool>::new();
    let sweeps = if items.len() > 1500 { 8 } else { 36 };
    for sweep in 0..sweeps {
        // Squared distances centre a box among its neighbours. Plain ones, which come later, line it up with one of them.
        let lines_up = sweep >= sweeps / 2;
        for index in 0..rows.len() {
            let index = if sweep % 2 == 0 { index } else { rows.len() - 1 - index };
            pools.clear();
            for &item in &rows[index] {
                let mut pool = Pool { count: 1, weight: 1e-9, sum: 1e-9 * (xs[item] - offsets[item]) };
                for &(other, weight) in &items[item].neighbours {
                    let weight = if lines_up { weight / (xs[other] - xs[item]).abs().max(0.5) } else { weight };
                    pool.weight += weight;
                    pool.sum += weight * (xs[other] - offsets[item]);
                }
                while let Some(last) = pools.pop_if(|last| last.shift() >= pool.shift()) {
                    pool = Pool {
                        count: pool.count + last.count,
                        weight: pool.weight + last.weight,
                        sum: pool.sum + last.sum,
                    };
                }
                pools.push(pool);
            }
            let shifts = pools.iter().flat_map(|pool| std::iter::repeat_n(pool.shift(), pool.count));
            for (&item, shift) in rows[index].iter().zip(shifts) {
                xs[item] = offsets[item] + shift.min(width - widths[index]).max(0.0);
            }
        }
    }
    xs
}

/// Items of a row that press against one another, and so move as one.
struct Pool {
    count: usize,
    weight: f64,
    sum: f64,
}

impl Pool {
    fn shift(&self) -> f64 {
        self.sum / self.weight
    }
}
