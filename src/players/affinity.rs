//! Binding engines to CPUs.

pub(crate) use system::{confined_to, usable_cpus};

#[cfg(target_os = "linux")]
mod system {
    use std::{fs, io};

    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    /// The CPUs that this process may use: one of each core first, and then their siblings.
    pub(crate) fn usable_cpus() -> Option<Vec<usize>> {
        let allowed = sched_getaffinity(None).ok()?;
        let mut cpus: Vec<usize> =
            (0..CpuSet::MAX_CPU).filter(|&cpu| allowed.is_set(cpu)).collect();
        cpus.sort_by_cached_key(|cpu| {
            let list = format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list");
            let siblings = fs::read_to_string(list).unwrap_or_default();
            siblings.trim().split([',', '-']).position(|sibling| sibling == cpu.to_string())
        });
        Some(cpus)
    }

    /// Runs `spawn` on `cpus`, if there are any, so that its process and all its threads stay there.
    pub(crate) fn confined_to<T>(
        cpus: &[usize],
        spawn: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<T> {
        if cpus.is_empty() {
            return spawn();
        }
        let (before, mut wanted) = (sched_getaffinity(None)?, CpuSet::new());
        cpus.iter().for_each(|&cpu| wanted.set(cpu));
        sched_setaffinity(None, &wanted)?;
        let spawned = spawn();
        sched_setaffinity(None, &before)?;
        spawned
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    /// `None`, since engines cannot be bound here.
    pub(crate) fn usable_cpus() -> Option<Vec<usize>> {
        None
    }

    pub(crate) fn confined_to<T>(_: &[usize], spawn: impl FnOnce() -> T) -> T {
        spawn()
    }
}
