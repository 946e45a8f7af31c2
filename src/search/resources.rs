//! Refusing, with a reason, what the machine cannot give.

use std::fs;

use super::pages::Pages;

/// Why a table size or a number of threads was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResourceError {
    /// The number is outside the range that is supported.
    #[error("{number} is not between 1 and {max}")]
    OutOfRange {
        /// What was asked for.
        number: usize,
        /// The most that is supported.
        max: usize,
    },
    /// The machine cannot give this many mebibytes.
    #[error("this machine cannot give {0} MiB of memory")]
    OutOfMemory(usize),
    /// The system will not start this many threads.
    #[error("this machine cannot start {0} threads")]
    OutOfThreads(usize),
}

impl Pages {
    pub(super) fn zeroed(mebibytes: usize) -> Result<Pages, ResourceError> {
        let pages = mebibytes.checked_mul(1 << 20).and_then(Pages::new);
        pages.ok_or(ResourceError::OutOfMemory(mebibytes))
    }
}

pub(super) fn check_range(number: usize, max: usize) -> Result<(), ResourceError> {
    if (1..=max).contains(&number) {
        Ok(())
    } else {
        Err(ResourceError::OutOfRange { number, max })
    }
}

/// A failed allocation would end the process, so this first sees that the system grants as much.
pub(crate) fn check_room(mebibytes: usize) -> Result<(), ResourceError> {
    check_memory(mebibytes)?;
    Pages::zeroed(mebibytes).map(drop)
}

/// Linux promises more memory than it has, and kills the process that uses it. So ask first.
pub(super) fn check_memory(mebibytes: usize) -> Result<(), ResourceError> {
    let read = |path| fs::read_to_string(path).ok();
    let free = read("/proc/meminfo").and_then(|text| {
        let (_, rest) = text.split_once("MemAvailable:")?;
        Some(rest.split_whitespace().next()?.parse::<u64>().ok()? >> 10)
    });
    let quota = read("/sys/fs/cgroup/memory.max")
        .and_then(|bytes| Some(bytes.trim().parse::<u64>().ok()? >> 20));
    if free.into_iter().chain(quota).any(|limit| mebibytes as u64 > limit) {
        return Err(ResourceError::OutOfMemory(mebibytes));
    }
    Ok(())
}
