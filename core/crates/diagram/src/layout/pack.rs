//! Packs separate drawings into the shape of a screen.

use tosca_syntax::sorted;

use super::{ASPECT, Point, Rect};

/// The top-left corner of each, for the width that lets the whole be shown largest.
pub(super) fn pack(sizes: &[Point], gap: Point) -> Vec<Point> {
    let padded: Vec<_> = sizes.iter().map(|size| *size + Point::new(gap.x * 1.25, gap.y)).collect();
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    sorted::sort_by(&mut order, |&a, &b| sizes[b].y.total_cmp(&sizes[a].y));
    let widest = padded.iter().map(|size| size.x).fold(0.0, f64::max);
    let square = (padded.iter().map(|size| size.x * size.y).sum::<f64>() * ASPECT).sqrt();
    let extent = |corners: &[Point]| {
        let all = Rect::holding(corners.iter().zip(sizes).map(|(corner, size)| Rect::new(*corner, *size)))
            .unwrap_or_default();
        all.width.max(all.height * ASPECT)
    };
    let packings = (8..=18).rev().map(|tenths| skyline(&padded, &order, widest.max(square * f64::from(tenths) / 10.0)));
    packings.min_by(|a, b| extent(a).total_cmp(&extent(b))).unwrap_or_default()
}

/// Puts each as high as it goes, and then as far left.
fn skyline(sizes: &[Point], order: &[usize], width: f64) -> Vec<Point> {
    // Where each stretch starts, and how far down it is filled.
    let mut stretches = vec![Point::default()];
    let mut corners = vec![Point::default(); sizes.len()];
    for &index in order {
        let size = sizes[index];
        let at = |first: usize| {
            let x = stretches[first].x;
            Point::new(
                x,
                stretches[first..]
                    .iter()
                    .take_while(|stretch| stretch.x < x + size.x)
                    .map(|stretch| stretch.y)
                    .fold(0.0, f64::max),
            )
        };
        let starts = (0..stretches.len()).filter(|&first| first == 0 || stretches[first].x + size.x <= width);
        let corner = starts.map(at).min_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default();
        let end = corner.x + size.x;
        let first = stretches.partition_point(|stretch| stretch.x < corner.x);
        let after = stretches.partition_point(|stretch| stretch.x <= end);
        let rest = Point::new(end, stretches[after - 1].y);
        stretches.splice(first..after, [Point::new(corner.x, corner.y + size.y), rest]);
        corners[index] = corner;
    }
    corners
}
