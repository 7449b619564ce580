//! Variants' files. Whatever is accepted must be playable.

#![no_main]

use std::hash::{DefaultHasher, Hasher};

use touchmove::{Playable, variant::Variant};
use touchmove_fuzz::{check_position, step};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

fn check(data: &[u8]) -> Option<()> {
    let variant = Variant::read(data).map_err(|error| error.to_string()).ok()?;
    assert_eq!(Variant::from_toml(variant.source().unwrap()).unwrap(), variant);
    let (mut position, mut hasher) = (variant.start(), DefaultHasher::new());
    hasher.write(data);
    for ply in 0..60 {
        hasher.write_u8(ply);
        let choice = hasher.finish() as u8;
        if choice < 8 || position.ending().is_some() {
            check_position(&position);
        }
        position = step(&position, choice)?;
    }
    Some(())
}
