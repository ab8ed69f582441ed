"""Static files, served for ever under a prefix that changes whenever one of them does.

Hashing the prefix instead of each name lets ES modules import each other by plain relative paths,
and still no browser mixes the modules of two versions.
"""

import hashlib
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.core.management import call_command
from filelock import FileLock
from servestatic.compress import Compressor

SOURCE = Path(__file__).resolve().parent.parent / "frontend" / "static"
_KEPT_SECONDS = 7 * 24 * 3600

# Only shapes that the formatter gives to comments alone, so that no parser is needed.
_FOR_READERS = {
    ".js": re.compile(r"/\*\*\s.*?\*/ ?|^ *// [^\n]*|^ *//$|^ +", re.DOTALL | re.MULTILINE),
    ".css": re.compile(r"/\*.*?\*/|^ +", re.DOTALL | re.MULTILINE),
    ".svg": re.compile(r"<!--.*?-->", re.DOTALL),
}


def version() -> str:
    digest = hashlib.sha256(django.__version__.encode())  # the admin's files come with Django
    for path in _own_files():
        digest.update(path.as_posix().encode() + (SOURCE / path).read_bytes())
    return digest.hexdigest()[:10]


def collect() -> None:
    """Copy and compress this version's files into the data directory, unless they are there."""
    root = Path(settings.STATIC_ROOT)
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not _marker(root).exists():
            call_command("collectstatic", interactive=False, verbosity=0)
            compressor = Compressor(use_zstd=False, quiet=True)
            for path in _own_files():
                if path.suffix in _FOR_READERS:
                    (root / path).write_text(served_text(SOURCE / path), encoding="utf-8")
                if compressor.should_compress(path.name):
                    compressor.compress(root / path)
            _marker(root).touch()
        clear_unused()


def served_text(source: Path) -> str:
    """Without comments, indentation and blank lines."""
    text = _FOR_READERS[source.suffix].sub("", source.read_text(encoding="utf-8"))
    return re.sub(r"^\n", "", text, flags=re.MULTILINE)


def without_validators(send: Any) -> Any:
    """A file that never changes is never checked again, so its date and tag are only weight."""

    async def lighter(message: dict[str, Any]) -> None:
        if headers := message.get("headers"):
            kept = [each for each in headers if each[0].lower() not in (b"etag", b"last-modified")]
            message["headers"] = kept
        await send(message)

    return lighter


def clear_unused() -> None:
    """Mark this version as in use, and delete those that no server has marked for some days."""
    root = Path(settings.STATIC_ROOT)
    _marker(root).touch()
    for marker in root.parent.glob("*.complete"):
        with suppress(FileNotFoundError):  # another worker was quicker
            if marker.stat().st_mtime < time.time() - _KEPT_SECONDS:
                marker.unlink()
                shutil.rmtree(marker.with_suffix(""))


def _marker(root: Path) -> Path:
    return root.with_suffix(".complete")


def _own_files() -> list[Path]:
    return sorted(path.relative_to(SOURCE) for path in SOURCE.rglob("*") if path.is_file())
