"""The public functions. Each checks its arguments, calls one backend and wraps the result."""
