"""Other libraries' games as gametree games. No library is imported until it is asked for."""
