"""One of our pages as a single file, since a browser loads no module from file://."""

import base64
import json
import re
from pathlib import Path

from hyperray.core.files import shipped_path

_IMPORT = re.compile(r'(?<=from ")\.[^"]+\.js(?=")')
_LINK = re.compile(r'(?<=href=")[^":]+\.(?:css|svg)(?=")')
_SCRIPT = re.compile(r'<script type="module" src="[^"]+"></script>')


def single_page(page: Path, script: Path, head: str) -> str:
    """`page` with all that it links to. It gains `head`, and runs `script` in place of its own."""
    modules: dict[str, str] = {}

    def mapped(path: Path) -> str:
        """The module's name in the import map. A data URL has no place to be relative to."""
        path = path.resolve()
        if (name := f"{path.parent.name}/{path.name}") not in modules:
            modules[name] = ""
            source = path.read_text(encoding="utf-8")
            source = _IMPORT.sub(lambda found: mapped(_beside(path, found[0])), source)
            modules[name] = _data_url("text/javascript", source.encode())
        return name

    def linked(found: re.Match[str]) -> str:
        kind = "text/css" if found[0].endswith(".css") else "image/svg+xml"
        return _data_url(kind, _beside(page, found[0]).read_bytes())

    first = mapped(script)
    scripts = (
        f'{head}\n  <script type="importmap">{json.dumps({"imports": modules})}</script>\n'
        f'  <script type="module">import "{first}";</script>'
    )
    return _SCRIPT.sub(lambda _: scripts, _LINK.sub(linked, page.read_text(encoding="utf-8")))


def _beside(file: Path, link: str) -> Path:
    """As on our servers, shared/ is beside every page."""
    is_shared = Path(link).parts[0] == "shared"
    return shipped_path("assets") / link if is_shared else file.parent / link


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};charset=utf-8;base64,{base64.b64encode(data).decode()}"
