//! The touchmove binary, as a plain `cargo build --release` makes it.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

use crate::timing::seconds;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Builds a part of touchmove without the flags that the peers were built with.
pub fn plain_cargo(options: &[&str]) -> Result<()> {
    let status = Command::new("cargo")
        .args(["build", "--quiet", "--target-dir", "target"])
        .args(options)
        .current_dir(ROOT)
        .env_remove("RUSTC_BOOTSTRAP")
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .status()?;
    ensure!(status.success(), "touchmove did not build");
    Ok(())
}

pub struct Touchmove {
    path: PathBuf,
    cpu: Option<&'static str>,
}

impl Touchmove {
    pub fn build() -> Result<Self> {
        let root = Path::new(ROOT);
        plain_cargo(&["--release"])?;
        Ok(Self { path: root.join("target/release/touchmove"), cpu: None })
    }

    /// The same binary, held to the back end `cpu` if the machine has it.
    pub fn on(&self, cpu: &'static str) -> Self {
        Self { path: self.path.clone(), cpu: Some(cpu) }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.envs(self.cpu.map(|cpu| ("TOUCHMOVE_CPU", cpu)));
        command
    }

    /// The seconds that a count takes, which must come to `nodes`.
    pub fn perft(&self, fen: &str, depth: u32, nodes: u64, options: &str) -> Result<f64> {
        let output = self
            .command()
            .args(["perft", &depth.to_string(), "--json", "--fen", fen])
            .args(options.split(' '))
            .output()?;
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        ensure!(report["nodes"] == nodes.to_string().as_str(), "expected {nodes} in {report}");
        report["seconds"].as_f64().context("no seconds in the report")
    }

    /// How many answers `status` gives, through a pipe, to the queries in `file`.
    pub fn status(&self, file: &Path) -> Result<usize> {
        let mut command = self.command();
        command.args(["status", "-", "--json"]).stdin(File::open(file)?).stdout(Stdio::piped());
        let mut child = command.spawn()?;
        let answers = BufReader::new(child.stdout.take().context("no pipe")?).lines().count();
        ensure!(child.wait()?.success(), "some queries were refused");
        Ok(answers)
    }

    /// The seconds from start to exit of a check of `file`, which must find `plies`.
    pub fn check_pgn(&self, file: &Path, threads: u32, plies: u64) -> Result<f64> {
        let mut command = self.command();
        command.args(["pgn", "check", "--json", "--threads", &threads.to_string()]).arg(file);
        let (output, seconds) = seconds(|| command.output());
        let report: serde_json::Value = serde_json::from_slice(&output?.stdout)?;
        ensure!(report["plies"] == plies, "expected {plies} plies, found {}", report["plies"]);
        Ok(seconds)
    }
}
