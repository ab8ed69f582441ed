"""How actions are written for people."""

from games.engine.state import Action


def write_action(action: Action) -> str:
    """`3>7` takes a card from the third column to the seventh, and `3>7x2` takes two."""
    if isinstance(action, str):
        return action
    source, target, count = action
    return f"{source + 1}>{target + 1}" + (f"x{count}" if count > 1 else "")
