//! A running sample: its settings, and the picture that they make.
//!
//! The window, screenshots, benchmarks and tests all draw through this.

use std::time::Duration;

use anyhow::{Context, Result};
use fogline_core::{Mesh, Picture};
use fogline_render::{Camera, DrawCounts, Gpu, Target, TargetFormat, View};
use glam::{Mat4, Vec3};

use crate::camera::{Pose, Viewpoints};
use crate::instruments::Comparing;
use crate::sample::{Live, Report};
use crate::settings::Settings;
use crate::{Export, Frame, Sample, Stage, Update, Viewport};

/// [`Sample`] without its types, so that the shell is compiled once and not for each sample.
pub(crate) trait AnySample {
    fn update(&mut self, update: &mut Update<'_>, settings: &mut Settings)
    -> Result<Option<Stage>>;
    fn draw(
        &mut self,
        frame: &Frame<'_>,
        settings: &mut Settings,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Result<DrawCounts>;
    fn panel(&mut self, ui: &mut egui::Ui, settings: &mut Settings);
    fn overlay(&mut self, viewport: &mut Viewport<'_>, settings: &mut Settings);
    fn export(&self, settings: &mut Settings) -> Option<Export>;
    fn meshes_near(&self, point: Vec3, settings: &mut Settings) -> Option<Vec<(&Mesh, Mat4)>>;
    fn timed(&mut self, cpu_time: Duration);
    fn gpu_bytes(&self) -> u64;
}

impl<S: Sample> AnySample for S {
    fn update(
        &mut self,
        update: &mut Update<'_>,
        settings: &mut Settings,
    ) -> Result<Option<Stage>> {
        Sample::update(self, update, settings.own())
    }

    fn draw(
        &mut self,
        frame: &Frame<'_>,
        settings: &mut Settings,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Result<DrawCounts> {
        Sample::draw(self, frame, settings.own(), pass)
    }

    fn panel(&mut self, ui: &mut egui::Ui, settings: &mut Settings) {
        Sample::panel(self, ui, settings.own());
    }

    fn overlay(&mut self, viewport: &mut Viewport<'_>, settings: &mut Settings) {
        Sample::overlay(self, viewport, settings.own());
    }

    fn export(&self, settings: &mut Settings) -> Option<Export> {
        Sample::export(self, settings.own())
    }

    fn meshes_near(&self, point: Vec3, settings: &mut Settings) -> Option<Vec<(&Mesh, Mat4)>> {
        Sample::meshes_near(self, point, settings.own())
    }

    fn timed(&mut self, cpu_time: Duration) {
        Sample::timed(self, cpu_time);
    }

    fn gpu_bytes(&self) -> u64 {
        Sample::gpu_bytes(self)
    }
}

/// Starts a sample on a GPU.
#[derive(Clone, Copy)]
pub struct Starter(fn(&Gpu) -> Result<Box<dyn AnySample>>);

impl Starter {
    /// The starter of the sample `S`.
    pub fn of<S: Sample>() -> Self {
        Self(|gpu| Ok(Box::new(S::new(gpu)?)))
    }
}

/// A sample that is ready to draw.
pub struct Scene {
    /// The settings in force. Change them, then update and draw.
    pub settings: Settings,
    pub(crate) gpu: Gpu,
    pub(crate) sample: Box<dyn AnySample>,
    pub(crate) stage: Option<Stage>,
    pub(crate) target: Option<Target>,
    pub(crate) viewpoints: Viewpoints,
    pub(crate) starter: Starter,
    pub(crate) comparing: Comparing,
    pub(crate) explains_pixels: bool,
    /// Whether the last update had someone watching.
    pub(crate) is_live: bool,
}

impl Scene {
    /// Starts a sample with `settings`, which must be its own.
    pub fn new(gpu: &Gpu, starter: Starter, mut settings: Settings) -> Result<Self> {
        let sample = starter.0(gpu)?;
        Ok(Self {
            explains_pixels: sample.meshes_near(Vec3::ZERO, &mut settings).is_some(),
            settings,
            gpu: gpu.clone(),
            sample,
            stage: None,
            target: None,
            viewpoints: Viewpoints::default(),
            starter,
            comparing: Comparing::default(),
            is_live: false,
        })
    }

    /// Waits for the scene to be built, then draws it at `size` and reads it back.
    pub fn screenshot(&mut self, size: [u32; 2]) -> Result<Picture> {
        self.update_fully(0.0)?;
        self.draw(size, None)?;
        self.draw_other(size)?;
        self.join_pictures()?;
        self.picture()
    }

    /// What was last drawn.
    pub fn picture(&self) -> Result<Picture> {
        Ok(self.shown().context("nothing has been drawn yet")?.read(&self.gpu)?)
    }

    /// The scene's own picture, or the comparison that it is part of.
    pub(crate) fn shown(&self) -> Option<&Target> {
        self.comparing.target().or(self.target.as_ref())
    }

    /// The camera for a picture of `size`, once there is something to look at.
    pub fn camera(&mut self, size: [u32; 2]) -> Option<Camera> {
        self.aim(size).map(|(_, camera)| camera)
    }

    /// What the sample offers to save.
    pub(crate) fn export(&mut self) -> Result<Export> {
        self.sample.export(&mut self.settings).context("there is no mesh to export")
    }

    /// Updates with no one watching: jobs are waited for, and a problem is an error.
    pub(crate) fn update_fully(&mut self, seconds: f64) -> Result<()> {
        let report = self.update(None, seconds)?;
        report.notes.iter().for_each(|note| eprintln!("note: {note}"));
        report.problems.into_iter().next().map_or(Ok(()), |problem| Err(anyhow::anyhow!(problem)))
    }

    pub(crate) fn update(&mut self, mut live: Option<&mut Live>, seconds: f64) -> Result<Report> {
        self.is_live = live.is_some();
        let mut update = Update {
            gpu: &self.gpu,
            live: live.as_deref_mut(),
            seconds,
            report: Report::default(),
        };
        self.stage = self.sample.update(&mut update, &mut self.settings)?;
        let mut report = update.report;
        if let Err(error) = self.update_other(live, seconds, &mut report) {
            report.problems.push(format!("{error:#}"));
        }
        Ok(report)
    }

    pub(crate) fn aim(&mut self, [width, height]: [u32; 2]) -> Option<(Pose, Camera)> {
        let (stage, aspect) = (self.stage.as_ref()?, width.max(1) as f32 / height.max(1) as f32);
        let settings = self.settings.camera();
        let pose = Pose::in_force(settings, stage, aspect, &mut self.viewpoints);
        Some((pose, pose.camera(stage, settings.fov_y_degrees, aspect)))
    }

    /// Submits one picture, and does not wait for it.
    pub(crate) fn draw(
        &mut self,
        size: [u32; 2],
        timestamps: Option<wgpu::RenderPassTimestampWrites<'_>>,
    ) -> Result<DrawCounts> {
        let (pose, camera) = self.aim(size).context("there is nothing to draw")?;
        let view = self.settings.common.view;
        // Averaged across an edge, normals, UVs and depths would be values that no surface has.
        let multisample = matches!(view, View::Shaded | View::Mask)
            && self.stage.as_ref().is_some_and(|stage| stage.multisample);
        let samples = if multisample { self.settings.common.msaa } else { 1 };
        let format = TargetFormat { samples, ..TargetFormat::OFFSCREEN };
        let target = match &mut self.target {
            Some(target) if (target.size(), target.format()) == (size, format) => target,
            stale => stale.insert(Target::new(&self.gpu, size, format)?),
        };
        let stage = self.stage.as_ref().filter(|_| view == View::Shaded);
        let background = stage.map_or(Vec3::ZERO, |stage| stage.background);
        let frame = Frame {
            gpu: &self.gpu,
            format,
            size,
            view,
            camera,
            exact_eye: pose.eye,
            probed_ray: None,
        };
        // ANCHOR: frame
        self.gpu.submit(|encoder| {
            let mut pass = target.begin_pass(encoder, background, timestamps);
            self.sample.draw(&frame, &mut self.settings, &mut pass)
        })
        // ANCHOR_END: frame
    }
}
