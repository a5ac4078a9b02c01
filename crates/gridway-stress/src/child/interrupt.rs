//! Puts Ctrl-C and its kin off until the children are dead and their folders gone.
//!
//! The handlers are only borrowed. When the last [`Deferral`] ends, the old ones return and the
//! signal is raised again: a command then dies of it, and Python raises `KeyboardInterrupt`.
//! Signal crates keep their handlers for the life of the process, which a library must not.
#![allow(unsafe_code)]

use libc::c_int;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Mutex, PoisonError};

static CAUGHT: AtomicI32 = AtomicI32::new(0);
/// How many deferrals are alive, and the handlers that the first of them displaced.
static BORROWED: Mutex<(usize, Vec<(c_int, Handler)>)> = Mutex::new((0, Vec::new()));

/// Whether the user has asked to stop.
pub(crate) fn requested() -> bool {
    CAUGHT.load(Ordering::Relaxed) != 0
}

/// While this lives, a signal to stop is only remembered.
pub struct Deferral(());

impl Deferral {
    pub fn begin() -> Self {
        let (users, displaced) = &mut *BORROWED.lock().unwrap_or_else(PoisonError::into_inner);
        if *users == 0 {
            displaced.extend(SIGNALS.map(|signal| (signal, catch(signal))));
            #[cfg(unix)]
            displaced.extend(system::keep_dead_children());
        }
        *users += 1;
        Self(())
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        let (users, displaced) = &mut *BORROWED.lock().unwrap_or_else(PoisonError::into_inner);
        *users -= 1;
        if *users > 0 {
            return;
        }
        for (signal, handler) in displaced.drain(..) {
            restore(signal, &handler);
        }
        let signal = CAUGHT.swap(0, Ordering::Relaxed);
        if signal != 0 {
            // SAFETY: this delivers a signal that the process was sent, to its own handler.
            unsafe { libc::raise(signal) };
        }
    }
}

extern "C" fn remember(signal: c_int) {
    CAUGHT.store(signal, Ordering::Relaxed);
}

use system::{Handler, SIGNALS, catch, restore};

#[cfg(unix)]
mod system {
    use libc::c_int;

    pub type Handler = libc::sigaction;
    pub const SIGNALS: [c_int; 4] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];

    pub fn catch(signal: c_int) -> Handler {
        // SAFETY: all zeros is a valid action, and `remember` only stores to an atomic.
        let old = unsafe {
            let (mut new, mut old): (Handler, Handler) = std::mem::zeroed();
            new.sa_sigaction = super::remember as extern "C" fn(c_int) as usize;
            new.sa_flags = libc::SA_RESTART;
            libc::sigaction(signal, &new, &mut old);
            old
        };
        let under_nohup = signal == libc::SIGHUP && old.sa_sigaction == libc::SIG_IGN;
        if under_nohup {
            restore(signal, &old);
        }
        old
    }

    /// A process may inherit an ignored SIGCHLD, under which no child's status can be had.
    pub fn keep_dead_children() -> Option<(c_int, Handler)> {
        // SAFETY: all zeros is a valid action, the default one.
        unsafe {
            let (default, mut old): (Handler, Handler) = std::mem::zeroed();
            libc::sigaction(libc::SIGCHLD, std::ptr::null(), &mut old);
            (old.sa_sigaction == libc::SIG_IGN).then(|| {
                libc::sigaction(libc::SIGCHLD, &default, std::ptr::null_mut());
                (libc::SIGCHLD, old)
            })
        }
    }

    pub fn restore(signal: c_int, handler: &Handler) {
        // SAFETY: `handler` is what the system gave for this signal.
        unsafe { libc::sigaction(signal, handler, std::ptr::null_mut()) };
    }
}

#[cfg(not(unix))]
mod system {
    use libc::c_int;

    pub type Handler = libc::sighandler_t;
    pub const SIGNALS: [c_int; 2] = [libc::SIGINT, libc::SIGTERM];

    pub fn catch(signal: c_int) -> Handler {
        // SAFETY: `remember` only stores to an atomic.
        unsafe { libc::signal(signal, super::remember as extern "C" fn(c_int) as Handler) }
    }

    pub fn restore(signal: c_int, handler: &Handler) {
        // SAFETY: `handler` is what the system gave for this signal.
        unsafe { libc::signal(signal, *handler) };
    }
}
