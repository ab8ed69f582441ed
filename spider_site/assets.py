"""Static files, served for ever under a prefix that changes whenever one of them does.

Hashing the prefix instead of each name lets ES modules import each other by plain relative paths,
and still no browser mixes the modules of two versions.
"""

import hashlib
import shutil
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from filelock import FileLock
from servestatic.compress import Compressor

SOURCE = Path(__file__).resolve().parent.parent / "frontend" / "static"


def version() -> str:
    digest = hashlib.sha256(django.__version__.encode())  # the admin's files come with Django
    for path in _own_files():
        digest.update(path.as_posix().encode() + (SOURCE / path).read_bytes())
    return digest.hexdigest()[:10]


def collect() -> None:
    """Copy and compress this version's files into the data directory, unless they are there."""
    root = Path(settings.STATIC_ROOT)
    with FileLock(settings.DATA_DIR / "static.lock"):
        complete = root.with_suffix(".complete")
        if complete.exists():
            return
        shutil.rmtree(root.parent, ignore_errors=True)
        call_command("collectstatic", interactive=False, verbosity=0)
        compressor = Compressor(use_zstd=False, quiet=True)
        for path in _own_files():
            if compressor.should_compress(path.name):
                compressor.compress(root / path)
        complete.touch()


def _own_files() -> list[Path]:
    return sorted(path.relative_to(SOURCE) for path in SOURCE.rglob("*") if path.is_file())
