//! A hint to the operating system about a batch's memory.
//!
//! A row fills most of an ordinary page, so with those each row would cost the CPU a walk through
//! the page tables.

/// Asks Linux to use huge pages for the room that `rows` has reserved. It is free to decline.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn ask_for<T>(rows: &mut Vec<T>) {
    const HUGE_PAGE_BYTES: usize = 2 << 20;

    let start = rows.as_mut_ptr().cast::<u8>();
    let reserved = rows.capacity() * size_of::<T>();
    // Only whole huge pages that lie within the allocation can be asked for.
    let skipped = start.align_offset(HUGE_PAGE_BYTES);
    let pages = reserved.saturating_sub(skipped) / HUGE_PAGE_BYTES;
    if pages > 0 {
        let bytes = pages * HUGE_PAGE_BYTES;
        // SAFETY: the range lies within the allocation, and the advice changes no contents.
        unsafe { libc::madvise(start.add(skipped).cast(), bytes, libc::MADV_HUGEPAGE) };
    }
}

/// Does nothing: only Linux takes this hint.
#[cfg(not(target_os = "linux"))]
pub fn ask_for<T>(_rows: &mut Vec<T>) {}
