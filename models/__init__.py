"""Players, scripted and learned, and the arena that scores them."""

import os

# On Linux and macOS, ONNX Runtime reports to Microsoft unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
