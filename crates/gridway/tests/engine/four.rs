//! The four-move kernels.
