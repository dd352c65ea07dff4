//! Long work that has to stay on the window's thread, done a little in each frame.

use std::time::Duration;

use anyhow::Result;
use web_time::Instant;

use crate::{Update, platform};

const TIME_A_FRAME: Duration = Duration::from_millis(40);

impl Update<'_> {
    /// Calls `step`, which returns the share that is done, until that is 1 or the frame's time is
    /// up, and says whether it is finished. Meanwhile the panel shows `activity`.
    pub fn in_steps(
        &mut self,
        activity: &'static str,
        mut step: impl FnMut() -> Result<f32>,
    ) -> Result<bool> {
        let start = Instant::now();
        loop {
            let share = step()?;
            // An upload borrows memory until it has been submitted and done.
            self.gpu.submit(|_| ());
            platform::let_gpu_finish(self.gpu)?;
            if share >= 1.0 {
                self.redraw();
                return Ok(true);
            }
            if !self.waits_for_jobs() && start.elapsed() > TIME_A_FRAME {
                self.report.activity = Some((activity, share));
                self.waker()();
                return Ok(false);
            }
        }
    }
}
