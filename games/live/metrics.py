"""What each worker tells Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

SOCKETS = Gauge("spiderweb_sockets", "Open sockets.")
ACTIONS = Counter("spiderweb_actions", "Actions stored.")
REJECTIONS = Counter("spiderweb_rejections", "Messages refused.", ["code"])
COMMIT_FAILURES = Counter("spiderweb_commit_failures", "Commits that failed and were tried again.")
COMMIT_SECONDS = Histogram("spiderweb_commit_seconds", "Time to commit a batch.", buckets=_SECONDS)
ANSWER_SECONDS = Histogram(
    "spiderweb_answer_seconds", "Time to answer, for one action in eight.", buckets=_SECONDS
)
QUEUE = Gauge("spiderweb_solver_queue", "Solver calls running or waiting.", ["lane"])
