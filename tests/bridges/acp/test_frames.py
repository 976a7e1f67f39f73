"""How frames are found in a program's output. test_disorder.py has whole rounds with such output."""

import json
import random
import tracemalloc

import pytest

from cosd.bridges.acp.stdio import frames
from cosd.bridges.acp.stdio.frames import Frame, FrameReader, LostFrame, Noise
from cosd.protocol.limits import KIB, MIB
from support.disorder import NOISE


def message(text):
    return {"jsonrpc": "2.0", "method": "m", "params": {"text": text, "after": 1}}


def encoded(text):
    return json.dumps(message(text), ensure_ascii=False).encode()


def read(data, part_size=64 * KIB):
    reader = FrameReader()
    parts = (data[at : at + part_size] for at in range(0, len(data), part_size))
    return [*(piece for part in parts for piece in reader.feed(part)), *reader.end_line()]


def texts(pieces):
    assert not any(isinstance(piece, LostFrame) for piece in pieces)
    return [piece.message["params"]["text"] for piece in pieces if isinstance(piece, Frame)]


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(frames, "FRAME_BYTES", 1000)
    monkeypatch.setattr(frames, "STRING_END_BYTES", 50)


@pytest.mark.parametrize("noise", NOISE)
def test_stray_bytes_around_and_between_frames_lose_none(noise):
    data = noise + encoded("é{") + noise + encoded('"}') + noise + b"\r\n" + noise + encoded("😀")
    for part_size in (1, 7, KIB):
        assert texts(read(data, part_size)) == ["é{", '"}', "😀"]


def test_invalid_utf8_costs_only_its_own_bytes():
    assert texts(read(encoded("caf? ok").replace(b"?", b"\xe9"))) == ["caf\ufffd ok"]


def test_an_escape_sequence_in_the_middle_of_a_frame_is_taken_out():
    assert texts(read(encoded("a").replace(b', "params"', b',\x1b]0;title\x07 "params"'))) == ["a"]


def test_a_line_of_a_json_log_is_no_answer():
    line = '{"level": "warn", "id": 2, "error": "slow"}'
    assert read(line.encode()) == [Noise(line)]


def test_a_broken_frame_is_reported_and_the_frame_behind_it_is_read():
    lost, whole = read(encoded("never ends")[:-20] + encoded("whole"))
    assert "never" in lost.excerpt and whole == Frame(message("whole"))


def test_a_frame_without_a_line_break_is_taken_only_when_it_is_whole():
    inner = {"jsonrpc": "2.0", "id": 2, "result": {}}
    data = encoded(inner)
    reader = FrameReader()
    assert [*reader.feed(b"\xff" + encoded("é") + data[:-5]), *reader.flush()][1:] == [Frame(message("é"))]
    assert [*reader.feed(data[-5:]), *reader.flush()] == [Frame(message(inner))]


@pytest.mark.parametrize("seed", range(30))
def test_a_long_frame_keeps_both_ends_of_a_long_string_wherever_the_cut_falls(small_limits, seed):
    chance = random.Random(seed)
    text = "start" + "".join(chance.choices('\\\\"\n😀éx', k=2000)) + "end"
    data = b'log "' + json.dumps(message(text), ensure_ascii=seed % 2).encode() + b"\n" + encoded("next")
    _, cut, following = read(data, chance.randint(1, 300))
    kept = cut.message["params"]
    assert kept["text"].startswith("start") and kept["text"].endswith("end") and kept["after"] == 1
    assert "bytes were cut here" in kept["text"] and cut.cut_from > 2000
    assert following == Frame(message("next"))


def test_a_long_frame_with_no_long_string_is_reported_as_lost(small_limits):
    lost, following = read(encoded(["x"] * 1000) + b"\n" + encoded("next"), 100)
    assert "the limit is 1,000" in lost.problem and following == Frame(message("next"))


def test_endless_noise_does_not_hide_the_frame_at_its_end(small_limits):
    for length in range(990, 1010):
        assert texts(read(b"." * length + encoded("found"), 3)) == ["found"]


def test_memory_stays_bounded_for_a_frame_of_100_megabytes():
    start, end = encoded("|").split(b"|")
    reader = FrameReader()
    tracemalloc.start()
    try:
        parts = [start, *[b"x" * (256 * KIB)] * 400, end + b"\n"]
        (frame,) = [piece for part in parts for piece in reader.feed(part)]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert frame.cut_from > 100 * MIB and peak < 4 * frames.FRAME_BYTES
