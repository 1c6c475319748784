//! The camera, and what a pointer does on the canvas. This crate knows no browser, so it is tested natively.

mod camera;
mod gesture;

pub use camera::Camera;
pub use gesture::{Action, Context, Gesture, Hit, Input, LooseEnd};
