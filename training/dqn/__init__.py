"""Double DQN (van Hasselt et al., arXiv 1509.06461), learning Snake from rewards alone."""
