//! The kinds of setting.

mod auto;
mod choice;
mod colour;
mod number;
mod path;
mod vector;

pub use auto::{Auto, OrAuto, or_auto};
pub use choice::{Choice, Switch, choice, switch};
pub use colour::{Colour, colour};
pub use number::{Number, number};
pub use path::{FilePath, file};
pub use vector::{Direction, Point, direction, point};
