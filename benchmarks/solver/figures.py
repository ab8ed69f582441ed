"""How the solver's benchmarks write shares and times."""

import math
from statistics import mean, median


def spread(times: list[float]) -> str:
    ranked = sorted(times)
    figures = {"median": median(times), "mean": mean(times), "p99": ranked[len(times) * 99 // 100]}
    figures["most"] = ranked[-1]
    return ", ".join(f"{name} {1000 * seconds:.2f} ms" for name, seconds in figures.items())


def share(count: int, total: int) -> str:
    error = math.sqrt(count * (total - count) / total) / total
    return f"{count} of {total} ({count / total:.2%} ± {error:.2%})"
