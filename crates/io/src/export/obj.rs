//! Wavefront OBJ. Numbers go through `ryu` and `itoa`, which are much faster than `write!`.

use std::io::{self, Write};

use fogline_core::Mesh;

pub(super) fn write(out: &mut dyn Write, mesh: &Mesh) -> io::Result<()> {
    let mut line = String::new();
    let mut write_numbers = |keyword: &str, numbers: &[f32]| {
        line.replace_range(.., keyword);
        for &number in numbers {
            line.extend([" ", ryu::Buffer::new().format(number)]);
        }
        line.push('\n');
        out.write_all(line.as_bytes())
    };
    let vertices = || mesh.vertices.iter();
    vertices().try_for_each(|vertex| write_numbers("v", vertex.position.as_ref()))?;
    // OBJ measures V from the bottom of the texture.
    vertices().try_for_each(|vertex| write_numbers("vt", &[vertex.uv.x, 1.0 - vertex.uv.y]))?;
    vertices().try_for_each(|vertex| write_numbers("vn", vertex.normal.as_ref()))?;

    let mut digits = itoa::Buffer::new();
    for triangle in mesh.triangles() {
        line.replace_range(.., "f");
        for index in triangle {
            let number = digits.format(u64::from(index) + 1);
            line.extend([" ", number, "/", number, "/", number]);
        }
        line.push('\n');
        out.write_all(line.as_bytes())?;
    }
    Ok(())
}
