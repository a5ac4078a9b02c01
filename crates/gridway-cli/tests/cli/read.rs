//! Maps of every format, read through `solve`.
