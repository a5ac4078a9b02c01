//! Internal to gridway: seeded families of generated maps.
