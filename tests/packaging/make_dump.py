"""Writes tests/data/release-2.0.sql: a backup with every kind of stored row, as SQL text.

    python -m tests.packaging.make_dump

Every later release must restore this dump. So once a release is out, leave its dump alone, and give
DUMP a new name for the next one.
"""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from spider_site.cli import set_up

DUMP = Path(__file__).resolve().parents[1] / "data" / "release-2.0.sql"


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            SPIDER_DATA_DIR=folder,
            SPIDER_SECRET_KEY="not a secret: it signs only the sessions in this dump",
            SPIDER_RATE_LIMITS="off",
            SPIDER_URL="",
            DATABASE_URL="",
            REDIS_URL="",
            EMAIL_URL="memorymail://",
        )
        set_up()
        # Models can be imported only after `set_up`.
        from spider_site.backups.saving import save
        from spider_site.database import migrate
        from tests.packaging import history

        migrate()
        history.live_through()
        save(backup := Path(folder) / "backup")
        with closing(sqlite3.connect(backup)) as database:
            DUMP.write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")
    print(f"Wrote {DUMP} ({DUMP.stat().st_size:,} bytes).")


if __name__ == "__main__":
    main()
