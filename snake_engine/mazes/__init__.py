"""Mazes: walls inside the board, as deadly as its edge. `Rules.maze` holds one as a code."""
