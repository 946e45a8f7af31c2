//! A large block of zeroed memory that threads may share, or a refusal and not an abort.

pub(super) use platform::Pages;

#[cfg(not(target_family = "wasm"))]
mod platform {
    use memmap2::{MmapMut, MmapRaw};

    /// Zeroed by the system, a page at a time as it is first used. No reference ever points into
    /// them as bytes, so threads may write through their pointer.
    pub(in crate::search) struct Pages(MmapRaw);

    impl Pages {
        pub(in crate::search) fn new(bytes: usize) -> Option<Pages> {
            let memory = MmapMut::map_anon(bytes).ok()?;
            #[cfg(target_os = "linux")]
            if let Err(error) = memory.advise(memmap2::Advice::HugePage) {
                log::debug!("no huge pages: {error}");
            }
            Some(Pages(memory.into()))
        }

        /// The start, aligned to a cache line, and the length in bytes.
        pub(in crate::search) fn span(&self) -> (*mut u8, usize) {
            (self.0.as_mut_ptr(), self.0.len())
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
        pub(in crate::search) fn new(bytes: usize) -> Option<Pages> {
            let (mut lines, count) = (Vec::new(), bytes / size_of::<CacheLine>());
            lines.try_reserve_exact(count).ok()?;
            lines.resize_with(count, CacheLine::default);
            Some(Pages(lines))
        }

        pub(in crate::search) fn span(&self) -> (*mut u8, usize) {
            (self.0.as_ptr().cast_mut().cast(), size_of_val(self.0.as_slice()))
        }
    }
}
