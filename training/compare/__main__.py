"""`python -m training.compare`."""

from plumbing.command_line import Command, run_command
from training.compare.settings import Settings

main = Command("compare", Settings, "training.compare.run:compare")

if __name__ == "__main__":
    run_command(main)
