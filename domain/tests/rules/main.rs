//! The move generator and the detector, against published counts and independent oracles.

mod perft;
