//! Limits on how many of something there are at once: in all, and for one address.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::refusal::Refusal;

/// Its clones count together.
#[derive(Clone)]
pub(super) struct Limit {
    free: Arc<Semaphore>,
    limit: usize,
    /// What the permits are for, as in "4 searches are running".
    state: &'static str,
}

/// Given back when it is dropped.
pub(super) type Permit = OwnedSemaphorePermit;

impl Limit {
    pub(super) fn new(limit: usize, state: &'static str) -> Limit {
        Limit { free: Arc::new(Semaphore::new(limit)), limit, state }
    }

    pub(super) fn take(&self) -> Result<Permit, Refusal> {
        let full = |_| Refusal::busy(format!("{} {}: try again", self.limit, self.state));
        Arc::clone(&self.free).try_acquire_owned().map_err(full)
    }

    /// Those who wait are served in the order in which they came.
    pub(super) async fn wait(&self) -> Permit {
        Arc::clone(&self.free).acquire_owned().await.expect("nothing closes it")
    }
}

/// Its clones count together.
#[derive(Clone)]
pub(super) struct AddressLimit {
    taken: Arc<Mutex<HashMap<IpAddr, usize>>>,
    limit: usize,
    what: &'static str,
    status: StatusCode,
}

/// Given back when it is dropped.
pub(super) struct AddressPermit(AddressLimit, IpAddr);

impl AddressLimit {
    /// An address that has `limit` of `what` is refused another with `status`.
    pub(super) fn new(limit: usize, what: &'static str, status: StatusCode) -> AddressLimit {
        AddressLimit { taken: Arc::default(), limit, what, status }
    }

    pub(super) fn take(&self, address: IpAddr) -> Result<AddressPermit, Refusal> {
        let AddressLimit { limit, what, status, .. } = *self;
        match self.taken().entry(address).or_default() {
            count if *count < limit => *count += 1,
            _ => {
                return Err(Refusal::new(
                    status,
                    format!("your address has as many {what} as it may have at once: {limit}"),
                ));
            }
        }
        Ok(AddressPermit(self.clone(), address))
    }

    fn taken(&self) -> MutexGuard<'_, HashMap<IpAddr, usize>> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for AddressPermit {
    fn drop(&mut self) {
        if let Entry::Occupied(count) = self.0.taken().entry(self.1).and_modify(|count| *count -= 1)
            && *count.get() == 0
        {
            count.remove();
        }
    }
}

/// What counts as one address. A household has a whole /64 of IPv6.
pub(super) fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
