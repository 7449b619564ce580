//! Tells the code whether it is being optimised.
//!
//! The vector kernels must be inlined whole to be fast. Without the optimiser that would give them
//! stack frames of several megabytes, more than a thread has.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimized");
    }
}
