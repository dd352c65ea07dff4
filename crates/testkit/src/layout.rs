//! Checks that a Rust struct and a WGSL one put the same members at the same offsets.

use fogline_render::shader::{ShaderFile, Sources};
use wgpu::naga;

/// Fails unless `$rust` has the size of the WGSL struct `$wgsl`, and each member at its offset.
#[macro_export]
macro_rules! assert_layout {
    ($files:expr, $wgsl:literal, $rust:ty { $($member:ident),* $(,)? }) => {
        let members = vec![$((stringify!($member).to_owned(), std::mem::offset_of!($rust, $member))),*];
        assert_eq!($crate::wgsl_layout($files, $wgsl), (members, size_of::<$rust>()), $wgsl);
    };
}

/// The name and offset of each member of the struct `name` in the shader `files`, and its size.
pub fn wgsl_layout(files: &[ShaderFile], name: &str) -> (Vec<(String, usize)>, usize) {
    let source = Sources::default().join(files);
    let module = naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|e| panic!("{}", e.emit_to_string(&source)));
    let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
    let Some(naga::TypeInner::Struct { members, span }) = found.map(|(_, ty)| &ty.inner) else {
        panic!("the shader has no struct {name}");
    };
    let members = members.iter().map(|m| (m.name.clone().unwrap_or_default(), m.offset as usize));
    (members.collect(), *span as usize)
}
