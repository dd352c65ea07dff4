//! The trait that a sample implements, and what passes between it and the shell.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use fogline_core::{Bounds, Diagonal, Heightfield, Mesh};
use fogline_render::{Camera, DrawCounts, Gpu, TargetFormat, View};
use glam::{DVec3, Mat4, Vec3};

use crate::platform::{Edition, Watcher};
use crate::settings::Group;
use crate::{Export, Viewport};

// ANCHOR: trait
/// A scene with settings. The shell gives it a window, a panel, a camera and a command line.
pub trait Sample: Sized + 'static {
    /// Its name, chapter and presets.
    const ABOUT: &'static About;
    /// Lighter defaults, as `--set` takes them, for a window whose adapter is a software one.
    const ON_SOFTWARE: &[&str] = &[];
    /// Everything that can be changed, declared with [`settings!`](crate::settings!).
    type Settings: Group + Default;

    /// Makes the GPU objects that last as long as the sample does.
    fn new(gpu: &Gpu) -> Result<Self>;

    /// Rebuilds whatever the settings have made stale, and says what there is to look at:
    /// `None` while the first scene is still loading.
    fn update(
        &mut self,
        update: &mut Update<'_>,
        settings: &mut Self::Settings,
    ) -> Result<Option<Stage>>;

    /// Writes the uniforms and records the draw calls of one picture.
    fn draw(
        &mut self,
        frame: &Frame<'_>,
        settings: &mut Self::Settings,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Result<DrawCounts>;

    /// Shows the sample's controls.
    fn panel(&mut self, ui: &mut egui::Ui, settings: &mut Self::Settings);

    /// Shows labels and handles on top of the picture, and answers clicks on it.
    fn overlay(&mut self, _viewport: &mut Viewport<'_>, _settings: &mut Self::Settings) {}

    /// The meshes that could be at `point`, each with its world matrix. Returning `Some`, even
    /// with none in it, says that [`draw`](Self::draw) knows [`View::Probe`], and a click on the
    /// picture then explains that pixel.
    fn meshes_near(&self, _point: Vec3, _settings: &Self::Settings) -> Option<Vec<(&Mesh, Mat4)>> {
        None
    }

    /// What the Export button saves, if there is anything.
    fn export(&self, _settings: &Self::Settings) -> Option<Export> {
        None
    }

    /// Hears how long the processor took to record and submit the last picture. Only a window
    /// calls this, so that a screenshot depends on the settings alone.
    fn timed(&mut self, _cpu_time: Duration) {}

    /// The GPU memory that its buffers and textures hold.
    fn gpu_bytes(&self) -> u64;
}
// ANCHOR_END: trait

/// What the shell says about a sample.
#[derive(Debug)]
pub struct About {
    /// The name of its binary.
    pub name: &'static str,
    /// What it shows, in a line.
    pub summary: &'static str,
    /// The path of its chapter of the book.
    pub chapter: &'static str,
    /// The text of its `presets.toml`.
    pub presets: &'static str,
}

/// The [`About`] of the calling package, whose tutorial is the page `$chapter` in `docs/`.
#[macro_export]
macro_rules! about {
    ($chapter:literal) => {
        &$crate::About {
            name: env!("CARGO_PKG_NAME"),
            summary: env!("CARGO_PKG_DESCRIPTION"),
            chapter: concat!("docs/", $chapter),
            presets: include_str!("presets.toml"),
        }
    };
}

/// What there is to look at, and how the camera may move around it.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// A box round everything that is drawn. The near and far planes are fitted to it.
    pub bounds: Bounds,
    /// The part that the first view frames.
    pub subject: Bounds,
    /// The way from the subject to the camera in the first view.
    pub seen_from: Vec3,
    /// The colour of the picture where nothing is drawn.
    pub background: Vec3,
    /// What the mouse and keys do.
    pub movement: Movement,
    /// What can be stood on.
    pub ground: Option<Ground>,
    /// Whether the `msaa` setting is heeded. If not, there is one sample a pixel.
    pub multisample: bool,
}

impl Stage {
    /// An object within `bounds`, to be orbited.
    pub fn around(bounds: Bounds, background: Vec3) -> Self {
        let seen_from = Vec3::new(0.22, 0.78, 1.0);
        Self {
            bounds,
            subject: bounds,
            seen_from,
            background,
            movement: Movement::Orbit,
            ground: None,
            multisample: true,
        }
    }
}

/// How the camera moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Movement {
    /// Dragging swings it round its target.
    #[default]
    Orbit,
    /// Dragging turns it on the spot, and it goes where it looks.
    Fly,
    /// As flying, but it stays at eye height above the ground.
    Walk,
}

/// A terrain to walk on and fly over.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    /// The heights, just as they are drawn.
    pub field: Heightfield,
    /// How its cells are cut.
    pub diagonal: Diagonal,
    /// The height of any water, on which a walker floats.
    pub water_level: Option<f32>,
    /// How far a walker's eyes are above the surface.
    pub eye_height: f32,
}

/// What a sample needs in order to draw one picture.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The device and queue.
    pub gpu: &'a Gpu,
    /// What pipelines must be made for.
    pub format: TargetFormat,
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// The finished picture, or a debug view.
    pub view: View,
    /// The camera.
    pub camera: Camera,
    /// The camera's position before it was rounded to 32 bits.
    pub exact_eye: DVec3,
    /// For [`View::Probe`], the direction of the one pixel that matters. What is off that line
    /// may be left out.
    pub probed_ray: Option<Vec3>,
}

/// What a sample needs in order to bring itself up to date.
pub struct Update<'a> {
    /// The device and queue.
    pub gpu: &'a Gpu,
    pub(crate) live: Option<&'a mut Live>,
    pub(crate) seconds: f64,
    pub(crate) report: Report,
}

/// What there is only while someone is watching.
pub(crate) struct Live {
    pub context: egui::Context,
    pub watcher: Watcher,
    /// Set while settings that came all at once are taking effect, camera and all.
    pub keep_settings: bool,
}

/// What happened during an update.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub activity: Option<(&'static str, f32)>,
    pub problems: Vec<String>,
    /// What had to be assumed about a file that has just been read.
    pub notes: Vec<String>,
    pub changed: bool,
    pub moving: bool,
    pub reframe: bool,
    /// The open map has been saved again, and the camera must not follow its new bounds.
    pub hold_camera: bool,
}

impl Update<'_> {
    /// The time, for animation. Asking keeps frames coming; in a screenshot it is always 0.
    pub fn seconds(&mut self) -> f64 {
        self.report.moving = true;
        self.seconds
    }

    /// Asks for a new picture, though no setting has changed.
    pub fn redraw(&mut self) {
        self.report.changed = true;
    }

    /// Says why the settings cannot be followed. A window shows `problem` for as long as each
    /// update repeats it, and keeps drawing; a screenshot or benchmark ends with it.
    pub fn refuse(&mut self, problem: String) {
        self.report.problems.push(problem);
    }

    /// A value to put in a [`Job`](crate::Job)'s input, so that it runs again when `path` is saved.
    pub fn edition(&mut self, path: &Path) -> Edition {
        self.live.as_mut().map(|live| live.watcher.edition(path)).unwrap_or_default()
    }

    /// Whether a change that is only now taking effect was made on its own, in the panel or by a
    /// drop. If so, settings that suited the old scene may be put back to automatic.
    pub(crate) fn may_tidy_settings(&self) -> bool {
        self.live.as_ref().is_some_and(|live| !live.keep_settings)
    }

    pub(crate) fn waits_for_jobs(&self) -> bool {
        self.live.is_none()
    }

    pub(crate) fn waker(&self) -> impl Fn() + Send + use<> {
        let context = self.live.as_ref().map(|live| live.context.clone());
        move || context.iter().for_each(egui::Context::request_repaint)
    }
}
