#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| steeplechase_fuzz::checks::variants(input));
