"""How results show themselves in a notebook."""

import html
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory


def text_and_chart(text: str, draw: Callable[[Path], object]) -> str:
    """HTML with what the command would print, and the PNG that `draw` saves."""
    with TemporaryDirectory() as folder:
        draw(path := Path(folder) / "chart.png")
        picture = b64encode(path.read_bytes()).decode()
    image = f'<img src="data:image/png;base64,{picture}" style="max-width: 100%">'
    return f"<pre>{html.escape(text)}</pre>{image}"
