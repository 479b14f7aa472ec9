"""Hands a game to Rust, with the threads, memory and executors that it may use."""
