//! Keeping freed memory for the next frame.

/// A software adapter takes and frees tens of megabytes in every frame. Left alone, glibc often
/// hands them back to the system each time, which can add half to the time of a frame.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "mallopt has no safe wrapper")]
pub fn keep_freed_memory() {
    // SAFETY: it takes two numbers, and is called before any other thread has started.
    unsafe { libc::mallopt(libc::M_TOP_PAD, 64 << 20) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_freed_memory() {}
