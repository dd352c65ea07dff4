//! Background work, on threads.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use fogline_io::Heightmap;

use crate::Progress;
use crate::sources::Recipe;

/// Starts `work` in the background.
pub fn spawn(work: impl AsyncFnOnce() + Send + 'static) {
    std::thread::spawn(|| pollster::block_on(work()));
}

/// Sees `work` through on the window's own thread.
pub fn spawn_here(work: impl Future<Output = ()> + 'static) {
    pollster::block_on(work);
}

/// Lets a moment pass, in background work that is polling for something.
pub async fn pause() {
    std::thread::sleep(Duration::from_millis(2));
}

/// What background work has sent, if it comes within `patience`.
pub fn receive<T>(receiver: &Receiver<T>, patience: Duration) -> Result<T, RecvTimeoutError> {
    receiver.recv_timeout(patience)
}

/// Follows `recipe` without holding up the window. Call it from background work.
pub async fn make_heightmap(recipe: &Recipe, progress: &Progress) -> Result<Heightmap> {
    recipe.follow(&|share| progress.set(share))
}
