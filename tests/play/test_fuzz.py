"""No message, however odd, raises in the server or changes a game."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from games.play.models import Action

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=5,
)
near_misses = st.fixed_dictionaries(
    {"do": st.sampled_from(["move", "deal", "undo", "redo", "restart", "resign", "hint"]) | values},
    optional={
        "seq": values.filter(lambda seq: json.dumps(seq) != "0"),
        **dict.fromkeys(["from", "to", "count"], st.integers(-2, 12) | values),
    },
)
impossible_moves = st.fixed_dictionaries(
    {"do": st.just("move"), "seq": st.just(0), "from": values, "to": values}
    | {"count": st.integers(min_value=2)}
)
frames = (near_misses | impossible_moves | values).map(json.dumps) | st.text() | st.binary()


def test_every_odd_frame_is_rejected_and_changes_nothing(site):
    visitor = site.visitor()
    table = visitor.table(visitor.new_game(deal=617))
    opening = table.state

    @settings(max_examples=500)
    @given(frames)
    def send(frame):
        answer = table.next_after(frame)
        assert (answer["type"], answer["state"]) == ("rejected", opening)

    send()
    assert not Action.objects.exists()
