"""The folder that holds a server's own files, and the secret key kept in it."""

import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def secret_key(data_dir: Path) -> str:
    """The stored key. The first call makes the folder and the key."""
    path = data_dir / "secret_key"
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(data_dir / "secret_key.lock"):
            path.touch(mode=0o600)
            if not path.read_text().strip():
                path.write_text(secrets.token_urlsafe(50))
            return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data directory {data_dir}: {error.strerror}. "
            "Set SPIDER_DATA_DIR to a folder that you can write to."
        ) from error
