//! A real window on a private X server, worked with a real mouse and keyboard.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fogline_core::Picture;

use crate::{command, stdout_of};

/// Stands in for the file dialog, and "chooses" whatever the test has written down.
const DIALOG: &str = "#!/bin/sh\ncat \"$(dirname \"$0\")/choice\"\n";

/// A sample running under Xvfb. Both stop when this is dropped.
pub struct Desktop {
    sample: Child,
    server: Child,
    display: String,
    window: String,
    folder: tempfile::TempDir,
}

impl Desktop {
    /// Starts `sample` in an 800 × 500 window at the top left of the screen.
    pub fn open(sample: &str, arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        let mut command = command(sample);
        let folder = tempfile::tempdir().unwrap();
        let dialog = folder.path().join("zenity");
        std::fs::write(&dialog, DIALOG).unwrap();
        std::fs::set_permissions(&dialog, std::fs::Permissions::from_mode(0o755)).unwrap();

        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"]);
        let mut server = xvfb
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb; `scripts/test` installs it");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");

        command
            .args(["--size", "800x500"])
            .args(arguments)
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("PATH", format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap()));
        // With no session bus there is no desktop portal, and the dialog is zenity's.
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").envs(environment.iter().copied());
        let sample = command.spawn().unwrap();
        let mut desktop = Self { sample, server, display, window: String::new(), folder };
        desktop.wait_for("the window", |desktop| {
            let found = desktop
                .tool("xdotool")
                .args(["search", "--onlyvisible", "--name", "Fogline"])
                .output()
                .unwrap();
            desktop.window = String::from_utf8(found.stdout).unwrap().trim().to_owned();
            found.status.success()
        });
        // With no window manager, nothing else would give it the keyboard.
        desktop.xdotool("windowfocus --sync WINDOW");
        desktop
    }

    /// Runs xdotool commands, in which `WINDOW` stands for the sample's.
    pub fn xdotool(&self, commands: &str) {
        stdout_of(self.tool("xdotool").args(commands.replace("WINDOW", &self.window).split(' ')));
    }

    /// Presses `keys`, answers the dialog with a file called `name`, and returns its path.
    pub fn answer_dialog(&self, keys: &str, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(self.folder.path().join("choice"), path.to_str().unwrap()).unwrap();
        self.xdotool(&format!("key {keys}"));
        path
    }

    /// What the window shows now.
    pub fn grab(&self) -> Picture {
        let path = self.folder.path().join("grab.png");
        stdout_of(
            self.tool("import")
                .args(["-silent", "-window", &self.window])
                .arg(format!("png24:{}", path.display())),
        );
        fogline_io::read_texture(&path).unwrap()
    }

    /// The memory that the sample holds, in bytes.
    pub fn resident_bytes(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.sample.id())).unwrap();
        let line =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")).expect("it is running");
        1024 * line.trim_end_matches("kB").trim().parse::<u64>().unwrap()
    }

    /// Waits until `done`. Fails if the sample ends, or after a minute.
    pub fn wait_for(&mut self, awaited: &str, mut done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert_eq!(self.sample.try_wait().unwrap(), None, "it ended before {awaited}");
            assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {awaited}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for process in [&mut self.sample, &mut self.server] {
            process.kill().and_then(|()| process.wait()).ok();
        }
    }
}
