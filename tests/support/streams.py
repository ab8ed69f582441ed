"""Reads a response of Django's test client, which cannot read an asynchronous one itself."""

from asgiref.sync import async_to_sync


@async_to_sync
async def content_of(response):
    if not response.streaming:
        return response.content
    return b"".join([piece async for piece in response.streaming_content])
