//! Internal to gridway: finds and shrinks inputs that break a program.
