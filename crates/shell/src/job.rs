//! Work that is done again when its input changes, away from the window's thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::Result;
use web_time::Instant;

use crate::{Update, platform};

/// How long a frame waits for a job that it has just started. Most finish well within it.
const PATIENCE: Duration = Duration::from_millis(1);

/// How much of a job is done.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicU32>);

impl Progress {
    /// Reports a share from 0 to 1.
    pub fn set(&self, share: f32) {
        self.0.store(share.to_bits(), Ordering::Relaxed);
    }

    pub(crate) fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }
}

/// Makes an `Output` from an `Input`, in the background, whenever the input changes.
///
/// The work is handed the previous output, so it can refill the same buffers. A browser has no
/// threads to spare, so there it runs between two frames.
pub struct Job<Input, Output> {
    activity: &'static str,
    started_with: Option<Input>,
    running: Option<Running<Output>>,
    output: Output,
    failure: Option<String>,
    /// How long the work took last time. If that was long, waiting would only hold up a frame.
    took: Duration,
}

struct Running<Output> {
    receiver: Receiver<(Output, Result<()>, Duration)>,
    progress: Progress,
}

impl<Input, Output> Job<Input, Output>
where
    Input: Clone + PartialEq + Send + 'static,
    Output: Default + Send + 'static,
{
    /// A job that the panel shows as `activity`, such as "Building the mesh", while it runs.
    pub fn new(activity: &'static str) -> Self {
        Self {
            activity,
            started_with: None,
            running: None,
            output: Output::default(),
            failure: None,
            took: Duration::ZERO,
        }
    }

    /// Starts `work` if `input` is new, and returns its output in the frame that it is ready.
    /// Call it in every update. A failure is shown in the panel until the input changes.
    pub fn run(
        &mut self,
        update: &mut Update<'_>,
        input: Input,
        work: impl FnOnce(Input, &mut Output, &Progress) -> Result<()> + Send + 'static,
    ) -> Option<&mut Output> {
        self.run_async(update, input, async |input, output, progress| work(input, output, progress))
    }

    /// [`Job::run`], for work that itself waits for something.
    pub(crate) fn run_async(
        &mut self,
        update: &mut Update<'_>,
        input: Input,
        work: impl AsyncFnOnce(Input, &mut Output, &Progress) -> Result<()> + Send + 'static,
    ) -> Option<&mut Output> {
        let mut patience = Duration::ZERO;
        if self.running.is_none() && self.started_with.as_ref() != Some(&input) {
            self.start(input.clone(), work, update.waker());
            patience = PATIENCE * u32::from(self.took < 2 * PATIENCE);
        }
        let ready = self.collect(if update.waits_for_jobs() { Duration::MAX } else { patience });

        if let Some(Running { progress, .. }) = &self.running {
            update.report.activity = Some((self.activity, progress.get()));
        } else if self.started_with.as_ref() != Some(&input) {
            // The input moved on meanwhile. Show this result, and start again next frame.
            update.report.activity = Some((self.activity, 0.0));
            update.waker()();
        }
        update.report.problems.extend(self.failure.clone());
        update.report.changed |= ready;
        ready.then_some(&mut self.output)
    }

    /// What was last made, except while the work is running, when it is the default.
    pub fn output(&self) -> &Output {
        &self.output
    }

    /// Whether the last attempt ended in an error.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    fn start(
        &mut self,
        input: Input,
        work: impl AsyncFnOnce(Input, &mut Output, &Progress) -> Result<()> + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) {
        let (sender, receiver) = channel();
        let (mut output, progress) = (std::mem::take(&mut self.output), Progress::default());
        self.started_with = Some(input.clone());
        self.running = Some(Running { receiver, progress: progress.clone() });
        platform::spawn(async move || {
            let start = Instant::now();
            let result = work(input, &mut output, &progress).await;
            if sender.send((output, result, start.elapsed())).is_ok() {
                wake();
            }
        });
    }

    /// Whether the running job has just succeeded.
    fn collect(&mut self, patience: Duration) -> bool {
        let Some(Running { receiver, .. }) = &self.running else { return false };
        self.failure = match platform::receive(receiver, patience) {
            Err(RecvTimeoutError::Timeout) => return false,
            Err(RecvTimeoutError::Disconnected) => Some(format!("{} crashed", self.activity)),
            Ok((output, result, took)) => {
                (self.output, self.took) = (output, took);
                result.err().map(|error| format!("{error:#}"))
            }
        };
        self.running = None;
        self.failure.is_none()
    }
}
