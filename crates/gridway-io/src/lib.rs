//! Internal to gridway: map readers, options and pictures.
