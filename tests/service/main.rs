//! The service as an operator meets it: the real binary, over real sockets.

#[path = "../common/mod.rs"]
mod common;

mod bodies;
mod commands;
mod configuration;
mod connections;
mod cors;
mod detector;
mod manual;
mod openapi;
mod operations;
mod sites;
mod wire;
