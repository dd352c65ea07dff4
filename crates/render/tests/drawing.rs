//! What the XNA scenes leave out: mipmaps, multisampling, instances, mirrors and limits.

use fogline_core::{Cube, Grid, Heightfield, Picture};
use fogline_render::basic_effect::*;
use fogline_render::*;
use fogline_testkit::{assert_alike, for_each_gpu, share_of};
use glam::{Mat4, Vec3, vec2, vec3};

struct Shot {
    geometry: Geometry,
    material: GpuMaterial,
    technique: Technique,
    /// One draw call for each inner list.
    draws: Vec<Vec<Instance>>,
    samples: u32,
}

impl Shot {
    fn of_cube(gpu: &Gpu) -> Self {
        Self {
            geometry: Geometry::solid(gpu, &Cube { size: 1.0 }.build(), None).unwrap(),
            material: GpuMaterial::new(gpu, &Material::default(), None),
            technique: Technique { shading: Shading::Unlit, ..Default::default() },
            draws: vec![vec![Mat4::IDENTITY.into()]],
            samples: 1,
        }
    }

    fn take(&self, gpu: &Gpu) -> (Picture, Submitted) {
        let format = TargetFormat { samples: self.samples, ..TargetFormat::OFFSCREEN };
        let target = Target::new(gpu, [101, 80], format).unwrap();
        let scene = Scene::new(gpu);
        let camera = Camera::looking_at(vec3(1.0, 2.0, 3.0), Vec3::ZERO, 1.25);
        scene.set(gpu, &camera, &Lighting::DEFAULT_RIG, None);
        let instances: Vec<_> =
            self.draws.iter().map(|list| Instances::new(gpu, list).unwrap()).collect();
        let Self { geometry, material, technique, .. } = self;
        let draws = instances.iter().map(|instances| Draw {
            technique: *technique,
            scene: &scene,
            material,
            geometry,
            instances,
        });
        let submitted = gpu.submit(|encoder| {
            BasicEffect::new(gpu).draw(
                gpu,
                &mut target.begin_pass(encoder, Vec3::ZERO, None),
                format,
                draws,
            )
        });
        (target.read(gpu).unwrap(), submitted)
    }
}

fn is_grey([red, ..]: [u8; 4]) -> bool {
    (20..235).contains(&red)
}

#[test]
fn multisampling_softens_only_the_outline() {
    for_each_gpu(|gpu| {
        let greys =
            |samples| share_of(&Shot { samples, ..Shot::of_cube(gpu) }.take(gpu).0, is_grey);
        assert_eq!(greys(1), 0.0);
        assert!((0.005..0.03).contains(&greys(4)));
    });
}

#[test]
fn mipmaps_turn_a_fine_checker_grey() {
    let checker = Picture::from_fn([4096, 512], |x, y| {
        [[0, 0, 0, 255], [255; 4]][(x / 2 + y / 2) as usize % 2]
    });
    let floor = Heightfield::from_u16([2, 2], vec![0; 4]).unwrap().with_cell_size(vec2(40.0, 40.0));
    let mut floor = Grid::default().build(&floor);
    floor.vertices.iter_mut().for_each(|vertex| vertex.uv *= 37.0);
    for_each_gpu(|gpu| {
        let texture = Texture::new(gpu, "wider than WebGL2 allows", &checker);
        let greys = |filter| {
            let mut shot = Shot {
                geometry: Geometry::solid(gpu, &floor, None).unwrap(),
                ..Shot::of_cube(gpu)
            };
            shot.material.texture = Some(TextureBinding::new(gpu, &texture, filter));
            share_of(&shot.take(gpu).0, |[red, ..]| red.abs_diff(128) < 4)
        };
        assert_eq!(greys(Filter::Nearest), 0.0);
        assert!(greys(Filter::Linear) < 0.5);
        assert!(greys(Filter::Mipmaps) > 0.99 && greys(Filter::Anisotropic) > 0.99);
    });
}

#[test]
fn instances_draw_what_separate_calls_do() {
    let places = [-1.2, 0.0, 1.2].map(|x| Instance::from(Mat4::from_translation(Vec3::X * x)));
    for_each_gpu(|gpu| {
        let take =
            |draws| Shot { draws, technique: Technique::default(), ..Shot::of_cube(gpu) }.take(gpu);
        let (together, one_call) = take(vec![places.to_vec()]);
        let (apart, three_calls) = take(places.map(|place| vec![place]).to_vec());
        assert_eq!(together, apart);
        assert_eq!(one_call.counts, DrawCounts { triangles: 36, draw_calls: 1 });
        assert_eq!(
            (three_calls.counts.draw_calls, three_calls.bindings),
            (3, one_call.bindings + 2)
        );
    });
}

#[test]
fn a_wireframe_loses_the_edges_of_culled_faces_even_in_a_mirror() {
    for_each_gpu(|gpu| {
        let take = |cull, scale| {
            let mut shot = Shot::of_cube(gpu);
            shot.geometry = Geometry::wireframe(gpu, &Cube { size: 1.0 }.build(), None).unwrap();
            shot.technique = Technique { cull, view: View::Depth, ..shot.technique };
            shot.draws = vec![vec![Mat4::from_scale(scale).into()]];
            let picture = shot.take(gpu).0;
            // The cube's nearest corner belongs only to faces that are turned towards the eye.
            let camera = Camera::looking_at(vec3(1.0, 2.0, 3.0), Vec3::ZERO, 1.25);
            let corner = (camera.project(Vec3::splat(0.5)).unwrap() * vec2(101.0, 80.0)).as_uvec2();
            (0..9).any(|i| picture.pixel(corner.x + i % 3 - 1, corner.y + i / 3 - 1)[0] > 0)
        };
        assert!(take(None, Vec3::ONE) && take(Some(wgpu::Face::Back), Vec3::ONE));
        assert!(!take(Some(wgpu::Face::Front), Vec3::ONE));
        assert!(!take(Some(wgpu::Face::Back), vec3(-1.0, 1.0, 1.0)));
    });
}

#[test]
fn the_mask_view_covers_what_is_shaded() {
    for_each_gpu(|gpu| {
        let mask = Shot {
            technique: Technique { view: View::Mask, ..Default::default() },
            ..Shot::of_cube(gpu)
        };
        assert_alike(&mask.take(gpu).0, &Shot::of_cube(gpu).take(gpu).0, 1.0);
    });
}

#[test]
fn sizes_past_the_limits_are_errors() {
    for_each_gpu(|gpu| {
        let error = Target::new(gpu, [5000, 10], TargetFormat::OFFSCREEN).unwrap_err().to_string();
        assert!(error.contains("5000") && error.contains("2048"), "{error}");
        assert!(
            Target::new(gpu, [8, 8], TargetFormat { samples: 3, ..TargetFormat::OFFSCREEN })
                .is_err()
        );
        let mut buffer = Buffer::new(gpu, "a test", wgpu::BufferUsages::VERTEX);
        assert!(buffer.write(gpu, &vec![0u32; 70 << 20]).is_err());
    });
}

#[test]
fn a_ray_through_a_projected_point_passes_through_it() {
    for eye in [vec3(3.0, 2.0, 5.0), Vec3::Y * 9.0] {
        let (camera, point) = (Camera::looking_at(eye, Vec3::ZERO, 1.7), vec3(0.5, -0.3, 0.9));
        let ray = camera.ray_through(camera.project(point).unwrap());
        assert!(ray.abs_diff_eq((point - eye).normalize(), 1e-5));
    }
}
