//! The kernels for cell costs.
