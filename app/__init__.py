"""The pygame program and the `copyhead` command."""

import os

VERSION = "0.1.0"

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
