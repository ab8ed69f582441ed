"""Django settings. Operators set environment variables, which docs/running.md lists."""

import math
import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.utils.csp import CSP
from redis.connection import parse_url as parse_redis_url

from spider_site import assets
from spider_site.server import hosts
from spider_site.settings import data_dir, environment, logs, postgres
from spider_site.settings.accounts import *  # noqa: F403
from spider_site.settings.player_steps import *  # noqa: F403

DATA_DIR = Path(environment.text("SPIDER_DATA_DIR") or platformdirs.user_data_dir("spiderweb"))
DATA_DIR = DATA_DIR.expanduser().resolve()
_stored_key = data_dir.secret_key(DATA_DIR)
SECRET_KEY = os.environ.get("SPIDER_SECRET_KEY") or _stored_key
DEBUG = False
RATE_LIMITS = environment.choice("SPIDER_RATE_LIMITS", "on", "off") == "on"
DEAL_STOCK = environment.count("SPIDER_DEAL_STOCK", 8)
if not os.access(Path(__file__).parent, os.W_OK):  # numba would keep the solver beside its source
    os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "solver"))

INSTALLED_APPS = [
    "frontend",  # first, so that its templates replace allauth's
    "spider_site",
    "leaderboards",
    "games.events",
    "games.races",
    "games.ratings",
    "games.dailies",
    "games.watch",
    "games.archive",
    "games.play",
    "games.accounts",
    "allauth",
    "allauth.account",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "spider_site.middleware.take_turns",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "games.accounts.sessions.middleware.hand_out_tickets",
    "games.accounts.sessions.middleware.close_sockets_of_ended_sessions",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.accounts.sessions.middleware.round_up_stragglers",
    "allauth.account.middleware.AccountMiddleware",
    "spider_site.middleware.RefusalMiddleware",
]
ASGI_APPLICATION = "spider_site.asgi.application"
ROOT_URLCONF = "spider_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "frontend.templatetags.scripts",
                "frontend.templatetags.once",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.accounts.pages.context.player",
            ],
        },
    }
]
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [  # each by its own name, so that its readers find it on a page in any other
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("pt-br", "Português (Brasil)"),
    ("zh-hans", "简体中文"),
]
LOCALE_PATHS = [Path(__file__).resolve().parents[2] / "frontend" / "locale"]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # the longest that Chrome keeps a cookie
LANGUAGE_COOKIE_SAMESITE = "Lax"

STATIC_ROOT = DATA_DIR / "static" / assets.version()
STATIC_URL = f"/static/{STATIC_ROOT.name}/"

# The database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": environ.Env.db_url_config(url)
    if (url := environment.url("DATABASE_URL", "postgres", "postgresql", "sqlite"))
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "spiderweb.sqlite3"}
}
_options = DATABASES["default"].setdefault("OPTIONS", {})
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    _options.update(
        # A deferred transaction that reads and then writes fails at once when it is overtaken.
        transaction_mode="IMMEDIATE",
        # On macOS only `fullfsync` gets a commit past the drive's own cache. Moves keep coming back
        # to the same pages, so those are worth caching, and copying out of the log less often.
        init_command="PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
        "PRAGMA cache_size=-16000; PRAGMA wal_autocheckpoint=5000",
        timeout=20,
        # Each batch of moves is a new statement, and a large one compiles to a megabyte.
        cached_statements=0,
    )
else:
    postgres.retry_steadily()
    postgres.close_at_exit()
    _options.update(
        pool={"min_size": 2, "max_size": 16, "timeout": 10, "reconnect_timeout": math.inf},
        connect_timeout=5,
        tcp_user_timeout=15_000,  # a host that vanishes would block a commit for 15 minutes
    )
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True

# Redis, which joins workers. One worker needs none.

REDIS_URL = environment.url("REDIS_URL", "redis", "rediss", "unix")
if REDIS_URL:
    _redis_database = parse_redis_url(REDIS_URL).get("db", 0)  # type: ignore[no-untyped-call]
    _timeouts = {"socket_connect_timeout": 1, "socket_timeout": 1}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": _timeouts,
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            # The list-based layer drops messages under load and closes sockets when Redis restarts.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            # Pub/sub ignores the database number, so the prefix keeps two sites on one Redis apart.
            "CONFIG": {"hosts": [REDIS_URL], "prefix": f"spiderweb{_redis_database}"},
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    }

# The public address. `serve` widens ALLOWED_HOSTS for a LAN when there is none.

PUBLIC_URL = environment.url("SPIDER_URL", "https", "http")
_public = urlsplit(PUBLIC_URL)
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *([_public.hostname] if PUBLIC_URL else hosts.own_names()),
]
# Daphne serves plain HTTP here, so an https address means that a proxy stands in front.
PROXIES = environment.count("SPIDER_PROXIES", int(_public.scheme == "https"))
if _public.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Browsers honour this header only over TLS, and log an error for it on a LAN.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

# Mail

EMAIL_URL = environment.text("EMAIL_URL")
if EMAIL_URL:
    vars().update(environ.Env.email_url_config(EMAIL_URL))
    DEFAULT_FROM_EMAIL = (
        environment.text("EMAIL_FROM") or f"spiderweb@{_public.hostname or 'localhost'}"
    )
    EMAIL_TIMEOUT = 10

_level = environment.choice("SPIDER_LOG_LEVEL", "info", "debug", "warning", "error", "critical")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s %(process)d %(name)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"filters": [logs.shorten_database_failure]},
        "psycopg.pool": {"level": "ERROR"},  # it would report each try to reconnect
        "django.security.DisallowedHost": {"filters": [logs.explain_unknown_host]},
        **{name: {"level": _level.upper()} for name in ("games", "leaderboards", "spider_site")},
    },
}
