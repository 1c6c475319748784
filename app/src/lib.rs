//! The inside of `<tosca-designer>`: it draws what `tosca-core` reports and forwards gestures.
//!
//! `app/js/element.ts` defines the element and makes one [`element::Designer`] for each. The views
//! read the `store`'s signals and call its methods; none of them knows any TOSCA.

mod canvas;
mod changes;
mod commands;
mod editor;
mod element;
mod files;
mod headless;
mod host;
mod inspector;
mod learn;
mod library;
mod palette;
mod problems;
mod shell;
mod signals;
mod store;
mod viewport;
mod widgets;
mod workflow;
