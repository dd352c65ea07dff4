//! An arrow for each light, with a handle to drag it by.

use anyhow::Result;
use egui::{Color32, CursorIcon, Rect, Sense};
use fogline_core::Lathe;
use fogline_render::basic_effect::{
    Draw, Geometry, GpuMaterial, Instance, Instances, Scene, Technique,
};
use fogline_render::{BasicEffect, DrawCounts, Gpu, Lighting, Material};
use fogline_shell::{Frame, Viewport};
use glam::{Mat4, Quat, Vec2, Vec3, vec2};

use crate::settings::LightSettings;

/// How far an arrow's tail is from the centre, as a multiple of the torus's reach.
pub const TAIL: f32 = 1.32;
/// An arrow that lies along Y, with its tail at the origin, in the same unit.
const OUTLINE: [Vec2; 5] =
    [vec2(0.0, 0.0), vec2(0.012, 0.0), vec2(0.012, 0.19), vec2(0.04, 0.19), vec2(0.0, 0.3)];

pub struct Arrows {
    effect: BasicEffect,
    scene: Scene,
    material: GpuMaterial,
    geometry: Geometry,
    instances: Instances,
}

impl Arrows {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let glowing = Material {
            diffuse: Vec3::splat(0.4),
            emissive: Vec3::splat(0.65),
            specular: Vec3::ZERO,
            ..Material::default()
        };
        Ok(Self {
            effect: BasicEffect::new(gpu),
            scene: Scene::new(gpu),
            material: GpuMaterial::new(gpu, &glowing, None),
            geometry: Geometry::solid(
                gpu,
                &Lathe { outline: &OUTLINE, segments: 20 }.build(),
                None,
            )?,
            instances: Instances::new(gpu, &[])?,
        })
    }

    pub fn draw(
        &mut self,
        frame: &Frame<'_>,
        pass: &mut wgpu::RenderPass<'_>,
        lighting: &Lighting,
        reach: f32,
    ) -> Result<DrawCounts> {
        let arrows = lighting.lights.iter().flatten().map(|light| {
            let way = light.direction.normalize();
            let turn = Quat::from_rotation_arc(Vec3::Y, way);
            let world = Mat4::from_scale_rotation_translation(
                Vec3::splat(reach),
                turn,
                -way * TAIL * reach,
            );
            Instance { tint: bright(light.diffuse).to_array(), ..world.into() }
        });
        self.instances.set(frame.gpu, &arrows.collect::<Vec<_>>())?;
        self.scene.set(frame.gpu, &frame.camera, &Lighting::DEFAULT_RIG, None);
        let Self { effect, scene, material, geometry, instances } = self;
        let draw = Draw { technique: Technique::default(), scene, material, geometry, instances };
        Ok(effect.draw(frame.gpu, pass, frame.format, [draw]).counts)
    }
}

/// A knob on the arrow's tail. Dragging slides the tail over a ball round the torus.
pub fn handle(viewport: &mut Viewport<'_>, name: &str, light: &mut LightSettings, reach: f32) {
    let (eye, radius) = (viewport.camera.eye, TAIL * reach);
    let tail = -light.direction.normalize() * radius;
    let Some(place) = viewport.project(tail).filter(|_| light.enabled) else { return };
    let knob = Rect::from_center_size(place, egui::Vec2::splat(22.0));
    let response = viewport.ui.interact(knob, egui::Id::unique(name), Sense::DRAG);
    let size = if response.hovered() || response.dragged() { 8.0 } else { 6.0 };
    let painter = viewport.ui.painter();
    painter.circle(place, size, bright(light.diffuse), (1.5, Color32::WHITE));
    painter.text(
        place - egui::vec2(0.0, 11.0),
        egui::Align2::CENTER_BOTTOM,
        name,
        egui::FontId::proportional(12.0),
        Color32::WHITE,
    );

    if let Some(pointer) =
        response.interact_pointer_pos().filter(|_| response.drag_delta() != egui::Vec2::ZERO)
    {
        // The pointer's ray meets the ball twice; keep to the side that the tail is on.
        let ray = viewport.ray_through(pointer);
        let closest = eye.reject_from_normalized(ray);
        let half_chord = (radius * radius - closest.length_squared()).max(0.0).sqrt();
        let side = (tail - eye).dot(tail).signum();
        light.direction = -(closest + side * half_chord * ray).normalize_or(-light.direction);
    }
    response.on_hover_cursor(CursorIcon::Grab);
}

/// The light's hue at full brightness, so that a dim light still has an arrow one can see.
fn bright(colour: Vec3) -> Color32 {
    let [r, g, b] =
        ((colour + 0.01) / (colour.max_element() + 0.01) * 255.0).to_array().map(|c| c as u8);
    Color32::from_rgb(r, g, b)
}
