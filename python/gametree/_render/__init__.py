"""Plain data in, text out: tables, drawings and plots."""
