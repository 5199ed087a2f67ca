"""Filling index.html's slots, and leaving the result inside the Python package."""

import base64
import hashlib
import importlib
import json
import re
import shutil
import sys
from pathlib import Path
from types import ModuleType

from bundler import icon, image, tools
from bundler.notices import notices
from bundler.tools import BUNDLER, CACHE, ROOT

SITE = ROOT / "web" / "site"
WEB = CACHE / "web"
ICON_SIZES = (180, 192, 512)
_PAYLOAD = '<script type="application/octet-stream" data-payload="{}">{}</script>'
# The local file may load nothing at all. Its worker and modules come from its own bytes.
_SEALED = {
    "default-src": "'none'",
    "script-src": "'wasm-unsafe-eval' blob: data:",
    "worker-src": "data:",
    "style-src": "'unsafe-inline'",
    "img-src": "data:",
    "base-uri": "'none'",
    "form-action": "'none'",
}
# The hosted copy may also install itself. Its scripts still cannot connect to anything.
_HOSTED = {"worker-src": "'self'", "manifest-src": "'self'", "img-src": "'self'"}


def page_module() -> ModuleType:
    """`youden.page` from the sources, which need not be installed."""
    sys.path.insert(0, str(ROOT / "py"))
    return importlib.import_module("youden.page")


def build() -> None:
    html, built = assemble(), page_module().BUILT
    shutil.rmtree(built, ignore_errors=True)
    shutil.copytree(_icons(), built / "site", ignore=shutil.ignore_patterns(".*"))
    shutil.copyfile(SITE / "manifest.json", built / "site" / "manifest.json")
    (built / page_module().FILE_NAME).write_bytes(html)
    head = (_policy(_HOSTED) + _text(SITE / "head.html")).encode()
    (built / "hosted-head.html").write_bytes(head)
    # A browser updates the app when this file's bytes change, so it names the page's content.
    edition = hashlib.sha256(html + head).hexdigest()[:16]
    worker = f'// Youden: a diagnostic-test calculator\nconst EDITION = "{edition}";\n'
    (built / "site" / "service-worker.js").write_bytes(
        (worker + _text(WEB / "service-worker.js")).encode()
    )


def assemble(stock: bool = False) -> bytes:
    payloads = image.payloads(stock)
    tools.node(BUNDLER / "bundle.ts", WEB, _version())
    licences = notices(image.installed(), WEB / "meta.json")
    payloads["licences"] = image.gzipped(json.dumps(licences).encode())
    slots = {
        "delivery": f"<!--delivery-->{_policy({})}<!--/delivery-->",
        "icon": f'<link rel="icon" href="data:image/png;base64,{_base64(icon.png(32))}">',
        "style": f"<style>{_text(WEB / 'app.css')}</style>",
        "script": f"<script>{_script()}</script>",
        "payloads": "\n".join(
            _PAYLOAD.format(name, _base64(data)) for name, data in payloads.items()
        ),
    }
    template = _text(ROOT / "index.html")
    return re.sub(r"<!-- slot: (\w+) -->", lambda slot: slots[slot[1]], template).encode()


def _policy(extra: dict[str, str]) -> str:
    own = {"script-src": f"'sha256-{_base64(hashlib.sha256(_script().encode()).digest())}'"}
    directives = (
        " ".join(filter(None, [name, *(part.get(name) for part in (_SEALED, own, extra))]))
        for name in _SEALED | extra
    )
    return f'<meta http-equiv="Content-Security-Policy" content="{"; ".join(directives)}">'


def _script() -> str:
    script = _text(WEB / "app.js")
    if re.search(r"</script|<!--", script, re.IGNORECASE):
        raise ValueError("The bundle holds text that would end its own script element.")
    return script


def _icons() -> Path:
    folder = CACHE / "icons"

    def draw() -> None:
        for size in ICON_SIZES:
            (folder / f"youden-{size}.png").write_bytes(icon.png(size))

    return tools.fresh(folder, [BUNDLER / "icon.py", repr(ICON_SIZES).encode()], draw)


def _version() -> str:
    page_module()
    return str(importlib.import_module("youden").__version__)


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _text(path: Path) -> str:
    return path.read_text("utf-8")
