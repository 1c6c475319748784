//! The regions behind the cards: of a group, a policy or a location. A region holds its members' cards and no other, so
//! where they stand apart it is several boxes.

use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Item, Part};
use tosca_syntax::hashed::{IndexMap, IndexSet};
use tosca_syntax::sorted;

use crate::layout::{Index, Point, Rect};
use crate::overlays::Covering;
use crate::scene::look::Hue;
use crate::scene::{Scene, text};
use crate::views::Fold;

/// The size of a region's label.
pub const LABEL: f64 = 12.0;
const HUES: [Hue; 5] = [Hue::Violet, Hue::Blue, Hue::Orange, Hue::Olive, Hue::Pink];

#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// `None` for a location.
    pub item: Option<Item>,
    pub hue: Hue,
    pub boxes: Vec<Rect>,
    /// One on the edge of each box that has room for it.
    pub labels: Vec<(Rect, String)>,
}

/// The nodes of each location, by its name.
pub fn locations(graph: &Graph) -> Vec<(String, IndexSet<String>)> {
    let mut all = IndexMap::<String, IndexSet<String>>::default();
    for (node, name) in graph.names().enumerate() {
        graph
            .location(node)
            .into_iter()
            .for_each(|claim| _ = all.entry(claim.location.to_string()).or_default().insert(name.into()));
    }
    all.into_iter().collect()
}

/// The groups' among these coverings.
pub fn groups(coverings: &[Covering]) -> impl Iterator<Item = &Covering> {
    coverings.iter().filter(|covering| matches!(covering.item, Item::Part(Part::Group, _)))
}

pub fn regions<'c>(
    scene: &Scene,
    locations: &[(String, IndexSet<String>)],
    coverings: impl Iterator<Item = &'c Covering>,
) -> Vec<Region> {
    let located = locations.iter().map(|(name, nodes)| (name.clone(), None, Hue::Teal, nodes));
    let covered = coverings.zip(HUES.into_iter().cycle()).map(|(Covering { item, nodes }, hue)| {
        (item.name().unwrap_or_default().to_owned(), Some(item.clone()), hue, nodes)
    });
    let mut wanted: Vec<_> = located.chain(covered).collect();
    // The smaller lie inside the larger.
    sorted::sort_by_key(&mut wanted, |(.., nodes)| nodes.len());
    let mut taken = Index::new(scene.frames.iter().map(|frame| frame.heading()));
    scene.links.iter().filter(|link| link.shows_label).for_each(|link| taken.add(link.label_rect));
    // How many regions are around each card so far.
    let mut depths = vec![0u8; scene.cards.len()];
    let mut regions = Vec::new();
    for (title, item, hue, nodes) in wanted {
        let is_closed = |fold: &Option<Fold>| matches!(fold, Some(Fold::Group(name)) if item == Some(Item::Part(Part::Group, name.clone())));
        let cards: IndexSet<_> = nodes.iter().filter_map(|name| scene.find(name)).collect();
        let is_member = |card: &usize| {
            scene.cards[*card].heads().all(|name| nodes.contains(name)) && !is_closed(&scene.cards[*card].fold)
        };
        let members: IndexSet<_> = cards.into_iter().filter(is_member).collect();
        let mut boxes = Vec::new();
        for part in parts(scene, &members) {
            let more = 4.0 * f64::from(part.iter().map(|card| depths[*card]).max().unwrap_or(0).min(3));
            part.iter().for_each(|card| depths[*card] = depths[*card].saturating_add(1));
            let rect = hull(scene, &part).grown(7.0 + more, scene.overhang + 6.0 + more);
            boxes.push(Rect { y: rect.y - 6.0, height: rect.height + 6.0, ..rect });
        }
        let label = |rect: &Rect| {
            let noun = item.as_ref().map(|item| format!("{} ", tosca_words::word(&item.noun()))).unwrap_or_default();
            let edges_near = scene.links_in(rect.grown(12.0, 12.0));
            // Whole, as long as some place on its top or bottom edge has room for that.
            let labels = [(noun + &title, 400.0), (title.clone(), 400.0), (title.clone(), rect.width - 30.0)];
            // If it can be helped, it hides no edge.
            let mut tries = [true, false]
                .into_iter()
                .flat_map(|is_clear| labels.iter().take(if is_clear { 2 } else { 3 }).map(move |one| (one, is_clear)));
            let (place, label) = tries.find_map(|((label, room), is_clear)| {
                let label = text::shortened(label, LABEL, *room);
                let size = Point::new(text::width(&label, LABEL) + 10.0, 15.0);
                let starts = (0..40)
                    .map(|step| rect.x + 10.0 + 24.0 * f64::from(step))
                    .take_while(|x| x + size.x < rect.right() + 12.0);
                let edges = [rect.y - 9.0, rect.bottom() - 4.0].into_iter();
                let mut places = edges.flat_map(|y| starts.clone().map(move |x| Rect::new(Point::new(x, y), size)));
                Some((
                    places.find(|place| {
                        taken.is_free(*place)
                            && scene.cards_in(place.grown(0.0, scene.overhang - 1.0)).is_empty()
                            && !(is_clear && edges_near.iter().any(|link| scene.links[*link].route.enters(*place)))
                    })?,
                    label,
                ))
            })?;
            taken.add(place);
            Some((place, label))
        };
        regions.push(Region { labels: boxes.iter().filter_map(label).collect(), boxes, item, hue });
    }
    regions.reverse();
    regions
}

fn hull(scene: &Scene, cards: &[usize]) -> Rect {
    Rect::holding(cards.iter().map(|card| scene.cards[*card].rect)).unwrap_or_default()
}

/// The members in parts whose boxes hold no other card. A box that would is cut where that leaves the fewest in both.
fn parts(scene: &Scene, members: &IndexSet<usize>) -> Vec<Vec<usize>> {
    let strangers = |part: &[usize]| {
        scene.cards_in(hull(scene, part).grown(4.0, 4.0)).into_iter().filter(|card| !members.contains(card)).count()
    };
    let mut due = vec![Vec::from_iter(members.iter().copied())];
    let mut parts = Vec::new();
    while let Some(part) = due.pop().filter(|part| !part.is_empty()) {
        if part.len() == 1 || strangers(&part) == 0 {
            parts.push(part);
            continue;
        }
        let orders = [|rect: Rect| rect.center().y, |rect: Rect| rect.center().x].map(|along| {
            let mut order = part.clone();
            sorted::sort_by(&mut order, |a, b| along(scene.cards[*a].rect).total_cmp(&along(scene.cards[*b].rect)));
            order
        });
        let cuts = orders.iter().flat_map(|order| {
            (1..order.len()).skip(order.len() / 32).step_by(1 + order.len() / 16).map(|at| order.split_at(at))
        });
        let fault = |(first, second): &(&[usize], &[usize])| {
            (
                hull(scene, first).overlaps(hull(scene, second)),
                strangers(first) + strangers(second),
                first.len().abs_diff(second.len()),
            )
        };
        due.extend(cuts.min_by_key(fault).into_iter().flat_map(|(first, second)| [first.to_vec(), second.to_vec()]));
    }
    parts
}
