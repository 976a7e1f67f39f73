"""Real speech models, from Chromium's fake microphone to its loudspeaker."""

import io
import sys
import wave
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from cosd.frontends.console import speech
from cosd.system.settings.config import Voice
from support import browser
from support.install_browser import SPEAKER, WHISPER
from support.refusals import refused

LONG = " ".join(f"This is sentence number {number}." for number in range(30))


@pytest.mark.heavy
def test_spoken_words_reach_the_chief_its_reply_is_spoken_and_talking_interrupts_it(world):
    voice = speech.Speech(Voice(str(WHISPER), "en", str(SPEAKER)))
    sound, microphone = voice.say("Which sessions are working right now?"), world.folder / "microphone.wav"
    microphone.write_bytes(sound)
    with wave.open(io.BytesIO(sound)) as file:
        seconds = file.getnframes() / file.getframerate()
    world.configure(f'[voice]\nmodel = "{WHISPER}"\nlanguage = "en"\nspeaker = "{SPEAKER}"')
    world.cos("chief", "start", "--command", f"echo 'Nothing is working today. `make` {LONG}'")
    fake = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={microphone}",
    ]
    with browser.chromium(*fake) as chromium:
        page = browser.enter(chromium, world.json("console")["url"])
        page.evaluate(
            "const play = Audio.prototype.play; Audio.prototype.play = function () { window.last = "
            "this; return play.call(this) }; 0"
        )
        browser.visit(page, "chief")
        button = page.locator(".talk-button")
        button.hover()
        with page.expect_response("**/speak", timeout=120_000) as spoken:
            page.mouse.down()
            expect(button).to_have_text("Listening…")
            page.wait_for_timeout(2000 * seconds)  # the words take this long, and the file loops
            page.mouse.up()
        assert spoken.value.request.post_data_json == "Nothing is working today."
        heard_again = voice.hear(
            page.request.post(
                spoken.value.url,
                data='"Nothing is working today."',
                headers={"origin": spoken.value.request.headers["referer"].rsplit("/", 2)[0]},
            ).body()
        )
        assert "working today" in heard_again.lower()
        (request,) = (each["text"] for each in world.json("audit") if each["kind"] == "request")
        assert "press:" in request and "working right now" in request.lower()

        while not page.evaluate("window.last?.currentTime > 0"):
            page.wait_for_timeout(50)
        page.mouse.down()
        expect(button).to_have_text("Listening…")
        assert page.evaluate("window.last.paused") and page.errors == []


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with refused("not-installed", "[voice]"):
        speech.Speech(Voice()).hear(b"")


def test_the_names_of_models_and_speakers_ignore_case(monkeypatch):
    monkeypatch.setitem(sys.modules, "huggingface_hub", SimpleNamespace(hf_hub_download=lambda _, file: file))
    assert speech.find_speaker("EN_us-Amy-Medium") == "en/en_US/amy/medium/en_US-amy-medium.onnx"
    assert [speech.find_model(name) for name in ("Small", "Systran/Model")] == ["small", "Systran/Model"]
