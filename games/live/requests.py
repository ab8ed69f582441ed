"""Reads a client's JSON message into a typed value."""

from typing import TypeVar

from msgspec import MsgspecError, json

from games.live.refusal import Refusal

T = TypeVar("T")


def decode(decoder: json.Decoder[T], text: str) -> T:
    try:
        return decoder.decode(text)
    except (MsgspecError, RecursionError) as error:
        raise Refusal(f"That is not a valid message. {str(error)[:200]}") from None
