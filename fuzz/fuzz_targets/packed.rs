//! Packed positions. Only what packs to the same bytes may be accepted.

#![no_main]

use touchmove::PackedPosition;
use touchmove_fuzz::check_position;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

fn check(data: &[u8]) -> Option<()> {
    let packed = PackedPosition::try_from(data).ok()?;
    let position = packed.unpack().map_err(|error| error.to_string()).ok()?;
    assert_eq!(position.pack(), Ok(packed));
    check_position(&position);
    Some(())
}
