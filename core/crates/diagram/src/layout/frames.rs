//! Boxes inside frames inside frames. What is in a frame is laid out by itself, and then counts as one box.

use super::{Arrow, Point, Rect, arrange};

/// Between a frame and what is in it.
const PADDING: Point = Point::new(20.0, 24.0);
/// Boxes whose arrows all leave their frame stand in one row up to this width, so that none is in another's way.
const WIDEST_ROW: f64 = 1600.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Nesting {
    /// The frame that each box is in.
    pub boxes: Vec<Option<usize>>,
    /// The same for each frame, which comes after the one that it is in, and the room that its heading needs.
    pub frames: Vec<(Option<usize>, Point)>,
}

/// The places of the boxes, and of the frames.
pub fn arrange_nested(sizes: &[Point], arrows: &[Arrow], nesting: &Nesting, gap: Point) -> (Vec<Rect>, Vec<Rect>) {
    // Boxes and frames are counted together, the boxes first. The last is the drawing itself.
    let count = sizes.len();
    let whole = count + nesting.frames.len();
    let outer = nesting.boxes.iter().chain(nesting.frames.iter().map(|(outer, _)| outer));
    let outer: Vec<_> = outer.map(|frame| frame.map_or(whole, |frame| count + frame)).collect();
    let mut depths = vec![0; whole + 1];
    let mut members = vec![Vec::new(); whole + 1];
    let mut places = vec![0; whole];
    (count..whole).chain(0..count).for_each(|part| depths[part] = depths[outer[part]] + 1);
    for part in 0..whole {
        places[part] = members[outer[part]].len();
        members[outer[part]].push(part);
    }
    let mut inner_arrows = vec![Vec::new(); whole + 1];
    let mut is_wired = vec![false; whole + 1];
    for arrow in arrows {
        let Arrow { mut from, mut to, .. } = *arrow;
        while outer[from] != outer[to] {
            let deeper = if depths[from] > depths[to] { &mut from } else { &mut to };
            *deeper = outer[*deeper];
            is_wired[*deeper] = true;
        }
        inner_arrows[outer[from]].push(Arrow { from: places[from], to: places[to], ..*arrow });
    }

    // Each from the corner of its frame.
    let mut rects: Vec<_> = sizes.iter().map(|size| Rect::new(Point::default(), *size)).collect();
    rects.resize(whole + 1, Rect::default());
    for frame in (count..whole).rev().chain([whole]) {
        let sizes: Vec<_> = members[frame].iter().map(|part| rects[*part].size()).collect();
        let mut end = 0.0;
        let next = |size: &Point| {
            let corner = Point::new(end, 0.0);
            end += size.x + gap.x;
            corner
        };
        let row: Vec<_> = sizes.iter().map(next).collect();
        let is_row = is_wired[frame] && inner_arrows[frame].is_empty() && end <= WIDEST_ROW;
        let corners = if is_row { row } else { arrange(&sizes, &inner_arrows[frame], gap) };
        let placed: Vec<_> = corners.into_iter().zip(sizes).map(|(at, size)| Rect::new(at, size)).collect();
        let all = Rect::holding(placed.iter().copied()).unwrap_or_default();
        let heading = nesting.frames.get(frame - count).map_or_else(Point::default, |(_, heading)| *heading);
        let size = Point::new((all.width + 2.0 * PADDING.x).max(heading.x), all.height + 2.0 * PADDING.y + heading.y);
        let shift = Point::new((size.x - all.width) / 2.0, PADDING.y + heading.y).rounded() - all.corner();
        members[frame].iter().zip(placed).for_each(|(part, rect)| rects[*part] = rect.shifted(shift));
        rects[frame] = Rect::new(Point::default(), size);
    }
    (count..whole).chain(0..count).for_each(|part| rects[part] = rects[part].shifted(rects[outer[part]].corner()));
    (rects[..count].to_vec(), rects[count..whole].to_vec())
}
