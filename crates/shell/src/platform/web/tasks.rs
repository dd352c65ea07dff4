//! Background work with no threads, which would need headers that static hosts do not send.
//!
//! Most work is short, and runs between two frames. Heightmaps can take seconds, so each is made
//! by a Web Worker that runs a second copy of this program. The two share nothing but bytes.

use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use anyhow::Result;
use fogline_io::Heightmap;
use wasm_bindgen::closure::Closure;

use super::{host, parcel};
use crate::Progress;
use crate::sources::Recipe;

pub use wasm_bindgen_futures::spawn_local as spawn_here;

pub use super::host::pause;

pub fn spawn(work: impl AsyncFnOnce() + 'static) {
    spawn_here(async {
        // First let the browser show the frame that says what is being worked on.
        pause().await;
        work().await;
    });
}

/// There is no waiting here: the sender needs this very thread.
pub fn receive<T>(receiver: &Receiver<T>, _: Duration) -> Result<T, RecvTimeoutError> {
    receiver.try_recv().map_err(|error| match error {
        TryRecvError::Empty => RecvTimeoutError::Timeout,
        TryRecvError::Disconnected => RecvTimeoutError::Disconnected,
    })
}

pub async fn make_heightmap(recipe: &Recipe, progress: &Progress) -> Result<Heightmap> {
    let file = match recipe {
        Recipe::File(path, _) => Some(path.to_string_lossy().into_owned()),
        _ => None,
    };
    let progress = progress.clone();
    let on_progress = Closure::new(move |share| progress.set(share));
    let reply = host::ask_worker(postcard::to_allocvec(recipe)?, file, &on_progress).await;
    parcel::unpack(&reply.map_err(host::complaint)?)
}

/// The worker's half of [`make_heightmap`].
pub(super) fn serve() {
    let answer = |request: &[u8]| -> Result<Vec<u8>> {
        let recipe: Recipe = postcard::from_bytes(request)?;
        parcel::pack(&recipe.follow(&host::report_progress)?)
    };
    let errands = move |request: Vec<u8>| answer(&request).map_err(|error| format!("{error:#}"));
    host::serve_errands(host::Errands::new(errands).into_js_value());
}
