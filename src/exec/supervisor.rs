//! The small, long-lived process that starts programs for one worker.
//!
//! A child's peak memory starts from its parent's, so programs cannot be started from `judge`
//! itself, which may have grown. The supervisor also outlives a killed `judge` just long enough
//! to end the program.

use std::ffi::{c_int, c_void};
use std::io;
use std::os::fd::AsFd;

use rustix::process::{getpid, set_child_subreaper, setsid};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};

use super::spawn::Spawner;
use super::wire::{Channel, Order, Reply};
use super::{monitor, syscall_filter};

pub(super) const FLAG: &str = "--supervise";

/// Serves as a supervisor and returns true, if this process was started as one.
pub fn supervise_if_asked() -> bool {
    let mut arguments = std::env::args_os().skip(1);
    let asked = arguments.next().is_some_and(|first| first == FLAG);
    // The channel's closing is the only way out, and nobody is left to hear of it.
    asked && serve().is_err()
}

fn serve() -> io::Result<()> {
    let mut channel = Channel::over(io::stdin().as_fd().try_clone_to_owned()?);
    let prepared = prepare().map_err(errno);
    let mut spawner = Spawner::new();
    loop {
        let (Order::Start(job), files) = channel.receive()? else {
            continue;
        };
        let reply: Reply = prepared.and_then(|()| {
            let child = spawner.spawn(&job, files).map_err(errno)?;
            monitor::watch(child, &job, &mut channel).map_err(errno)
        });
        channel.send(&reply, &[])?;
    }
}

fn errno(error: io::Error) -> i32 {
    error.raw_os_error().unwrap_or(libc::EIO)
}

/// Does once whatever programs can inherit, so that no case pays for it.
fn prepare() -> io::Result<()> {
    // Away from the terminal, and from signals sent to `judge`'s process group.
    setsid()?;
    set_child_subreaper(Some(getpid()))?;
    // SAFETY: restoring default actions and marking descriptors close-on-exec touch no memory.
    unsafe {
        for signal in [libc::SIGPIPE, libc::SIGCHLD, libc::SIGXCPU, libc::SIGXFSZ] {
            libc::signal(signal, libc::SIG_DFL);
        }
        let cloexec = libc::CLOSE_RANGE_CLOEXEC;
        libc::syscall(libc::SYS_close_range, 3, libc::c_uint::MAX, cloexec);
    }
    set_no_new_privs(true)?;
    drop_privileges()?;
    syscall_filter::install_shared()?;
    shed_startup_memory();
    Ok(())
}

/// No program can measure less than the supervisor's own peak. Most of that is code that only
/// its start needed, so this gives those pages back and resets the peak.
fn shed_startup_memory() {
    unsafe extern "C" fn release(
        object: *mut libc::dl_phdr_info,
        _: usize,
        _: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader passes a valid description of a loaded object.
        let (base, segments) = unsafe {
            let object = &*object;
            let count = object.dlpi_phnum.into();
            (
                object.dlpi_addr,
                std::slice::from_raw_parts(object.dlpi_phdr, count),
            )
        };
        let page = rustix::param::page_size();
        for segment in segments {
            let start = ((base + segment.p_vaddr) as usize).next_multiple_of(page);
            let end = (base + segment.p_vaddr + segment.p_filesz) as usize / page * page;
            if segment.p_type == libc::PT_LOAD && segment.p_flags & libc::PF_W == 0 && start < end {
                // SAFETY: these pages were never written, so they read the same from the file.
                unsafe { libc::madvise(start as *mut c_void, end - start, libc::MADV_DONTNEED) };
            }
        }
        0
    }
    // SAFETY: the callback uses no data of its own.
    unsafe { libc::dl_iterate_phdr(Some(release), std::ptr::null_mut()) };
    // See `proc_pid_clear_refs(5)`. If it fails, small programs only seem a little larger.
    let _ = std::fs::write("/proc/self/clear_refs", "5");
}

/// Root keeps only the right to pass file modes, which it needs in another user's workspace.
fn drop_privileges() -> io::Result<()> {
    let mut held = capabilities(None)?;
    held.permitted &= CapabilitySet::DAC_OVERRIDE;
    held.effective &= CapabilitySet::DAC_OVERRIDE;
    held.inheritable = CapabilitySet::empty();
    Ok(set_capabilities(None, held)?)
}
