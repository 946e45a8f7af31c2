//! A large block of zeroed memory that threads may share, or a refusal and not an abort.

use super::ResourceError;

pub(super) use platform::Pages;

impl Pages {
    pub(super) fn zeroed(mebibytes: usize) -> Result<Pages, ResourceError> {
        let pages = mebibytes.checked_mul(1 << 20).and_then(Pages::new);
        pages.ok_or(ResourceError::OutOfMemory(mebibytes))
    }
}

#[cfg(not(target_family = "wasm"))]
mod platform {
    use memmap2::MmapMut;

    /// Zeroed by the system, a page at a time as it is first used.
    pub(in crate::search) struct Pages(MmapMut);

    impl Pages {
        pub(super) fn new(bytes: usize) -> Option<Pages> {
            let memory = MmapMut::map_anon(bytes).ok()?;
            #[cfg(target_os = "linux")]
            if let Err(error) = memory.advise(memmap2::Advice::HugePage) {
                log::debug!("no huge pages: {error}");
            }
            Some(Pages(memory))
        }

        pub(in crate::search) fn clear(&mut self) {
            self.0.fill(0);
        }

        /// The start, aligned to a cache line, and the length in bytes.
        pub(in crate::search) fn span(&self) -> (*const u8, usize) {
            (self.0.as_ptr(), self.0.len())
        }
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    use std::sync::atomic::AtomicU64;

    #[derive(Default)]
    #[repr(align(64))]
    struct CacheLine([AtomicU64; 8]);

    pub(in crate::search) struct Pages(Vec<CacheLine>);

    impl Pages {
        pub(super) fn new(bytes: usize) -> Option<Pages> {
            let (mut lines, count) = (Vec::new(), bytes / size_of::<CacheLine>());
            lines.try_reserve_exact(count).ok()?;
            lines.resize_with(count, CacheLine::default);
            Some(Pages(lines))
        }

        pub(in crate::search) fn clear(&mut self) {
            self.0.fill_with(CacheLine::default);
        }

        pub(in crate::search) fn span(&self) -> (*const u8, usize) {
            (self.0.as_ptr().cast(), size_of_val(self.0.as_slice()))
        }
    }
}
