//! A client's whole side of a UCI session. It must end, and without a panic.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| touchmove::uci::fuzzing::serve(data));
