"""Deep Q-learning: Snake from rewards alone, or as a champion that begins as an imitator."""
