//! The plain way, to measure detail levels against: a vertex for every sample.

use fogline_core::{Grid, Heightfield, Indices, Vertex};

use crate::gpu::check_limit;
use crate::{Error, Gpu, GpuMesh};

/// At 56 bytes each, this many take 2 GB: once in the making, and once more on the GPU.
const MOST_SAMPLES: u64 = 6145 * 6145;

/// The mesh that [`Grid`] builds, in as few bands of rows as the adapter's buffers allow.
#[derive(Debug)]
pub struct WholeMesh {
    pub(super) bands: Vec<GpuMesh>,
}

impl WholeMesh {
    /// Builds and uploads it.
    pub fn new(gpu: &Gpu, field: &Heightfield) -> Result<Self, Error> {
        let [columns, rows] = field.size();
        check_limit(
            "the whole mesh",
            u64::from(columns) * u64::from(rows),
            MOST_SAMPLES,
            "vertices",
        )?;
        let row_bytes = u64::from(columns) * size_of::<Vertex>() as u64;
        let band_rows =
            (gpu.device.limits().max_buffer_size / row_bytes).clamp(2, rows.into()) as u32;

        let (vertices, mut indices) = (Grid::default().build(field).vertices, Indices::default());
        let band = |first_row: u32| {
            let rows = band_rows.min(rows - first_row);
            Grid::default().fill_indices([columns, rows], &mut indices);
            let mut band = GpuMesh::new(gpu);
            band.vertices.write(
                gpu,
                &vertices[(first_row * columns) as usize..][..(rows * columns) as usize],
            )?;
            band.indices.write(gpu, &indices)?;
            gpu.queue.submit([]);
            Ok(band)
        };
        Ok(Self {
            bands: (0..rows - 1)
                .step_by(band_rows as usize - 1)
                .map(band)
                .collect::<Result<_, Error>>()?,
        })
    }

    /// The GPU memory that it holds.
    pub fn gpu_bytes(&self) -> u64 {
        self.bands.iter().map(GpuMesh::gpu_bytes).sum()
    }
}
