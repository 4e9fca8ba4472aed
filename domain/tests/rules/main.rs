//! The move generator and the detector, against published counts and independent oracles.

mod added_pieces;
mod detector;
mod explanation;
mod oracle;
mod perft;
