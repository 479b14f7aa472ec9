"""What a game is: its rules, its look, and the form in which Rust calls it."""
