"""The part of the settings that is about signing in."""

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_HASHERS = ["games.accounts.pages.hashing.Hasher"]
LOGIN_REDIRECT_URL = "/"
# The session cookie is a guest's only key to their games. Each day's first visit renews it.
SESSION_ENGINE = "games.accounts.sessions.store"
SESSION_COOKIE_AGE = 365 * 24 * 3600

ACCOUNT_ADAPTER = "games.accounts.pages.adapter.Adapter"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True

# The only mail is a reset link to a known address, so signing up never waits for a mail server.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# A family may share an address, and "already in use" would tell a stranger who plays here.
ACCOUNT_UNIQUE_EMAIL = False

# allauth's limits count successes, and turn away a crowd that waits for their lock.
ACCOUNT_RATE_LIMITS = False
