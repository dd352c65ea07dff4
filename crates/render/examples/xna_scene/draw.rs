//! From XNA's conventions to Fogline's, and on to a picture.
//!
//! XNA's front faces wind clockwise and Fogline's counter-clockwise. The builders make the same
//! triangles with the opposite winding, so "cull counter-clockwise" becomes "cull back faces".

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fogline_core::{CellOrder, Cube, Diagonal, Grid, Mesh, Picture, Seam, Torus};
use fogline_render::basic_effect::{Draw, Geometry, GpuMaterial, Instances, Scene, Technique};
use fogline_render::{
    BasicEffect, Camera, DirectionalLight, Filter, Fog, Gpu, Lighting, Material, Shading, Target,
    TargetFormat, Texture, TextureBinding,
};
use glam::{EulerRot, Mat4, Quat, Vec2, Vec3, vec3};

use super::format as file;

/// Draws the scene file at `path`.
pub fn draw_file(gpu: &Gpu, path: &Path, format: TargetFormat) -> Result<Picture> {
    let draw = || {
        let scene = serde_json::from_slice(&std::fs::read(path)?)?;
        draw_scene(gpu, &scene, path.parent().unwrap_or(path), format)
    };
    draw().with_context(|| path.display().to_string())
}

fn draw_scene(
    gpu: &Gpu,
    file: &file::SceneFile,
    folder: &Path,
    format: TargetFormat,
) -> Result<Picture> {
    let target = Target::new(gpu, file.size.map(u32::from), format)?;
    let scene = Scene::new(gpu);
    let fog = file.fog.as_ref().filter(|fog| fog.enabled);
    let fog = fog.map(|fog| Fog { colour: fog.color.into(), start: fog.start, end: fog.end });
    scene.set(gpu, &camera(&file.camera, target.size()), &lighting(&file.lighting)?, fog);

    let mut objects = Vec::new();
    for object in &file.objects {
        objects.push((
            technique(object, file.lighting.mode),
            material(gpu, &object.material, folder)?,
            geometry(gpu, object, folder)?,
            Instances::new(gpu, &[world_matrix(&object.transform).into()])?,
        ));
    }
    let draws = objects.iter().map(|(technique, material, geometry, instances)| Draw {
        technique: *technique,
        scene: &scene,
        material,
        geometry,
        instances,
    });
    let background = Vec3::from_slice(&file.clear.rgba().map(f32::from)) / 255.0;
    gpu.submit(|encoder| {
        let mut pass = target.begin_pass(encoder, background, None);
        BasicEffect::new(gpu).draw(gpu, &mut pass, format, draws);
    });
    let drawn = target.read(gpu)?;
    // A screen shows no alpha, whatever an opaque draw left there.
    let opaque = drawn.pixels().iter().map(|&[r, g, b, _]| [r, g, b, 255]);
    Ok(Picture::new(drawn.size(), opaque.collect()))
}

fn camera(camera: &file::Camera, [width, height]: [u32; 2]) -> Camera {
    let aspect = camera.aspect.unwrap_or(width as f32 / height as f32);
    Camera {
        up: camera.up.into(),
        fov_y_degrees: camera.fov_y_degrees,
        near: camera.near,
        far: camera.far,
        ..Camera::looking_at(camera.eye.into(), camera.target.into(), aspect)
    }
}

fn lighting(lighting: &file::Lighting) -> Result<Lighting> {
    ensure!(lighting.lights.len() <= 3, "BasicEffect has three lights at most");
    let lights = std::array::from_fn(|i| {
        lighting.lights.get(i).filter(|light| light.enabled).map(|light| DirectionalLight {
            direction: light.direction.into(),
            diffuse: light.diffuse.into(),
            specular: light.specular.into(),
        })
    });
    Ok(Lighting { ambient: lighting.ambient.into(), lights })
}

fn technique(object: &file::Object, mode: file::Mode) -> Technique {
    let shading = match mode {
        file::Mode::Off => Shading::Unlit,
        file::Mode::PerVertex => Shading::PerVertex,
        file::Mode::PerPixel => Shading::PerPixel,
    };
    let cull = match object.cull {
        file::Cull::Ccw => Some(wgpu::Face::Back),
        file::Cull::Cw => Some(wgpu::Face::Front),
        file::Cull::None => None,
    };
    Technique { shading, cull, blend: object.blend == file::Blend::Alpha, ..Default::default() }
}

fn material(gpu: &Gpu, given: &file::Material, folder: &Path) -> Result<GpuMaterial> {
    let default = Material::default();
    let material = Material {
        diffuse: given.diffuse.map_or(default.diffuse, Vec3::from),
        emissive: given.emissive.map_or(default.emissive, Vec3::from),
        specular: given.specular.map_or(default.specular, Vec3::from),
        specular_power: given.specular_power.unwrap_or(default.specular_power),
        alpha: given.alpha.unwrap_or(default.alpha),
    };
    let picture = given.texture.as_ref().map(|path| fogline_io::read_texture(&folder.join(path)));
    let texture = picture.transpose()?.map(|picture| {
        TextureBinding::new(gpu, &Texture::new(gpu, "texture", &picture), Filter::Linear)
    });
    Ok(GpuMaterial::new(gpu, &material, texture))
}

fn world_matrix(transform: &file::Transform) -> Mat4 {
    let [x, y, z] = transform.rotation_degrees.map(f32::to_radians);
    let rotation = Quat::from_euler(EulerRot::ZYX, z, y, x);
    Mat4::from_scale_rotation_translation(
        transform.scale.into(),
        rotation,
        transform.translation.into(),
    )
}

fn geometry(gpu: &Gpu, object: &file::Object, folder: &Path) -> Result<Geometry> {
    let mesh = match object.geometry {
        file::Shape::Cube { size } => Cube { size }.build(),
        file::Shape::Terrain(ref terrain) => terrain_mesh(terrain, folder)?,
        file::Shape::Torus { r1, r2, c1, c2, seam } => {
            let seam = match seam {
                file::Seam::Wrapped => Seam::Wrapped,
                file::Seam::Split => Seam::Split,
            };
            let [ring_segments, tube_segments] = [c1, c2].map(|count| count.get().into());
            ensure!(ring_segments * tube_segments <= 1 << 24, "a torus can have 2²⁴ cells at most");
            Torus { ring_radius: r1, tube_radius: r2, ring_segments, tube_segments, seam }.build()
        }
    };
    let colours =
        object.material.vertex_color.map(|colour| vec![colour.rgba(); mesh.vertices.len()]);
    Ok(match object.fill {
        file::Fill::Solid => Geometry::solid(gpu, &mesh, colours.as_deref())?,
        file::Fill::Wireframe => Geometry::wireframe(gpu, &mesh, colours.as_deref())?,
    })
}

fn terrain_mesh(terrain: &file::Terrain, folder: &Path) -> Result<Mesh> {
    ensure!(
        terrain.cell_size.is_normal() && terrain.cell_size > 0.0,
        "cell_size must be more than 0"
    );
    let hints =
        fogline_io::Hints { encoding: Some(fogline_io::Encoding::Plain), ..Default::default() };
    let map = fogline_io::read_heightmap(&folder.join(&terrain.heightmap), &hints, &|_| {})?;
    let field =
        map.values.scaled(terrain.max_height).with_cell_size(Vec2::splat(terrain.cell_size));
    let diagonal = match terrain.diagonal {
        file::Diagonal::Anti => Diagonal::Anti,
        file::Diagonal::Main => Diagonal::Main,
    };
    let mut mesh = Grid { diagonal, order: CellOrder::Rows }.build(&field);
    // These scenes list the main diagonal's triangles the other way round.
    if diagonal == Diagonal::Main {
        mesh.reverse_winding();
    }
    // And their "centred" is half a cell short of it.
    let shift = if terrain.centered { -field.cell_size() } else { field.extent() } / 2.0;
    for vertex in &mut mesh.vertices {
        vertex.position += vec3(shift.x, 0.0, shift.y);
        vertex.uv *= field.cells() / terrain.uv_divisor;
        if terrain.normals == file::Normals::ConstantZ {
            vertex.normal = Vec3::Z;
        }
    }
    Ok(mesh)
}
