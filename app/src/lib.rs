//! The inside of `<tosca-designer>`: it draws what `tosca-core` reports and forwards gestures.
//!
//! `app/js/element.ts` defines the element and makes one [`element::Designer`] for each. The views
//! read the stores in `state` and call `actions`. None of it knows TOSCA's rules, or where a node should go.

#[macro_use]
extern crate tosca_words;

mod actions;
mod canvas;
mod changes;
mod commands;
mod editor;
mod element;
mod files;
mod host;
mod inspector;
mod learn;
mod library;
mod palette;
mod plan;
mod problems;
mod protocol;
mod shell;
mod signals;
mod state;
mod table;
mod tools;
mod viewport;
mod widgets;
