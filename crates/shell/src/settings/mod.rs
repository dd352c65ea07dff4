//! Settings, each stated once for its slider, its flag, its line in a file and its reference.
//!
//! ```
//! use fogline_shell::settings::*;
//!
//! settings! {
//!     /// A lamp.
//!     pub struct Lamp {
//!         /// Whether it shines.
//!         on: bool = true => switch(),
//!         /// How far above the floor it hangs.
//!         height: f32 = 2.0 => number(0.0..=5.0).unit("m"),
//!     }
//! }
//!
//! let mut lamp = Lamp::default();
//! assign(&mut lamp, "height=3.5")?;
//! assert_eq!(lamp.height, 3.5);
//! assert!(assign(&mut lamp, "height=9").is_err());
//! # anyhow::Ok(())
//! ```

mod common;
mod controls;
mod file;
mod link;
mod presets;
mod table;

pub use common::{CameraSettings, Settings};
pub use controls::*;
pub use presets::Preset;
pub use table::{Leaf, assign, leaves};

pub use crate::settings;

use std::any::Any;

/// A struct of settings. [`settings!`] implements it.
pub trait Group: Any {
    /// Each field, with what is known about it.
    fn fields(&mut self) -> Vec<Field<'_>>;
}

/// One field of a [`Group`].
pub struct Field<'a> {
    /// Its name, in Rust and in files.
    pub key: &'static str,
    /// Its doc comment, which is also its tooltip.
    pub help: &'static str,
    /// What it holds.
    pub entry: Entry<'a>,
}

/// A value, or more fields.
pub enum Entry<'a> {
    /// One value.
    Value(Box<dyn Setting + 'a>),
    /// A group inside a group.
    Group(Vec<Field<'a>>),
}

/// A value together with its [`Control`], whatever their types.
pub trait Setting {
    /// The value, as it is written in a file.
    fn get(&self) -> toml::Value;
    /// Takes `value` if it is a valid one, and says whether it was.
    fn set(&mut self, value: &toml::Value) -> bool;
    /// See [`Control::expects`].
    fn expects(&self) -> String;
    /// See [`Control::extensions`].
    fn extensions(&self) -> Option<&'static [&'static str]>;
    /// Moves its slider to `share` of the way along, and says whether it has one.
    fn slide(&mut self, share: f64) -> bool;
    /// See [`Control::show`].
    fn show(&mut self, ui: &mut egui::Ui) -> egui::Response;
}

/// What values of `T` a setting may take, and how they are written and edited.
pub trait Control<T>: Sized {
    /// The value, as it is written in a file.
    fn write(&self, value: &T) -> toml::Value;
    /// The value that `written` stands for, if it is a valid one.
    fn read(&self, written: &toml::Value) -> Option<T>;
    /// The valid values in words, such as "a number from 0 to 5 m".
    fn expects(&self) -> String;
    /// Shows the widget. It must leave `value` alone until someone edits it.
    fn show(&self, ui: &mut egui::Ui, value: &mut T) -> egui::Response;

    /// For a file, the endings that its name usually has.
    fn extensions(&self) -> Option<&'static [&'static str]> {
        None
    }

    /// For a slider, the value at `share` of the way along it.
    fn along_slider(&self, _share: f64) -> Option<f64> {
        None
    }

    /// Joins the control to its value.
    fn bind<'a>(self, value: &'a mut T) -> Entry<'a>
    where
        Self: 'a,
    {
        Entry::Value(Box::new((self, value)))
    }
}

impl<T, C: Control<T>> Setting for (C, &mut T) {
    fn get(&self) -> toml::Value {
        self.0.write(self.1)
    }

    fn set(&mut self, value: &toml::Value) -> bool {
        self.0.read(value).map(|value| *self.1 = value).is_some()
    }

    fn expects(&self) -> String {
        self.0.expects()
    }

    fn extensions(&self) -> Option<&'static [&'static str]> {
        self.0.extensions()
    }

    fn slide(&mut self, share: f64) -> bool {
        self.0.along_slider(share).is_some_and(|number| self.set(&number.into()))
    }

    fn show(&mut self, ui: &mut egui::Ui) -> egui::Response {
        self.0.show(ui, self.1)
    }
}

/// Stands where a control would, for a field that is itself a [`Group`].
#[derive(Clone, Copy, Debug)]
pub struct Nested;

/// A group inside a group.
pub fn group() -> Nested {
    Nested
}

impl Nested {
    /// The counterpart of [`Control::bind`].
    pub fn bind(self, group: &mut impl Group) -> Entry<'_> {
        Entry::Group(group.fields())
    }
}

/// Declares structs of settings. Each field is `name: Type = default => control`, under a doc
/// comment; without `= default` it starts at its type's default.
///
/// A group of switches called `r#break` becomes the panel's "Break it" section.
#[macro_export]
macro_rules! settings {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[doc = $help:literal])+ $field:ident: $type:ty $(= $default:expr)? => $control:expr,)*
        }
    )*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        $visibility struct $name {
            $($(#[doc = $help])+ pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $crate::settings!(@default $($default)?),)* }
            }
        }

        impl $crate::settings::Group for $name {
            fn fields(&mut self) -> Vec<$crate::settings::Field<'_>> {
                vec![$($crate::settings::Field {
                    key: stringify!($field).trim_start_matches("r#"),
                    help: concat!($($help),+).trim(),
                    entry: $control.bind(&mut self.$field),
                }),*]
            }
        }
    )*};
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}
