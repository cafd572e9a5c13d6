"""`c4 see`, on the files that people have."""

import argparse
import os
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from benchmarks import vision
from c4_bringup.commands import see as see_command
from c4_graph.errors import UsageError
from training.vision.scenes.photo import photograph

BOARD = "......./......./......./..R..../.YY..../RRY...R"


@pytest.fixture(scope="module")
def image():
    return Image.fromarray(photograph(1, BOARD.split("/"), plain=True)[0][..., ::-1])


@pytest.fixture
def see(capfdbinary):
    def run(*arguments, command=see_command):
        parser = argparse.ArgumentParser()
        command.add_arguments(parser)
        code = command.run(parser.parse_args(list(map(str, arguments))))
        return code, [line.split("\t") for line in os.fsdecode(capfdbinary.readouterr().out).splitlines()]

    return run


def test_the_command_prints_a_line_a_file(image, tmp_path):
    image.save(tmp_path / "côté gauche.jpg")
    Image.new("RGB", (64, 48)).save(tmp_path / "night.png")
    command = [sys.executable, "-m", "c4_bringup", "see", "côté gauche.jpg", "night.png"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == [
        f"côté gauche.jpg\t{BOARD}",
        "night.png\tunreadable\tNo board of 7 x 6 holes is in the picture.",
    ]


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.webp", "RGB"), ("a.png", "P"), ("a.jpg", "CMYK"), ("a.bmp", "RGB"), (os.fsdecode(b"caf\xe9.png"), "RGB")],
)
def test_formats_and_names(see, image, tmp_path, name, mode):
    image.convert(mode).save(tmp_path / name)
    assert see(tmp_path / name) == (0, [[str(tmp_path / name), BOARD]])


def test_exif_orientation(see, image, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 5  # Turned and mirrored, which gravity alone could not undo.
    image.transpose(Image.Transpose.TRANSPOSE).save(tmp_path / "a.jpg", exif=exif)
    assert see(tmp_path / "a.jpg")[1][0][1] == BOARD


def test_what_is_transparent_does_not_count(see, image, tmp_path):
    fuller = photograph(1, BOARD.replace("RRY...R", "RRYYRYR").split("/"), plain=True)[0][..., ::-1]
    added = np.abs(fuller.astype(int) - np.asarray(image)).max(-1) > 30
    Image.fromarray(np.dstack([fuller, np.where(added, 0, 255).astype(np.uint8)])).save(tmp_path / "a.png")
    assert see(tmp_path / "a.png")[1][0][1] == BOARD


def test_48_megapixels(see, image, tmp_path):
    image.resize((8000, 6000), Image.Resampling.NEAREST).save(tmp_path / "a.jpg")
    assert see(tmp_path / "a.jpg")[1][0][1] == BOARD


def test_a_video_gets_a_line_for_each_change(see, image, tmp_path):
    later = BOARD.replace("RRY...R", "RRY..YR")
    before, after = np.asarray(image)[..., ::-1], photograph(1, later.split("/"), plain=True)[0]
    dark = np.zeros_like(after)
    films = {
        "a.mp4": [before] * 3 + [dark] + [before] * 2 + [after] * 4 + [dark] * 5 + [after] * 2,
        "b.mp4": [before, after],
    }
    for name, frames in films.items():
        writer = cv2.VideoWriter(str(tmp_path / name), cv2.VideoWriter.fourcc(*"mp4v"), 5, image.size)
        for frame in frames:
            writer.write(frame)
        writer.release()
    code, lines = see(*(tmp_path / name for name in films), "--overlay", tmp_path / "marked")
    assert code == 0 and "dark" in lines[2][2] and "ends before" in lines[4][2]
    expected = [(BOARD, "0.20"), (later, "1.40"), ("unreadable", "2.00"), (later, "3.00"), ("unreadable", "0.20")]
    assert [(line[1], line[-1]) for line in lines] == expected
    assert (tmp_path / "marked/a.1.40.overlay.jpg").exists()


def png_claiming(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)) + chunk(b"IDAT")
    )


def test_each_bad_file_is_explained_and_the_rest_are_read(see, image, tmp_path):
    for name in ("good.jpg", "half.jpg", "half.png", "half.webp", "scan.pdf"):
        image.save(tmp_path / name)
    for path in tmp_path.glob("half.*"):
        os.truncate(path, path.stat().st_size // 2)
    (tmp_path / "text.jpg").write_text("not a picture")
    (tmp_path / "vast.png").write_bytes(png_claiming(60_000, 60_000))
    (tmp_path / "large.png").write_bytes(png_claiming(12_000, 12_000))
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "heavy.jpg").touch()
    os.truncate(tmp_path / "heavy.jpg", 5 * 10**9)
    os.mkfifo(tmp_path / "pipe.jpg")
    expected = {
        **dict.fromkeys(["half.jpg", "half.png", "half.webp"], "truncated or damaged"),
        **dict.fromkeys(["vast.png", "large.png", "heavy.jpg"], "too large"),
        **dict.fromkeys(["text.jpg", "scan.pdf"], "not a JPEG"),
        "empty.jpg": "is empty",
        "pipe.jpg": "not a picture file",
        "": "a folder",
        "tab\tbed.jpg": "No such file",
    }
    code, lines = see(*(tmp_path / name for name in [*expected, "good.jpg"]))
    assert code == 1 and lines.pop()[1] == BOARD
    for (_, word, reason), cause in zip(lines, expected.values(), strict=True):
        assert word == "unreadable" and cause in reason


def test_overlays_replace_neither_each_other_nor_a_picture(see, image, tmp_path):
    names = ["a.jpg", "a.png", "a.overlay.jpg"]
    for name in names:
        image.save(tmp_path / name)
    original = (tmp_path / "a.overlay.jpg").read_bytes()
    assert see(*(tmp_path / name for name in names), "--overlay", tmp_path)[0] == 0
    assert len(list(tmp_path.iterdir())) == 6 and (tmp_path / "a.overlay.jpg").read_bytes() == original
    with pytest.raises(UsageError, match="overlay folder"):
        see(tmp_path / "a.jpg", "--overlay", tmp_path / "a.png")


def test_the_benchmark_counts_right_and_wrong_labels(see, image, tmp_path):
    image.save(tmp_path / "a.jpg")
    image.save(tmp_path / "b.jpg")
    rows = ["file\tgame\tsubset\tboard", f"a.jpg\tconnect4\tmine\t{BOARD}", f"b.jpg\tconnect4\tmine\t{BOARD[::-1]}"]
    (tmp_path / "labels.tsv").write_text("\n".join(rows))
    assert see("photos", "--labels", tmp_path / "labels.tsv", command=vision)[1][1] == ["mine", "2", "1", "0", "1"]
