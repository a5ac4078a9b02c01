//! The eight-move kernels.
