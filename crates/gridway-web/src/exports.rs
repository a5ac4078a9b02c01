//! The module's three exports. The page writes a request where `request` points, calls `respond`,
//! and reads that many bytes where `reply` points.

#![allow(
    unsafe_code,
    reason = "exporting a name counts as unsafe; nothing here dereferences"
)]

use std::cell::RefCell;

use crate::Engine;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

#[unsafe(export_name = "gridway_request")]
extern "C" fn request(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

#[unsafe(export_name = "gridway_respond")]
extern "C" fn respond() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = ENGINE.with_borrow_mut(|engine| engine.respond(buffer));
        buffer.len()
    })
}

#[unsafe(export_name = "gridway_reply")]
extern "C" fn reply() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}
