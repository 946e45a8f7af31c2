//! The system's randomness, session tokens and passwords.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use rand::distr::{Alphanumeric, SampleString};
use rand::rngs::OsRng;
use rand::{Rng, TryRngCore};
use sha2::{Digest, Sha256};

pub(super) fn rng() -> impl Rng {
    OsRng.unwrap_err()
}

/// Letters and digits, each of which holds nearly six bits.
pub(super) fn random_text(length: usize) -> String {
    Alphanumeric.sample_string(&mut rng(), length)
}

pub(crate) type TokenHash = [u8; 32];

pub(super) fn new_token() -> String {
    random_text(43)
}

/// A token cannot be guessed, so a quick hash is enough.
pub(super) fn hash_token(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}

pub(super) fn hash_password(password: &str) -> String {
    let hash = Argon2::default().hash_password(password.as_bytes());
    hash.expect("the default parameters take any password").to_string()
}

pub(super) fn is_password(password: &str, hash: &str) -> bool {
    let verify = |hash: PasswordHash| Argon2::default().verify_password(password.as_bytes(), &hash);
    PasswordHash::new(hash).is_ok_and(|hash| verify(hash).is_ok())
}
