//! Moves as text, played one after another from a FEN or the start.

#![no_main]

use touchmove::Playable;
use touchmove_fuzz::{first_line, rules};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

fn check(data: &[u8]) -> Option<()> {
    let (start, rest) = rules(data)?;
    let (fen, moves) = first_line(rest)?;
    let mut position = start.with_fen(fen).map_or(start, |(position, _)| position);
    for text in str::from_utf8(moves).ok()?.split(',') {
        let judged = position.judge(text);
        // The fast core and the variants' general referee must give one answer.
        if let Some(core) = position.to_standard() {
            assert_eq!(core.parse_san(text).ok(), core.judge(text).ok());
            assert_eq!(core.judge(text).ok().map(Into::into), judged.ok(), "{text:?} in {core}");
        }
        match judged {
            Ok(mv) => {
                assert!(position.legal_moves().contains(&mv));
                position = position.after_unchecked(mv);
            }
            Err(reason) => assert!(!reason.to_string().is_empty()),
        }
    }
    Some(())
}
