//! A terrain drawn by a plain wgpu program, with no shell: the device, the textures and the
//! render pass are all its own. It saves `terrain.png`, or the file that you name.

use anyhow::Result;
use fogline_core::glam::{Mat4, Vec2, Vec3, vec2, vec3};
use fogline_core::{Diagonal, Grid, Picture, landscape};
use fogline_render::basic_effect::{Draw, Geometry, GpuMaterial, Instances, Scene, Technique};
use fogline_render::{BasicEffect, Camera, Fog, Gpu, Lighting, Material, Readback, TargetFormat};

const SIZE: [u32; 2] = [960, 540];
const SKY: Vec3 = vec3(0.76, 0.83, 0.9);

fn main() -> Result<()> {
    // What any wgpu program has already.
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
        ..Default::default()
    }))?;
    let colour =
        attachment(&device, wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::COPY_SRC);
    let depth =
        attachment(&device, wgpu::TextureFormat::Depth32Float, wgpu::TextureUsages::empty());

    // ANCHOR: mesh
    // Heights from 0 to 1 become mountains 2 km wide and 300 m high.
    let field = landscape::mountains(257, 1, |_| {})?;
    let field = field.scaled(300.0).with_cell_size(Vec2::splat(8.0));
    let mesh = Grid::default().build(&field);

    let place = vec2(760.0, 760.0);
    let eye = vec3(place.x, field.height_at(place, Diagonal::default()) + 220.0, place.y);
    // ANCHOR_END: mesh

    // ANCHOR: upload
    let gpu = Gpu::from_device(device.clone(), queue.clone());
    let format = TargetFormat { colour: colour.format(), depth: depth.format(), samples: 1 };
    let mut effect = BasicEffect::new(&gpu);
    let grass =
        Material { diffuse: vec3(0.4, 0.52, 0.3), specular: Vec3::ZERO, ..Material::default() };
    let terrain = Draw {
        technique: Technique::default(),
        scene: &Scene::new(&gpu),
        material: &GpuMaterial::new(&gpu, &grass, None),
        geometry: &Geometry::solid(&gpu, &mesh, None)?,
        instances: &Instances::new(&gpu, &[Mat4::IDENTITY.into()])?,
    };
    // ANCHOR_END: upload

    // ANCHOR: frame
    let aspect = SIZE[0] as f32 / SIZE[1] as f32;
    let camera = Camera { near: 1.0, far: 4000.0, ..Camera::looking_at(eye, Vec3::ZERO, aspect) };
    let fog = Fog { colour: SKY, start: 300.0, end: 3000.0 };
    terrain.scene.set(&gpu, &camera, &Lighting::DEFAULT_RIG, Some(fog));

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = begin_pass(&mut encoder, &colour, &depth);
    effect.draw(&gpu, &mut pass, format, [terrain]);
    // Draws of your own can go before or after it.
    drop(pass);
    queue.submit([encoder.finish()]);
    // ANCHOR_END: frame

    // With a window, this is where you would present.
    let bytes = Readback::of_texture(&gpu, &colour)?.wait(&gpu)?;
    let path = std::env::args_os().nth(1).unwrap_or("terrain.png".into());
    fogline_io::write_png(path.as_ref(), &Picture::new(SIZE, bytes.as_chunks().0.to_vec()))?;
    println!("Saved {}", path.display());
    Ok(())
}

fn attachment(
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("attachment"),
        size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | usage,
        view_formats: &[],
    })
}

/// Clears the colour to the sky's, and the depth to 1, as far away as can be.
fn begin_pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    colour: &wgpu::Texture,
    depth: &wgpu::Texture,
) -> wgpu::RenderPass<'e> {
    let [r, g, b] = SKY.as_dvec3().to_array();
    let (load, store) =
        (wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }), wgpu::StoreOp::Store);
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("my pass"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &colour.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.create_view(&Default::default()),
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
