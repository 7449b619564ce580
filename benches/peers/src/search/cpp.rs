//! The same search in C++, over the library as a user builds it.

use std::{env, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use touchmove::Position;

use crate::binary::{ROOT, plain_cargo};

/// The folder that holds the program.
pub struct CppSearch(TempDir);

impl CppSearch {
    /// Builds `search.cpp` with the compiler that `CXX` names, for this processor like the peers.
    pub fn build() -> Result<Self> {
        plain_cargo(&["--profile", "release-lto", "--package", "touchmove-c"])?;
        let folder = TempDir::new()?;
        let status = Command::new(env::var_os("CXX").unwrap_or("c++".into()))
            .args(["-std=c++17", "-O3", "-march=native", "-I", "bindings/c/include"])
            .args(["benches/peers/search.cpp", "target/release-lto/libtouchmove.a"])
            .args(["-lpthread", "-ldl", "-lm", "-o"])
            .arg(folder.path().join("search"))
            .current_dir(Path::new(ROOT))
            .status()
            .context("there is no C++ compiler")?;
        ensure!(status.success(), "search.cpp did not build");
        Ok(Self(folder))
    }

    /// The nodes that it visits, and its seconds.
    pub fn run(&self, position: Position, depth: i32) -> Result<(u64, f64)> {
        let arguments = [position.to_string(), depth.to_string()];
        let output = Command::new(self.0.path().join("search")).args(arguments).output()?;
        let text = String::from_utf8(output.stdout)?;
        let (nodes, seconds) = text.trim().split_once(' ').context("search.cpp gave no answer")?;
        Ok((nodes.parse()?, seconds.parse()?))
    }
}
