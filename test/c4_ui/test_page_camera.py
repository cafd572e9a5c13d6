"""A browser's camera: Chromium's fake device, the real ui node and the real vision node."""

import asyncio
from itertools import pairwise

import aiohttp
import cv2
import pytest
from playwright.sync_api import expect

from c4_graph.qos import NEWEST
from c4_interfaces.msg import BoardView, Problem
from c4_ui import page_camera
from c4_ui.access import Access
from c4_ui.feed import Feed
from c4_ui.server import Server, listen
from support.page import Stage, chromium, game_state, visit, wait
from support.probe import PATIENCE
from training.vision.scenes.film import Film

JPEG = b"\xff\xd8\xff\xe0 and so on"
TOKEN = "the-right-token"
BLIND = game_state(problem=Problem(code=Problem.CAMERA_MISSING, text="No pictures are coming."))


def film_of_a_board(path):
    """Writes the frames after a game's third move as Chromium wants them, and gives that board."""
    shots = [shot for shot in Film(2, colours="RY", plain=True).shots(3) if shot.still][-6:]
    height, width = shots[0].frame.shape[:2]
    frames = (b"FRAME\n" + cv2.cvtColor(shot.frame, cv2.COLOR_BGR2YUV_I420).tobytes() for shot in shots)
    path.write_bytes(f"YUV4MPEG2 W{width} H{height} F15:1 Ip A1:1 C420jpeg\n".encode() + b"".join(frames))
    return list(shots[-1].board)


def test_a_board_is_read_through_the_browsers_camera(probe, tmp_path):
    probe.start("c4_vision.node")
    views = probe.listen(BoardView, "board", NEWEST)
    board = film_of_a_board(tmp_path / "film.y4m")
    assert sum(map(bool, board)) == 3
    fake = ("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={tmp_path / 'film.y4m'}")
    with Stage(probe) as stage, chromium(*fake) as browser:
        stage.show(BLIND)
        page = visit(browser, stage.start(camera=True), reduced_motion="reduce", permissions=["camera"])
        page.locator("#remedy", has_text="Use this camera").click()
        wait(lambda: views and list(views[-1].board.cells) == board, "the board")
        page.reload()
        expect(page.locator("#lend")).to_have_text("Stop the camera")
        page.click("#lend")
        expect(page.locator("#headline")).to_contain_text("I need a camera")
        assert page.errors == []


def test_a_camera_is_chosen_and_each_refusal_is_explained(probe):
    flags = ("--use-fake-device-for-media-stream=device-count=2", "--host-resolver-rules=MAP robot.test 127.0.0.1")
    with Stage(probe) as stage, chromium(*flags, "--deny-permission-prompts") as browser:
        stage.show(BLIND)
        address = stage.start(camera=True, names="robot.test")
        page = visit(browser, address.replace("127.0.0.1", "robot.test"), reduced_motion="reduce")
        page.click("#lend")
        expect(page.locator("#headline")).to_contain_text("only if its address has localhost or https")

        page.goto(address)
        page.click("#lend")
        expect(page.locator("#headline")).to_contain_text("not allowed to use the camera")

        page.context.grant_permissions(["camera"])
        page.click("#remedy")
        page.get_by_label("Which camera").select_option(label="fake_device_1")
        chosen = page.get_by_label("Which camera").input_value()
        wait(lambda: page.evaluate("localStorage['c4.camera']") == chosen, "the second camera")
        page.click("#lend")
        page.click("#lend")
        expect(page.get_by_label("Which camera")).to_have_value(chosen)
        assert page.errors == []


def serve(visit, wanted=True):
    """`visit` is given a way to connect, and the list of (time, frame) that were published."""

    async def session():
        frames, listener = [], listen("127.0.0.1", 0)
        clock = asyncio.get_running_loop().time
        camera = page_camera.PageCamera(lambda frame: frames.append((clock(), frame)), lambda _: None)
        server = Server(Access(token=TOKEN), None, Feed(), {}, Feed(), camera=camera if wanted else None)
        await server.start(listener)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            async with asyncio.timeout(PATIENCE), aiohttp.ClientSession(address) as client:
                await visit(
                    lambda token=TOKEN, **more: client.ws_connect("/camera", protocols=("c4", token), **more), frames
                )
        finally:
            await server.close()

    asyncio.run(session())


async def refusal(link):
    return (await link.receive_json())["refused"]


def test_frames_are_taken_from_one_page_with_the_token_and_no_faster_than_the_rate():
    async def visit(connect, frames):
        assert "needs the token" in await refusal(await connect("a-wrong-token"))
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await connect(origin="http://other.example")
        link = await connect()
        assert "Another page" in await refusal(await connect())
        for frame in (JPEG, JPEG, JPEG, b"GIF89a"):
            await link.send_bytes(frame)
        assert [await link.receive_json() for _ in range(4)] == [{"next": True}] * 4
        assert "must be JPEG" in await refusal(link)

        link = await connect()
        assert await link.receive_json() == {"next": True}
        await link.send_bytes(JPEG + bytes(page_camera.LARGEST_FRAME))
        assert (await link.receive()).type is not aiohttp.WSMsgType.TEXT
        assert [frame for _, frame in frames] == [JPEG] * 3
        assert all(later - earlier > 0.9 / page_camera.RATE for (earlier, _), (later, _) in pairwise(frames))

    serve(visit)


def test_a_silent_page_loses_its_place(monkeypatch):
    async def visit(connect, _):
        for _page in range(2):
            assert [message.json() async for message in await connect()] == [{"next": True}]

    monkeypatch.setattr(page_camera, "PATIENCE", 0.05)
    serve(visit)


def test_frames_are_refused_unless_the_page_is_the_robots_camera():
    async def visit(connect, _):
        assert "with --camera page" in await refusal(await connect())

    serve(visit, wanted=False)
