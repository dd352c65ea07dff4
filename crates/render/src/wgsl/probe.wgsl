// The pixel probe, for any shader that has the debug views and declares
//
//     fn shading_row(in: Varyings, row: u32) -> vec4f
//
// The pixel is drawn once for each row of a table, two columns further right each time.
// `Reading` in probe.rs takes the table apart again.

@fragment
fn fs_probe(in: Varyings) -> @location(0) vec4u {
    let row = u32(in.clip_position.x) / 2u;
    let point = surface(in);
    var values = shading_row(in, row);
    if row == 0u {
        values = vec4f(point.position, point.uv.x);
    } else if row == 1u {
        values = vec4f(point.normal, point.uv.y);
    }
    // WebGL2 cannot draw to a float target, but it can to an integer one.
    return bitcast<vec4u>(values);
}
