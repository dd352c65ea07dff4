//! The kinds of setting.

mod auto;
mod choice;
mod colour;
mod number;
mod path;
mod pixel;
mod text;
mod vector;

pub use auto::{Auto, OrAuto, or_auto};
pub use choice::{Choice, Switch, choice, switch};
pub use colour::{Colour, colour};
pub use number::{Number, number};
pub use path::{FilePath, file};
pub use pixel::{Pixel, pixel};
pub use text::{Text, text};
pub use vector::{Direction, Point, direction, point};
