//! Which ports the cards show, and what lies under a point.

use leptos::prelude::*;
use tosca_diagram::layout::{Point, Rect};
use tosca_diagram::scene::{Card, Form, Handle, Pill, Side, Unfolding};
use tosca_ide::wiring::Offer;

use super::{Hit, Viewport};

/// How far unfolded ports can stand out from their card.
pub const PORT_REACH: f64 = 160.0;

impl Viewport {
    pub fn toggle_fold(self, node: &str, side: Side) {
        self.unfolded.update(|unfolded| {
            let unfolding = unfolded.entry(node.into()).or_default();
            *(if side == Side::Capability { &mut unfolding.capabilities } else { &mut unfolding.requirements }) ^= true;
            unfolded.retain(|_, unfolding| *unfolding != Unfolding::default());
        });
    }

    /// What a card offers the wire that is being dragged.
    pub fn offer(self, name: &str) -> Option<Offer> {
        self.offers.with(|offers| offers.as_ref()?.get(self.scene.with_untracked(|scene| scene.find(name))?).cloned())
    }

    /// The ports that a card shows. A wire brings out those that it can reach.
    pub fn pills(self, card: &Card) -> Vec<Pill> {
        let unfolding = self.unfolded.with(|unfolded| unfolded.get(&card.name).cloned());
        if unfolding.is_none() && !self.camera.get_untracked().is_near() {
            return Vec::new();
        }
        let mut unfolding = unfolding.unwrap_or_default();
        if card.form == Form::Full {
            unfolding.wanted = self.offer(&card.name).and_then(Result::ok).unwrap_or_default();
        } else {
            unfolding.requirements |= self.chosen.with(|chosen| chosen.as_ref() == Some(&card.name));
        }
        card.pills(&unfolding)
    }

    /// The selected wire, and the point by which its end is dragged.
    pub fn grip(self) -> Option<(Hit, Point)> {
        let link = self.gripped.with(|id| id.as_ref().and_then(|id| self.scene.read().link(id).cloned()));
        let link = link.filter(|link| link.bundled.is_empty())?;
        Some((Hit::Grip(link.id.clone(), link.route.points[0]), link.route.end() - Point::new(0.0, 13.0)))
    }

    /// A wire can end only at capabilities, so while one is dragged the other ports do not count.
    pub fn hit(self, at: Point) -> Hit {
        let scene = self.scene.get_untracked();
        let zoom = self.camera.get_untracked().zoom;
        let is_wiring = self.offers.with_untracked(Option::is_some);
        if let Some((hit, _)) =
            untrack(|| self.grip()).filter(|(_, grip)| !is_wiring && grip.distance(at) < 10.0 / zoom.min(1.0))
        {
            return hit;
        }
        let near = scene.cards_in(Rect::between(at, at).grown(32.0, PORT_REACH));
        let cards = || near.iter().map(|&index| &scene.cards[index]);
        let body = cards().rfind(|card| card.rect.contains(at));
        let is_raised = |card: &Card| self.unfolded.with_untracked(|unfolded| unfolded.contains_key(&card.name));
        // A card covers the ports of those below it.
        let reachable = cards().filter(|card| {
            body.is_none_or(|body| {
                body.name == card.name
                    || (is_raised(card) && !body.header().contains(at))
                    || !body.rect.overlaps(card.rect)
            })
        });
        let pills = reachable.flat_map(|card| {
            untrack(|| self.pills(card))
                .into_iter()
                .map(move |pill| (card, pill.rect.shifted(card.rect.corner()), pill))
        });
        let under = pills.filter(|(_, rect, pill)| {
            rect.grown(3.0, 2.0).contains(at) && (!is_wiring || pill.side == Side::Capability)
        });
        let under = under.filter(|(card, ..)| {
            body.is_none_or(|body| body.name == card.name || at.distance(body.rect.center()) > 12.0)
        });
        match (under.min_by(|a, b| a.1.center().distance(at).total_cmp(&b.1.center().distance(at))), body) {
            (Some((card, rect, pill)), _) => {
                Hit::Port { node: card.name.clone(), side: pill.side, handle: pill.handle, rect }
            }
            (None, Some(card)) => Hit::Card(card.name.clone()),
            (None, None) => scene
                .link_at(at, 7.0 / zoom.max(0.3))
                .map_or(Hit::Nothing, |index| Hit::Link(scene.links[index].id.clone())),
        }
    }

    /// Where a node's header or port is in the window, if it is drawn.
    pub fn locate(self, node: &str, requirement: Option<String>, capability: Option<String>) -> Option<Rect> {
        let card = self.scene.get_untracked().card(node)?.clone();
        let pills = untrack(|| self.pills(&card));
        let port = |side, handle| {
            pills
                .iter()
                .find(|pill| pill.side == side && pill.handle == handle)
                .map(|pill| pill.rect.shifted(card.rect.corner()))
        };
        let rect = match (requirement, capability) {
            (Some(name), _) => port(Side::Requirement, Handle::Port(name))
                .or_else(|| port(Side::Requirement, Handle::AnyRequirement))?,
            (None, Some(name)) => port(Side::Capability, Handle::Port(name))?,
            (None, None) => card.header(),
        };
        let rect = rect.shifted(self.gesture.with_untracked(|gesture| gesture.offset_of(node)));
        rect.overlaps(self.area_untracked())
            .then(|| self.camera.get_untracked().screen_rect(rect).shifted(self.client_rect().corner()))
    }
}
