//! Solving mates, and asking who can still win.
