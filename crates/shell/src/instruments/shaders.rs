//! Following the shader files of the checkout as they are saved.

use std::error::Error;
use std::path::Path;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use fogline_render::Gpu;
use fogline_render::shader::ShaderFile;
use wgpu::naga;

use crate::platform::{Edition, Watcher};

/// Some files, each with a text.
type Texts = Vec<(ShaderFile, String)>;

/// Puts edits into force, and takes them back if the GPU will not have them.
pub(crate) struct LiveShaders {
    /// Each file that has been compiled, as it was when it was last read.
    seen: Vec<(ShaderFile, Edition)>,
    /// What each edit in force replaced, the latest last.
    undo: Vec<Texts>,
    /// Why the files on disk are not the ones in force.
    pub problem: Option<String>,
}

/// Catches the GPU's complaints, which would otherwise end the program.
pub(crate) struct Trial([wgpu::ErrorScopeGuard; 2]);

impl LiveShaders {
    /// `None` in a program that has been installed.
    pub fn in_checkout() -> Option<Self> {
        super::runs_from_checkout().then_some(Self { seen: vec![], undo: vec![], problem: None })
    }

    /// Takes up any edits. Once there are some, all drawing must be done during the trial.
    pub fn follow(&mut self, gpu: &Gpu, watcher: &mut Watcher) -> Option<Trial> {
        let mut files = gpu.shaders.compiled().concat();
        files.sort_by_key(|file| file.path);
        files.dedup_by_key(|file| file.path);
        let now: Vec<_> = files.iter().map(|&f| (f, watcher.edition(Path::new(f.path)))).collect();
        if std::mem::replace(&mut self.seen, now) != self.seen {
            // All at once: a change may be right only together with one in another file.
            let read = |&file: &ShaderFile| Some((file, std::fs::read_to_string(file.path).ok()?));
            let mut edits: Texts = files.iter().filter_map(read).collect();
            edits.retain(|(file, text)| *text != gpu.shaders.text(*file));
            self.problem = check(gpu, &edits).err();
            if self.problem.is_none() && !edits.is_empty() {
                self.undo.push(swap_in(gpu, edits));
            }
        }
        let filters = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal];
        (!self.undo.is_empty()).then(|| Trial(filters.map(|f| gpu.device.push_error_scope(f))))
    }

    /// Ends `trial`. Sound WGSL may still not fit its pipeline, and then the last edit is undone.
    pub fn judge(&mut self, gpu: &Gpu, Trial([outer, inner]): Trial) {
        let complaints = [inner, outer].map(|scope| {
            // Outside a browser the answer is there at once.
            match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(complaint) => complaint,
                Poll::Pending => None,
            }
        });
        let Some(complaint) = complaints.into_iter().flatten().next() else { return };
        let undone = swap_in(gpu, self.undo.pop().unwrap_or_default());
        let names: Vec<_> = undone.iter().map(|(file, _)| name_of(*file)).collect();
        let reason = causes(&complaint).last().unwrap_or_default();
        self.problem = Some(format!("{} does not fit its pipeline: {reason}", names.join(", ")));
    }
}

/// Puts `texts` into force, and returns the ones that they replace.
fn swap_in(gpu: &Gpu, texts: Texts) -> Texts {
    let swap = |(file, text)| {
        let old = gpu.shaders.text(file);
        gpu.shaders.replace(file, text);
        (file, old)
    };
    texts.into_iter().map(swap).collect()
}

/// Compiles each shader that `edits` touch, and gives the file and line of the first error.
fn check(gpu: &Gpu, edits: &Texts) -> Result<(), String> {
    let edited = |file: &ShaderFile| edits.iter().find(|(edited, _)| edited == file);
    for files in gpu.shaders.compiled() {
        let Some(suspect) = files.iter().find(|file| edited(file).is_some()) else { continue };
        let text_of = |file| edited(file).map_or(gpu.shaders.text(*file), |edit| edit.1.clone());
        let texts: Vec<_> = files.iter().map(|file| text_of(file) + "\n").collect();
        let Err((offset, message)) = compile(&texts.concat()) else { continue };

        // The compiler saw the files end to end, so count off the ones before the error.
        let mut offset = offset.unwrap_or(usize::MAX);
        for (&file, text) in files.iter().zip(&texts) {
            if offset < text.len() {
                let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
                return Err(format!("{}:{line}: {message}", name_of(file)));
            }
            offset -= text.len();
        }
        return Err(format!("{}: {message}", name_of(*suspect)));
    }
    Ok(())
}

/// An error comes with the byte of `source` that it is at, if that is known.
fn compile(source: &str) -> Result<(), (Option<usize>, String)> {
    let module = naga::front::wgsl::parse_str(source).map_err(|error| {
        (error.location(source).map(|place| place.offset as usize), error.message().to_owned())
    })?;
    let mut validator = naga::valid::Validator::new(Default::default(), Default::default());
    validator.validate(&module).map(drop).map_err(|error| {
        // The spans run from the whole function down to the expression at fault.
        let span = error.spans().filter_map(|(span, _)| span.to_range()).last();
        let offset = span.map(|span| span.start).or_else(|| match error.as_inner() {
            naga::valid::ValidationError::EntryPoint { name, .. } => {
                source.find(&format!("fn {name}("))
            }
            _ => None,
        });
        (offset, causes(error.as_inner()).collect::<Vec<_>>().join(": "))
    })
}

fn causes(error: &dyn Error) -> impl Iterator<Item = String> {
    std::iter::successors(Some(error), |&error| error.source()).map(ToString::to_string)
}

fn name_of(file: ShaderFile) -> &'static str {
    file.path.rsplit('/').next().unwrap_or(file.path)
}
