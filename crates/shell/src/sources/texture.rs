//! A texture from a file, or a built-in one.

use std::path::{Path, PathBuf};

use fogline_core::Picture;
use fogline_render::{Gpu, Texture};

use crate::{Edition, Job, Update, platform};

/// Follows a setting that names a texture file.
pub struct TextureSource {
    loading: Job<Option<(PathBuf, Edition)>, Option<Picture>>,
    own: Option<Texture>,
}

impl Default for TextureSource {
    fn default() -> Self {
        Self { loading: Job::new("Opening the texture"), own: None }
    }
}

impl TextureSource {
    /// The texture in `file`, or the last one that could be read; `None` when no file is open.
    pub fn update(&mut self, update: &mut Update<'_>, file: Option<&Path>) -> Option<&Texture> {
        let input = file.map(|path| (path.to_owned(), update.edition(path)));
        let loaded = self.loading.run(update, input, |input, picture, _| {
            *picture = input.map(|(path, _)| platform::read_texture(&path)).transpose()?;
            Ok(())
        });
        if let Some(picture) = loaded {
            self.own =
                picture.take().map(|picture| Texture::new(update.gpu, "your texture", &picture));
        }
        self.own.as_ref()
    }

    /// Uploads one of the pictures in `fogline_assets`.
    pub fn built_in(gpu: &Gpu, name: &str, bytes: &[u8]) -> anyhow::Result<Texture> {
        Ok(Texture::new(gpu, name, &fogline_io::decode_texture(Path::new(name), bytes)?))
    }
}
