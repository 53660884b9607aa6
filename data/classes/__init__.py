"""A teacher's class: its set-up, the games that it gathers, and who played them."""
