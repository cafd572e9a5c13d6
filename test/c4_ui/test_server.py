import asyncio

import aiohttp
import pytest

from c4_ui.access import Access
from c4_ui.controls import Controls
from c4_ui.feed import Feed
from c4_ui.server import Server, listen
from support.probe import PATIENCE


def test_64_viewers_may_watch_however_many_come_at_once_and_one_who_leaves_makes_room():
    async def crowd(client, state):
        came = await asyncio.gather(*(client.ws_connect("/state") for _ in range(70)))
        told = [await link.receive_json() for link in came]
        links = [link for link, news in zip(came, told, strict=True) if news == {"mood": 3}]
        assert len(links) == 64
        assert [news.get("refused") for news in told].count("64 viewers are watching already.") == 6

        # A full house leaves the pictures and the controls alone.
        await client.ws_connect("/pictures/camera")
        async with client.post("/controls/hint", json={}) as answer:
            assert (await answer.json())["problem"]["code"] == "not_your_turn"

        await links[0].close()
        while state.viewers == 64:
            await asyncio.sleep(0.01)
        late = await client.ws_connect("/state")
        assert await late.receive_json() == {"mood": 3}

    async def serve():
        state, listener = Feed(), listen("127.0.0.1", 0)
        state.put("mood", "3")
        server = Server(Access(), Controls(None, simulated=False), state, {"camera": Feed()}, Feed())
        await server.start(listener)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            async with asyncio.timeout(PATIENCE), aiohttp.ClientSession(address) as client:
                await crowd(client, state)
        finally:
            await server.close()

    asyncio.run(serve())


@pytest.mark.parametrize(("protocols", "admitted"), [((), False), (("c4", "wrong"), False), (("c4", "sesame"), True)])
def test_pictures_need_the_token(protocols, admitted):
    async def look():
        camera, listener = Feed(), listen("127.0.0.1", 0)
        camera.put("camera", b"the room")
        server = Server(Access(token="sesame"), None, Feed(), {"camera": camera}, Feed())
        await server.start(listener)
        try:
            async with asyncio.timeout(PATIENCE), aiohttp.ClientSession() as client:
                address = f"http://127.0.0.1:{listener.getsockname()[1]}/pictures/camera"
                async with client.ws_connect(address, protocols=protocols) as link:
                    await link.send_str("next")
                    return (await link.receive()).data
        finally:
            await server.close()

    answer = asyncio.run(look())
    assert answer == b"the room" if admitted else "need the token" in str(answer)
