//! Turns option names and places into a query.
