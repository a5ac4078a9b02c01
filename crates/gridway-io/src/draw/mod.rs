//! Draws maps, routes and fields.
