//! What each strategy was seen to cost, and the charts that compare them.

use std::time::Duration;

use egui::Ui;
use fogline_render::basic_effect::Submitted;
use fogline_shell::Viewport;
use fogline_shell::charts::{Bar, bars, history};
use fogline_shell::widgets::{bytes, count, section};

use crate::strategy::Strategy;

/// How many pictures the history shows, and how many of the latest give a strategy its time.
const REMEMBERED: usize = 100;
const TIMED: usize = 9;

struct Cost {
    submitted: Submitted,
    gpu_bytes: u64,
    cpu_ms: Vec<f64>,
}

/// The costs of the strategies that have drawn the present pieces.
#[derive(Default)]
pub struct Costs {
    by_strategy: [Option<Cost>; 4],
    latest: Strategy,
    cpu_ms: Vec<f64>,
}

impl Costs {
    pub fn count(&mut self, strategy: Strategy, submitted: Submitted, gpu_bytes: impl Fn() -> u64) {
        self.latest = strategy;
        let first = || Cost { submitted, gpu_bytes: gpu_bytes(), cpu_ms: Vec::new() };
        self.by_strategy[strategy as usize].get_or_insert_with(first).submitted = submitted;
    }

    /// Notes the time of the picture that was last counted.
    pub fn time(&mut self, cpu_time: Duration) {
        let Some(cost) = &mut self.by_strategy[self.latest as usize] else { return };
        for (times, most) in [(&mut cost.cpu_ms, TIMED), (&mut self.cpu_ms, REMEMBERED)] {
            times.push(1e3 * cpu_time.as_secs_f64());
            times.drain(..times.len().saturating_sub(most));
        }
    }

    /// Whether `strategy` has drawn enough pictures for its median time to be trusted.
    pub fn has_timed(&self, strategy: Strategy) -> bool {
        self.by_strategy[strategy as usize].as_ref().is_some_and(|cost| cost.cpu_ms.len() == TIMED)
    }

    pub fn show(&self, ui: &mut Ui) {
        let whole = |number: u64, words: fn(u64) -> String| Some((number as f64, words(number)));
        section(ui, "Draw calls", |ui| {
            self.chart(ui, |cost| whole(cost.submitted.counts.draw_calls, count));
        });
        section(ui, "Bindings", |ui| self.chart(ui, |cost| whole(cost.submitted.bindings, count)));
        section(ui, "GPU memory", |ui| self.chart(ui, |cost| whole(cost.gpu_bytes, bytes)));
        section(ui, "CPU time a frame", |ui| {
            self.chart(ui, |cost| {
                let mut times = cost.cpu_ms.clone();
                times.sort_by(f64::total_cmp);
                times.get(times.len() / 2).map(|&median| (median, format!("{median:.2} ms")))
            });
        });
    }

    pub fn show_history(&self, viewport: &mut Viewport<'_>) {
        if self.cpu_ms.len() >= TIMED {
            viewport.card(220.0, |ui| {
                ui.weak("CPU time of the latest frames");
                history(ui, &self.cpu_ms, REMEMBERED, "ms");
            });
        }
    }

    fn chart(&self, ui: &mut Ui, measure: impl Fn(&Cost) -> Option<(f64, String)>) {
        let bar = |&(label, strategy): &(&'static str, Strategy)| {
            let measured = self.by_strategy[strategy as usize].as_ref().and_then(&measure);
            let (value, text) = measured.unwrap_or((0.0, "—".to_owned()));
            Bar { label, value, text, current: strategy == self.latest }
        };
        bars(ui, Strategy::NAMED.iter().map(bar));
    }
}
