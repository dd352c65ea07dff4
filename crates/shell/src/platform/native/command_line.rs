//! Starting from a command line, with or without a window.

use std::io::Write;

use anyhow::Result;
use fogline_render::Gpu;
use web_time::Instant;

use super::flags::Flags;
use super::{bench, bench_sliders, headless};
use crate::faults::Faults;
use crate::settings::{self, Settings};
use crate::window::Launch;
use crate::{Progress, Scene, Starter};

/// Does what the process's arguments ask.
pub fn obey(starter: Starter, defaults: Settings) -> Result<()> {
    let process_start = Instant::now();
    super::memory::keep_freed_memory();
    let flags = Flags::read(defaults.about);
    let mut launch = flags.launch(starter, defaults)?;
    if flags.list_presets {
        let presets = launch.settings.presets();
        return print(
            &presets.iter().map(|p| format!("{:<18} {}\n", p.name, p.about)).collect::<String>(),
        );
    }
    if flags.list_settings {
        let describe = |leaf: settings::Leaf<'_>| {
            format!(
                "{} = {}\n    {}\n    It takes {}.\n",
                leaf.key,
                leaf.setting.get(),
                leaf.help,
                leaf.setting.expects()
            )
        };
        return print(
            &settings::leaves(&mut launch.settings).into_iter().map(describe).collect::<String>(),
        );
    }
    if flags.print_settings {
        print(&launch.settings.to_text())?;
    }
    if flags.bench.is_some() || flags.bench_sliders || flags.screenshot.is_some() || flags.export.is_some() {
        let gpu = pollster::block_on(Gpu::headless())?;
        let faults = Faults::watch(&gpu);
        let outcome = run_headless(&gpu, &faults, &flags, launch, process_start);
        faults.check().and(outcome)
    } else if flags.print_settings {
        Ok(())
    } else {
        crate::window::run(launch)
    }
}

fn run_headless(
    gpu: &Gpu,
    faults: &Faults,
    flags: &Flags,
    launch: Launch,
    process_start: Instant,
) -> Result<()> {
    let mut scene = Scene::new(gpu, launch.starter, launch.settings)?;
    if flags.bench_sliders {
        return print(&(serde_json::to_string(&bench_sliders::run(scene, launch.size)?)? + "\n"));
    }
    if let Some(frames) = flags.bench {
        let figures = bench::run(&mut scene, launch.size, frames, process_start)?;
        faults.check()?;
        print(&(serde_json::to_string(&figures)? + "\n"))?;
    }
    if let Some(path) = &flags.export {
        scene.update_fully(0.0)?;
        let contents = scene.export()?.write(path, &Progress::default())?;
        eprintln!("{}: {contents}", path.display());
    }
    if let Some(path) = &flags.screenshot {
        let picture = match flags.with_panel {
            true => headless::screenshot_with_panel(scene, launch.preset, launch.size)?,
            false => scene.screenshot(launch.size)?,
        };
        faults.check()?;
        fogline_io::write_png(path, &picture)?;
    }
    Ok(())
}

/// Prints to standard output. A reader that has had enough, such as `head`, is no error.
fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
