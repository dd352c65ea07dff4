//! `--bench`: how long frames take.

use anyhow::Result;
use fogline_render::{DrawCounts, Gpu, Readback};
use serde::Serialize;
use web_time::Instant;

use crate::Scene;

/// Animation advances as it would on a 60 Hz screen, however fast the frames come.
const SECONDS_A_FRAME: f64 = 1.0 / 60.0;

#[derive(Serialize)]
pub(crate) struct Figures {
    adapter: String,
    frames: u32,
    first_frame_ms: f64,
    frame_ms: Option<Spread>,
    cpu_ms: Option<Spread>,
    gpu_ms: Option<Spread>,
    triangles: u64,
    draw_calls: u64,
    gpu_bytes: u64,
}

#[derive(Serialize)]
pub(super) struct Spread {
    median: f64,
    p99: f64,
    max: f64,
}

impl Spread {
    pub fn of(mut times: Vec<f64>) -> Option<Self> {
        times.sort_by(f64::total_cmp);
        let max = *times.last()?;
        let percentile = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1];
        Some(Self { median: percentile(50), p99: percentile(99), max })
    }
}

/// Draws a first frame, which pays for loading and compiling, and then times `frames` more.
pub(crate) fn run(
    scene: &mut Scene,
    size: [u32; 2],
    frames: u32,
    process_start: Instant,
) -> Result<Figures> {
    let gpu = scene.gpu.clone();
    let ms_since = |start: Instant| 1e3 * start.elapsed().as_secs_f64();
    scene.update_fully(0.0)?;
    scene.draw(size, None)?;
    gpu.wait()?;
    let first_frame_ms = ms_since(process_start);

    let timer = GpuTimer::new(&gpu);
    let (mut frame_ms, mut cpu_ms, mut gpu_ms) = (Vec::new(), Vec::new(), Vec::new());
    let mut counts = DrawCounts::default();
    for frame in 1..=frames {
        let start = Instant::now();
        scene.update_fully(f64::from(frame) * SECONDS_A_FRAME)?;
        counts = scene.draw(size, timer.as_ref().map(GpuTimer::writes))?;
        cpu_ms.push(ms_since(start));
        gpu.wait()?;
        frame_ms.push(ms_since(start));
        gpu_ms.extend(timer.as_ref().map(|timer| timer.read_ms(&gpu)).transpose()?);
    }
    let adapter = gpu.device.adapter_info();
    Ok(Figures {
        adapter: format!("{} ({})", adapter.name, adapter.backend),
        frames,
        first_frame_ms,
        frame_ms: Spread::of(frame_ms),
        cpu_ms: Spread::of(cpu_ms),
        gpu_ms: Spread::of(gpu_ms),
        triangles: counts.triangles,
        draw_calls: counts.draw_calls,
        gpu_bytes: scene.sample.gpu_bytes(),
    })
}

/// The GPU's own clock, read at the start and end of the scene's pass.
struct GpuTimer {
    queries: wgpu::QuerySet,
    ticks: wgpu::Buffer,
}

impl GpuTimer {
    fn new(gpu: &Gpu) -> Option<Self> {
        let label = Some("timestamps");
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            ticks: gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size: 2 * u64::from(wgpu::QUERY_SIZE),
                usage: wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: false,
            }),
        })
    }

    fn writes(&self) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        }
    }

    fn read_ms(&self, gpu: &Gpu) -> Result<f64> {
        gpu.submit(|encoder| encoder.resolve_query_set(&self.queries, 0..2, &self.ticks, 0));
        let bytes = Readback::of_buffer(gpu, &self.ticks)?.wait(gpu)?;
        let [start, end] = [0, 1].map(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
        Ok(end.saturating_sub(start) as f64 * f64::from(gpu.queue.get_timestamp_period()) / 1e6)
    }
}
