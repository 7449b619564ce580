//! Another engine's divide list, as `diff` reads it.

#![no_main]

use touchmove::{Playable, diff::fuzzing::agrees};
use touchmove_fuzz::{first_line, rules};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

fn check(data: &[u8]) -> Option<()> {
    let (start, rest) = rules(data)?;
    let (fen, reply) = first_line(rest)?;
    let position = start.with_fen(fen).map_or(start, |(position, _)| position);
    let lines = reply.split(|byte| b"\r\n".contains(byte)).count();
    let is_agreed =
        position.to_standard().map_or_else(|| agrees(&position, reply), |it| agrees(&it, reply));
    assert!(!is_agreed || lines >= position.legal_moves().len());
    Some(())
}
