//! Races gridway against its peers.
