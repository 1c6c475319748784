//! A topology as a picture: where each node stands, the routes between them, and the shapes that draw them.
//!
//! [`layout`] places boxes, and [`routing`] leads lines between them. A [`scene`] is the result for one of the [`views`]
//! of a topology, and an [`arrangement`] keeps nodes in place from one scene to the next. This crate knows no CSS and no
//! browser, and changes no file.

#[macro_use]
extern crate tosca_words;

pub mod arrangement;
pub mod graph_text;
pub mod layout;
pub mod overlays;
pub mod picture;
pub mod placement;
pub mod regions;
pub mod report;
pub mod routing;
pub mod scene;
pub mod svg;
pub mod views;
