//! All that differs between a desktop and a browser. Both sides offer the same names.
//!
//! | | `native` | `web` |
//! |---|---|---|
//! | Settings come from | flags | the page's address |
//! | The window is | the system's | a canvas |
//! | Background work runs | on a thread | between frames; heightmaps in a Web Worker |
//! | A path names | a file on disk | a file that was picked or dropped, held in memory |
//! | Saving | replaces a file | downloads one |

cfg_select! {
    target_family = "wasm" => {
        mod web;
        use web as side;
    }
    _ => {
        mod native;
        use native as side;
    }
}

pub use side::watch::Edition;
pub(crate) use side::{files::*, maps::*, tasks::*, watch::Watcher, window::*};
