"""The screens of a lesson: for the teacher, and for a pupil who joins."""
