//! Everything that the panel, the flags and the presets can change.

use std::path::PathBuf;

use fogline_shell::settings::*;
use fogline_shell::sources::{TEXTURE_EXTENSIONS, TerrainSettings};
use fogline_shell::{Movement, SimplifySettings};
use glam::{DVec3, Vec2};

use crate::flags::Places;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    #[default]
    High,
    Low,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Quadtree,
    WholeMesh,
}

settings! {
    pub struct Settings {
        /// Walk or fly with W, A, S and D, or orbit the whole map. C captures the mouse.
        movement: Movement = Movement::Walk => choice(&[
            ("walk", Movement::Walk),
            ("fly", Movement::Fly),
            ("orbit", Movement::Orbit),
        ]),
        /// Low leaves out multisampling, fine shading, blades of grass, reflections and far trees.
        quality: Quality => choice(&[("high", Quality::High), ("low", Quality::Low)]),
        /// Flags that stand on the ground. Click the picture to add one.
        flags: Vec<Vec2> => Places,
        /// Which heightmap is shown, and how large it is.
        terrain: TerrainSettings => group(),
        /// How the triangles are chosen.
        detail: DetailSettings => group(),
        /// Light and air.
        sky: SkySettings => group(),
        /// What covers the ground.
        land: LandSettings => group(),
        /// How the mesh is thinned and closed when it is exported.
        simplify: SimplifySettings => group(),
    }

    pub struct DetailSettings {
        /// No point of the terrain is drawn further than this from where it should be.
        max_pixel_error: f32 = 2.0 => number(0.05..=200.0).slider(0.5..=50.0).unit("px").logarithmic(),
        /// Patches at the level that each needs, or every triangle of the map, to compare.
        method: Method => choice(&[("quadtree", Method::Quadtree), ("whole-mesh", Method::WholeMesh)]),
        /// Leave out patches that are behind nearer ground.
        skip_hidden: bool = true => switch(),
        /// Colour each patch by its level, from red for the finest.
        show_levels: bool => switch(),
        /// Draw the edges of the triangles.
        wireframe: bool => switch(),
        /// Keep the patches that were chosen for this view, so you can fly out and look at them.
        freeze: bool => switch(),
        /// The camera that frozen patches are chosen for.
        frozen_view: FrozenView => group(),
    }

    pub struct FrozenView {
        /// Where the camera was.
        eye: Auto<DVec3> => or_auto(point()),
        /// What it looked at.
        target: Auto<DVec3> => or_auto(point()),
    }

    pub struct SkySettings {
        /// The sun's compass bearing: 0 is north and 90 is east.
        sun_azimuth_degrees: f32 = 150.0 => number(0..=360).unit("°"),
        /// The sun's angle above the horizon.
        sun_elevation_degrees: f32 = 24.0 => number(-5..=90).unit("°"),
        /// Whether hills and trees cast shadows.
        shadows: bool = true => switch(),
        /// How thick the air is. It hides more with distance.
        haze: f32 = 1.0 => number(0..=20).slider(0..=5).unit("×"),
        /// Extra haze that lies in the valleys.
        mist: f32 = 1.0 => number(0..=50).slider(0..=12).unit("×"),
        /// How much of the sky has cloud in it.
        clouds: f32 = 0.45 => number(0..=1).unit("×"),
    }

    pub struct LandSettings {
        /// The height of the lakes and the sea.
        water_level: Auto<f32> => or_auto(number(-1e7..=1e7).slider(0..=1000).unit("m")),
        /// The height above which snow lies. Trees stop well below it.
        snow_line: Auto<f32> => or_auto(number(-1e7..=1e7).slider(0..=4000).unit("m")),
        /// How much of the ground that suits trees is forest.
        forest: Auto<f32> => or_auto(number(0..=1).unit("×")),
        /// Stand trees, rocks and grass on the ground.
        props: bool = true => switch(),
        /// A picture, such as an aerial photo, to stretch over the whole map with north at the top.
        drape: Option<PathBuf> => file(TEXTURE_EXTENSIONS),
        /// How far a walker's eyes are above the ground.
        eye_height: f32 = 1.7 => number(0.1..=10_000.0).slider(0.3..=100.0).unit("m").logarithmic(),
        /// The number of samples along each side of the generated landscape, which is 10.24 km wide.
        samples: u32 = 4097 => choice(&[("1025", 1025), ("2049", 2049), ("4097", 4097), ("8193", 8193), ("16385", 16385)]),
    }
}
