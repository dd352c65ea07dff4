//! Four ways to draw a chess set, and what each costs. The tutorial is `docs/sharing.md`.

mod board;
mod costs;
mod layout;
mod pieces;
mod settings;
mod strategy;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;
use fogline_core::Mesh;
use fogline_render::basic_effect::Scene;
use fogline_render::{BasicEffect, DirectionalLight, DrawCounts, Gpu, Lighting, View};
use fogline_shell::widgets::controls;
use fogline_shell::{About, Export, Frame, Sample, Stage, Update, Viewport, about};
use glam::{Mat4, Vec3, vec3};

use board::Scenery;
use costs::Costs;
use layout::Layout;
use pieces::Kind;
use settings::Settings;
use strategy::{Set, Strategy};

const BACKGROUND: Vec3 = vec3(0.25, 0.31, 0.34);
const LIGHTING: Lighting = Lighting {
    ambient: vec3(0.24, 0.23, 0.25),
    lights: [
        light(vec3(0.62, -0.68, -0.4), vec3(0.8, 0.75, 0.66), 1.2),
        light(vec3(-0.85, -0.2, -0.45), vec3(0.2, 0.23, 0.3), 1.5),
        light(vec3(-0.4, -0.45, 0.8), vec3(0.3, 0.29, 0.3), 2.2),
    ],
};

fn main() -> std::process::ExitCode {
    fogline_shell::run::<SharedGeometry>()
}

struct SharedGeometry {
    effect: BasicEffect,
    scene: Scene,
    boards: Scenery,
    shadows: Scenery,
    layout: Layout,
    set: Option<Set>,
    /// What will replace them once it is uploaded.
    next: Option<(Layout, Set)>,
    /// The strategy, count and segments that were last asked for, and any reason for refusing.
    asked_for: Option<(Strategy, u32, u32)>,
    refusal: Option<String>,
    /// The count and segments of the pieces on show.
    showing: (u32, u32),
    seconds: f32,
    costs: Costs,
    /// The strategies that "Measure all four" has yet to visit, the next one last.
    tour: Vec<Strategy>,
}

impl Sample for SharedGeometry {
    const ABOUT: &About = about!("sharing.md");
    type Settings = Settings;

    fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            effect: BasicEffect::new(gpu),
            scene: Scene::new(gpu),
            boards: Scenery::boards(gpu)?,
            shadows: Scenery::shadows(gpu)?,
            layout: Layout::default(),
            set: None,
            next: None,
            asked_for: None,
            refusal: None,
            showing: (0, 0),
            seconds: 0.0,
            costs: Costs::default(),
            tour: Vec::new(),
        })
    }

    fn update(
        &mut self,
        update: &mut Update<'_>,
        settings: &mut Settings,
    ) -> Result<Option<Stage>> {
        let is_refused = self.refusal.is_some();
        if let Some(next) =
            self.tour.pop_if(|_| is_refused || self.costs.has_timed(settings.strategy))
        {
            settings.strategy = next;
        }
        self.follow(update, settings)?;
        // Asking for the time keeps pictures coming, and they would hold up the uploads.
        if self.next.is_none() && (settings.moving || !self.tour.is_empty()) {
            self.seconds = update.seconds() as f32;
        }
        if !settings.moving {
            self.seconds = 0.0;
        }
        Ok(self.set.is_some().then(|| Stage {
            subject: self.layout.bounds(0.8),
            seen_from: vec3(0.5, 0.72, 1.0),
            ..Stage::around(self.layout.bounds(2.2), BACKGROUND)
        }))
    }

    fn draw(
        &mut self,
        frame: &Frame<'_>,
        _: &mut Settings,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Result<DrawCounts> {
        let (Frame { gpu, format, view, camera, .. }, Some(set)) = (*frame, &mut self.set) else {
            return Ok(DrawCounts::default());
        };
        self.scene.set(gpu, &camera, &LIGHTING, None);
        set.write(frame, self.seconds)?;

        let boards = self.boards.draw(&self.scene, view);
        let pieces = self.effect.draw(gpu, pass, format, set.draws(boards));
        if view != View::Probe {
            self.costs.count(set.strategy, pieces, || set.gpu_bytes());
        }

        let shadows = (view == View::Shaded).then(|| self.shadows.draw(&self.scene, view));
        let scenery = self.effect.draw(gpu, pass, format, [boards].into_iter().chain(shadows));
        Ok(pieces.counts + scenery.counts)
    }

    fn panel(&mut self, ui: &mut egui::Ui, settings: &mut Settings) {
        ui.add_enabled_ui(self.tour.is_empty(), |ui| {
            controls(ui, settings);
            let help = "Draw a few pictures with each strategy, and come back to this one. \
                        The counts are for the pieces; boards and shadows add two draw calls.";
            if ui.button("Measure all four").on_hover_text(help).clicked() {
                let all = Strategy::NAMED.iter().rev().map(|&(_, strategy)| strategy);
                self.tour = [settings.strategy].into_iter().chain(all).collect();
            }
        });
        self.costs.show(ui);
    }

    fn overlay(&mut self, viewport: &mut Viewport<'_>, _: &mut Settings) {
        self.costs.show_history(viewport);
    }

    fn meshes_near(&self, point: Vec3, _: &Settings) -> Option<Vec<(&Mesh, Mat4)>> {
        let pieces = self.layout.pieces.iter().filter(|piece| piece.is_near(point, Vec3::Y));
        let mesh = |kind: Kind| Some(&self.set.as_ref()?.meshes[kind as usize]);
        let pieces = pieces.filter_map(|p| Some((mesh(p.kind)?, p.world(self.seconds))));
        let boards = self.layout.boards.iter().map(|&centre| Mat4::from_translation(centre));
        Some(pieces.chain(boards.map(|world| (&self.boards.mesh, world))).collect())
    }

    /// The first board and its pieces: the rest are only copies.
    fn export(&self, _: &Settings) -> Option<Export> {
        let (mut whole, meshes) = (self.boards.mesh.clone(), &self.set.as_ref()?.meshes);
        for piece in self.layout.pieces.iter().take(32) {
            whole.append(&meshes[piece.kind as usize], piece.world(0.0));
        }
        Some(Export::Mesh(whole))
    }

    fn timed(&mut self, cpu_time: Duration) {
        self.costs.time(cpu_time);
    }

    fn gpu_bytes(&self) -> u64 {
        let pieces = self.set.as_ref().map_or(0, Set::gpu_bytes);
        pieces + self.scene.gpu_bytes() + self.boards.gpu_bytes() + self.shadows.gpu_bytes()
    }
}

impl SharedGeometry {
    /// Works towards the pieces that `settings` ask for. Until they are ready, or if the strategy
    /// cannot hold them, the last ones stay.
    fn follow(&mut self, update: &mut Update<'_>, settings: &mut Settings) -> Result<()> {
        let Settings { strategy, count, .. } = *settings;
        let usual_segments = (600.0 / (count as f32).sqrt()).clamp(4.0, 40.0) as u32;
        let (gpu, segments) = (update.gpu, settings.segments.or(usual_segments));
        if self.asked_for.replace((strategy, count, segments)) != self.asked_for {
            let (layout, meshes) = (Layout::new(count), Kind::ALL.map(|kind| kind.mesh(segments)));
            let set = Set::new(gpu, strategy, &layout.pieces, meshes);
            self.refusal = set.as_ref().err().map(ToString::to_string);
            self.next = set.ok().map(|set| (layout, set));
        }
        self.refusal.iter().for_each(|refusal| update.refuse(refusal.clone()));

        let Some((layout, mut set)) = self.next.take() else { return Ok(()) };
        if !update.in_steps("Uploading the pieces", || set.upload_some(gpu))? {
            self.next = Some((layout, set));
            return Ok(());
        }
        self.boards.place_boards(gpu, &layout)?;
        self.shadows.place_shadows(gpu, &layout)?;
        (self.layout, self.set) = (layout, Some(set));
        if std::mem::replace(&mut self.showing, (count, segments)) != self.showing {
            self.costs = Costs::default();
        }
        Ok(())
    }
}

const fn light(direction: Vec3, diffuse: Vec3, shine: f32) -> Option<DirectionalLight> {
    let specular = vec3(diffuse.x * shine, diffuse.y * shine, diffuse.z * shine);
    Some(DirectionalLight { direction, diffuse, specular })
}
