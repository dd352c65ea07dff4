//! Finding out what is at a pixel: from the shader that drew it, and then from the mesh.

use anyhow::{Context, Result, ensure};
use fogline_render::{Probe, Readback, Reading, View};
use glam::{Vec3, vec2};

use super::CompareSettings;
use super::explanation::{self, Explanation, Triangle};
use crate::settings::*;
use crate::{Frame, Scene, Viewport};

/// A probe draws the scene two dozen times. Past this many triangles, a software adapter does
/// that only once the user has let go.
const QUICK_TRIANGLES: u64 = 20_000;

settings! {
    /// What is asked about the picture.
    pub struct ProbeSettings {
        /// The pixel that is explained, in samples that can. You can also click the picture.
        pixel: Option<[u32; 2]> => pixel(),
    }
}

impl Scene {
    /// Waits for the scene to be built, then for what its shader sees at `pixel` of a picture of
    /// `size`: `None` for the background.
    pub fn probe(&mut self, size: [u32; 2], pixel: [u32; 2]) -> Result<Option<Reading>> {
        self.update_fully(0.0)?;
        let readback = self.start_probe(&Probe::new(&self.gpu)?, size, pixel)?;
        Ok(Reading::decode(&readback.wait(&self.gpu)?, pixel))
    }

    fn start_probe(&mut self, probe: &Probe, size: [u32; 2], pixel: [u32; 2]) -> Result<Readback> {
        let ([x, y], [width, height], name) = (pixel, size, self.settings.about.name);
        ensure!(self.explains_pixels, "probe.pixel: {name} explains no pixels; try lit-torus");
        ensure!(
            x < width && y < height,
            "probe.pixel: [{x}, {y}] is outside the picture, which is {width} × {height}"
        );
        let (pose, camera) = self.aim(size).context("there is nothing to probe")?;
        let place = (vec2(x as f32, y as f32) + 0.5) / vec2(width as f32, height as f32);
        let frame = Frame {
            gpu: &self.gpu,
            format: Probe::FORMAT,
            size,
            view: View::Probe,
            camera,
            exact_eye: pose.eye,
            probed_ray: Some(camera.ray_through(place)),
        };
        probe.start(&self.gpu, size, pixel, |pass| {
            self.sample.draw(&frame, &mut self.settings, pass).map(drop)
        })
    }

    /// WebGL2 does not tell a shader which triangle it is in, so this looks for the one that
    /// the line from `eye` crosses at `point`.
    fn triangle_at(&mut self, eye: Vec3, point: Vec3) -> Option<Triangle> {
        let meshes = self.sample.meshes_near(point, &mut self.settings)?;
        let crossings = meshes.into_iter().flat_map(|(mesh, world)| {
            let [eye, point] = [eye, point].map(|place| world.inverse().transform_point3(place));
            let crossings = mesh.crossings(eye, point - eye);
            crossings.map(move |(number, distance)| ((distance - 1.0).abs(), number, mesh, world))
        });
        let (_, number, mesh, world) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let vertices = [0, 1, 2].map(|corner| mesh.indices.get(3 * number + corner));
        let corners = mesh.corners(vertices).map(|corner| world.transform_point3(corner.position));
        Some(Triangle { number, vertices, corners })
    }
}

/// Keeps the explanation of the chosen pixel up with the picture, without waiting for the GPU.
#[derive(Default)]
pub(crate) struct Probing {
    probe: Option<Probe>,
    /// The pixel, the number of the picture and the comparison that were last asked about.
    asked: Option<([u32; 2], u64, CompareSettings)>,
    pending: Option<(Readback, [u32; 2], Vec3)>,
    answer: Option<Explanation>,
    pub problem: Option<String>,
}

impl Probing {
    /// Answers clicks, and shows what is known about picture number `picture` of `scene`.
    pub fn show(
        &mut self,
        scene: &mut Scene,
        viewport: &mut Viewport<'_>,
        (picture, triangles): (u64, u64),
    ) {
        let Some(size) = scene.target.as_ref().map(|target| target.size()) else { return };
        let chosen = &mut scene.settings.common.probe.pixel;
        if let Some(click) = viewport.click.filter(|_| scene.explains_pixels) {
            let share = (click - viewport.rect.min) / viewport.rect.size();
            *chosen = Some([0, 1].map(|i| ((share[i] * size[i] as f32) as u32).min(size[i] - 1)));
        }
        let (dismissed, interacting) = viewport.ui.input(|input| {
            let held = input.pointer.any_down() || !input.keys_down.is_empty();
            (input.key_pressed(egui::Key::Escape), held || input.is_scrolling())
        });
        chosen.take_if(|_| dismissed);
        let Some(pixel) = *chosen else { return *self = Self::default() };

        let wanted = Some((pixel, picture, scene.settings.common.compare.clone()));
        let must_wait = interacting && scene.gpu.is_software() && triangles > QUICK_TRIANGLES;
        let waits = !scene.is_live;
        let shown = scene.shown_at(pixel[0] as f32 / size[0] as f32);
        let mut outcome = self.collect(shown, false);
        if self.pending.is_none() && self.asked != wanted && !must_wait {
            (self.asked, self.problem) = (wanted.clone(), None);
            outcome = self.ask(shown, size, pixel).and_then(|()| self.collect(shown, waits));
        }
        if let Err(error) = outcome {
            (self.answer, self.problem) = (None, Some(format!("{error:#}")));
            viewport.ui.ctx().request_repaint();
        }
        if self.pending.is_some() || self.asked != wanted {
            viewport.ui.ctx().request_repaint_after(std::time::Duration::from_millis(15));
        }
        if self.answer.as_ref().is_some_and(|answer| explanation::show(viewport, size, answer)) {
            scene.settings.common.probe.pixel = None;
        }
    }

    /// Whether an answer is on its way.
    pub fn is_busy(&self) -> bool {
        self.pending.is_some()
    }

    fn ask(&mut self, scene: &mut Scene, size: [u32; 2], pixel: [u32; 2]) -> Result<()> {
        let probe = match &self.probe {
            Some(probe) => probe,
            None => self.probe.insert(Probe::new(&scene.gpu)?),
        };
        let eye = scene.camera(size).map(|camera| camera.eye).unwrap_or_default();
        self.pending = Some((scene.start_probe(probe, size, pixel)?, pixel, eye));
        Ok(())
    }

    fn collect(&mut self, scene: &mut Scene, waits: bool) -> Result<()> {
        let Some((readback, pixel, eye)) = self.pending.take() else { return Ok(()) };
        let bytes = match readback.poll(&scene.gpu) {
            Some(bytes) => bytes?,
            None if waits => readback.wait(&scene.gpu)?,
            None => {
                self.pending = Some((readback, pixel, eye));
                return Ok(());
            }
        };
        let reading = Reading::decode(&bytes, pixel);
        let triangle =
            reading.as_ref().and_then(|reading| scene.triangle_at(eye, reading.position));
        self.answer = Some(Explanation { pixel, reading, triangle });
        Ok(())
    }
}
