"""Takes the pictures of a browser's own camera, from one page at a time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMsgType, web

from c4_language import Words, say

LARGEST_FRAME = 1_000_000  # bytes
RATE = 10  # frames a second, at most
PATIENCE = 5.0  # s without a frame, after which another page may have the place
JPEG_START = b"\xff\xd8\xff"


class PageCamera:
    """Asks for each frame, so that none queue up on a slow link. Vision decodes them; this node never does."""

    def __init__(self, publish: Callable[[bytes], None], on_sending: Callable[[bool], None]) -> None:
        self._publish, self._on_sending = publish, on_sending
        self._taken = False

    async def receive(self, link: web.WebSocketResponse) -> Words:
        """Until the page leaves, or is to be told why it must."""
        if self._taken:
            return say("page-camera-taken")
        self._taken = True
        self._on_sending(True)
        try:
            with suppress(ConnectionError):
                return await self._frames(link)
            return Words()
        finally:
            self._taken = False
            self._on_sending(False)

    async def _frames(self, link: web.WebSocketResponse) -> Words:
        while True:
            try:
                async with asyncio.timeout(PATIENCE):
                    await link.send_json({"next": True})
                    message = await link.receive()
            except TimeoutError:
                return Words()  # a page that was only asleep comes back by itself
            if message.type not in (WSMsgType.BINARY, WSMsgType.TEXT):
                return Words()
            if message.type is WSMsgType.TEXT or not message.data.startswith(JPEG_START):
                return say("page-camera-not-jpeg")
            self._publish(message.data)
            await asyncio.sleep(1 / RATE)
