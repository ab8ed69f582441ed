"""Reads a client's JSON message into a typed value, and names the answer after it."""

from typing import Annotated

from msgspec import Meta, MsgspecError, Struct, json

from games.live.refusal import Refusal

type RequestId = Annotated[str, Meta(max_length=64)] | int | None
PONG = '{"type":"pong"}'


class _Named(Struct, gc=False):
    id: RequestId = None


_IDS = json.Decoder(_Named)
_encode = json.Encoder().encode


def decode[T](decoder: json.Decoder[T], text: str) -> T:
    try:
        return decoder.decode(text)
    except (MsgspecError, RecursionError) as error:
        raise Refusal(f"That is not a valid message. {str(error)[:200]}") from None


def id_of(text: str | None) -> RequestId:
    """The `id` of a message, whatever else is wrong with it."""
    try:
        return decode(_IDS, text or "").id
    except Refusal:
        return None


def named(answer: str, request_id: RequestId) -> str:
    """The answer's text, with the `id` of its request if that had one."""
    return answer if request_id is None else f'{answer[:-1]},"id":{_encode(request_id).decode()}}}'
