//! egui's look, and getting what it lays out onto the GPU.

use egui::{Color32, TextureId};
use fogline_render::Gpu;

pub(crate) const ACCENT: Color32 = Color32::from_rgb(58, 122, 168);

/// Gives `context` the look of every Fogline panel.
pub(crate) fn style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.style_mut_of(egui::Theme::Dark, |style| {
        style.spacing.item_spacing = egui::vec2(6.0, 4.0);
        style.spacing.slider_width = 104.0;
        style.spacing.interact_size.x = 62.0;
        style.spacing.tooltip_width = 320.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(27, 31, 38);
        visuals.window_fill = Color32::from_rgb(33, 38, 46);
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        visuals.error_fg_color = Color32::from_rgb(255, 138, 128);
        visuals.weak_text_color = Some(Color32::from_rgb(140, 150, 164));
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_rgb(190, 198, 208);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_rgb(214, 220, 228);
        visuals.widgets.inactive.bg_fill = Color32::from_rgb(54, 61, 73);
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(46, 53, 64);
    });
}

/// Draws egui's shapes, among them the pictures that scenes have drawn.
pub(crate) struct Gui {
    gpu: Gpu,
    renderer: egui_wgpu::Renderer,
    /// The most recently shown come last.
    pictures: Vec<(wgpu::TextureView, TextureId)>,
}

impl Gui {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        // Dithering would make the window's pixels differ from a screenshot's.
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            gpu: gpu.clone(),
            renderer: egui_wgpu::Renderer::new(&gpu.device, format, options),
            pictures: Vec::new(),
        }
    }

    /// The name by which egui can show `picture`, pixel for pixel.
    pub fn texture_id(&mut self, picture: &wgpu::TextureView) -> TextureId {
        const MOST_AT_ONCE: usize = 3;
        let id = match self.pictures.iter().position(|(known, _)| known == picture) {
            Some(place) => self.pictures.remove(place).1,
            None => self.renderer.register_native_texture(
                &self.gpu.device,
                picture,
                wgpu::FilterMode::Nearest,
            ),
        };
        self.pictures.push((picture.clone(), id));
        if self.pictures.len() > MOST_AT_ONCE {
            self.renderer.free_texture(&self.pictures.remove(0).1);
        }
        id
    }

    /// Takes in the frame's textures and, if there is a `target`, draws the frame there.
    pub fn paint(
        &mut self,
        context: &egui::Context,
        mut output: egui::FullOutput,
        target: Option<&wgpu::TextureView>,
    ) {
        let Gpu { device, queue, .. } = &self.gpu;
        for (id, changes) in output.textures_delta.set.drain() {
            changes
                .iter()
                .for_each(|change| self.renderer.update_texture(device, queue, id, change));
        }
        if let Some(view) = target {
            let shapes = context.tessellate(output.shapes, output.pixels_per_point);
            let screen = egui_wgpu::ScreenDescriptor {
                size_in_pixels: [view.texture().width(), view.texture().height()],
                pixels_per_point: output.pixels_per_point,
            };
            self.gpu.submit(|encoder| {
                self.renderer.update_buffers(device, queue, encoder, &shapes, &screen);
                let ops = wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                };
                let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                    label: Some("panel"),
                    color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                        view,
                        depth_slice: None,
                        resolve_target: None,
                        ops,
                    })],
                    ..Default::default()
                });
                self.renderer.render(&mut pass.forget_lifetime(), &shapes, &screen);
            });
        }
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
    }
}
