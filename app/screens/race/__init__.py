"""Race: the ladder, today's board, and two people."""
