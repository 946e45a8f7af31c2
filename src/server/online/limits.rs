//! How much one address, and everyone together, may ask of the site.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::turns::Turns;
use crate::board::registry;
use crate::server::permits::{AddressLimit, Limit};
use crate::server::refusal::Refusal;

pub(super) const MAX_CONNECTIONS: usize = 512;
pub(super) const MAX_GAMES: usize = 20_000;
pub(super) const MAX_WATCHERS: usize = 1_000;
pub(super) const MAX_MESSAGE_BYTES: usize = 1 << 10;

const HOUR: Duration = Duration::from_secs(3600);

pub(super) struct Limits {
    pub(super) requests: Rate<IpAddr>,
    pub(super) new_games: Rate<IpAddr>,
    pub(super) passwords: Rate<IpAddr>,
    /// Against guesses from many addresses.
    pub(super) passwords_by_name: Rate<String>,
    /// Unfinished games and challenges, of an address or of a player.
    pub(super) own_games: usize,
    /// The games from files that an address may bring in an hour.
    own_definitions: usize,
    /// When each address began its hour, and how many it has brought since.
    definitions: Mutex<HashMap<IpAddr, (Instant, usize)>>,
    pub(super) own_connections: AddressLimit,
    pub(super) own_sockets: AddressLimit,
    pub(super) own_searches: AddressLimit,
    pub(super) own_reviews: AddressLimit,
    pub(super) sockets: Limit,
    pub(super) searches: Turns,
    /// A review that is stopped has no result, so reviews have places of their own.
    pub(super) reviews: Limit,
    pub(super) hashes: Limit,
}

impl Limits {
    /// `scale` multiplies the limits of one address.
    pub(super) fn new(scale: u32) -> Limits {
        let (second, times) = (Duration::from_secs(1), scale as usize);
        let too_many = StatusCode::TOO_MANY_REQUESTS;
        Limits {
            requests: Rate::new(500 * scale, second / 50 / scale, "requests"),
            new_games: Rate::new(60 * scale, 10 * second / scale, "new games"),
            passwords: Rate::new(10 * scale, 60 * second / scale, "attempts with a password"),
            passwords_by_name: Rate::new(30, 10 * second, "attempts at this account"),
            own_games: 30 * times,
            own_definitions: 50 * times,
            definitions: Mutex::default(),
            own_connections: AddressLimit::new(64 * times, "connections", too_many),
            own_sockets: AddressLimit::new(40 * times, "sockets", too_many),
            // The page waits out this status, and its last search may still be stopping.
            own_searches: AddressLimit::new(2 * times, "searches", StatusCode::SERVICE_UNAVAILABLE),
            own_reviews: AddressLimit::new(times, "reviews", StatusCode::SERVICE_UNAVAILABLE),
            sockets: Limit::new(20_000, "sockets are open"),
            searches: Turns::new(8),
            reviews: Limit::new(16, "reviews are running"),
            hashes: Limit::new(4, "passwords are being checked"),
        }
    }

    /// Runs `work`, which may read games from files. The text of each is kept for good.
    pub(super) fn rationed<T>(&self, address: IpAddr, work: impl FnOnce() -> T) -> T {
        let brought = self.definitions().get(&address).map_or(0, |&(_, count)| count);
        let allowance = self.own_definitions.saturating_sub(brought);
        let mut left = allowance;
        let outcome = registry::with_allowance(&mut left, work);
        if left < allowance {
            self.definitions().entry(address).or_insert((Instant::now(), 0)).1 += allowance - left;
        }
        outcome
    }

    fn definitions(&self) -> MutexGuard<'_, HashMap<IpAddr, (Instant, usize)>> {
        self.definitions.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Forgets those who have been quiet for long enough.
    pub(super) fn tidy(&self) {
        self.definitions().retain(|_, (since, _)| since.elapsed() < HOUR);
        for rate in [&self.requests, &self.new_games, &self.passwords] {
            rate.limiter.retain_recent();
        }
        self.passwords_by_name.limiter.retain_recent();
    }
}

/// For the messages of one socket.
pub(super) fn message_quota() -> Quota {
    quota(100, Duration::from_millis(50))
}

/// `burst` at once, and then one in each `period`.
fn quota(burst: u32, period: Duration) -> Quota {
    let quota = Quota::with_period(period).zip(NonZeroU32::new(burst));
    quota.map(|(quota, burst)| quota.allow_burst(burst)).expect("neither is zero")
}

pub(super) struct Rate<K: Clone + Eq + Hash> {
    limiter: DefaultKeyedRateLimiter<K>,
    what: &'static str,
}

impl<K: Clone + Eq + Hash> Rate<K> {
    fn new(burst: u32, period: Duration, what: &'static str) -> Rate<K> {
        Rate { limiter: RateLimiter::keyed(quota(burst, period)), what }
    }

    pub(super) fn count(&self, key: &K) -> Result<(), Refusal> {
        let cause = |_| format!("too many {}: wait a little, and try again", self.what);
        let counted = self.limiter.check_key(key).map_err(cause);
        counted.map_err(|cause| Refusal::new(StatusCode::TOO_MANY_REQUESTS, cause))
    }
}
