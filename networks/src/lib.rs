//! The variant networks that are built into Steeplechase. They have a crate to themselves, as one
//! crate may hold only ten megabytes.
#![no_std]

macro_rules! networks {
    ($($game:literal),*) => {
        /// Each network's file, after the name of the game that it has learnt, or `general`.
        pub const ALL: &[(&str, &[u8])] = &[$(($game, include_bytes!(concat!("../", $game, ".nnue")))),*];
    };
}

networks!(
    "3check",
    "antichess",
    "atomic",
    "capablanca",
    "crazyhouse",
    "horde",
    "kingofthehill",
    "racingkings",
    "general"
);
