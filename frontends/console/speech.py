"""This module turns speech into text and back, on this machine. The models are loaded on first use."""

import importlib.util
import io
import os
import re
import threading
import wave
from typing import Any

from cosd.protocol.errors import Code, CosdError
from cosd.system.settings.config import Voice

HOW_TO_GET_IT = "Voice needs its extra. In cosd's folder, run: uv tool install --force '.[voice]'"
RECORDING_BYTES = 4 * 1024 * 1024
RECORDING_SECONDS = 120
SENTENCE_CHARS = 1000
_RATE = 16_000


def is_installed() -> bool:
    return all(importlib.util.find_spec(name) for name in ("faster_whisper", "piper"))


def find_model(name: str) -> str:
    """Return a Whisper model's folder or repository as it is given, or else its size in lower case."""
    path = os.path.expanduser(name)
    return path if "/" in path or os.path.isdir(path) else name.lower()


def find_speaker(name: str) -> str:
    """Return the file of a Piper voice, given its path or its name. A named voice is downloaded."""
    if os.path.isfile(path := os.path.expanduser(name)):
        return path
    from huggingface_hub import hf_hub_download

    parts = re.fullmatch(r"([a-z]+)_([a-z]+)-(\w+)-(\w+)", name, re.IGNORECASE)
    if parts is None:
        raise ValueError("it is neither a file nor a name such as en_US-ljspeech-medium")
    language, speaker, quality = parts[1].lower(), parts[3], parts[4].lower()
    locale = f"{language}_{parts[2].upper()}"
    if speaker.isupper() or speaker.istitle():
        speaker = speaker.lower()
    file = f"{language}/{locale}/{speaker}/{quality}/{locale}-{speaker}-{quality}.onnx"
    hf_hub_download("rhasspy/piper-voices", f"{file}.json")
    return str(hf_hub_download("rhasspy/piper-voices", file))


class Speech:
    """Any thread may call these methods, because each model has a lock."""

    def __init__(self, settings: Voice) -> None:
        self.settings = settings
        self._recogniser: Any = None
        self._synthesiser: Any = None
        self._recogniser_lock = threading.Lock()
        self._synthesiser_lock = threading.Lock()

    def hear(self, recording: bytes) -> str:
        """Return the words in a recording.

        Silence is filtered out, since Whisper would invent words for it.
        """
        _check_installed()
        from faster_whisper import WhisperModel, decode_audio

        try:
            audio = decode_audio(io.BytesIO(recording), _RATE)
        except Exception:
            raise CosdError(
                Code.INVALID, "The recording could not be read. Hold the button while you talk."
            ) from None
        if len(audio) > RECORDING_SECONDS * _RATE:
            raise CosdError(Code.TOO_LARGE, f"Talk for {RECORDING_SECONDS} s at most at a time.")
        with self._recogniser_lock:
            try:
                self._recogniser = self._recogniser or WhisperModel(
                    find_model(self.settings.model), "cpu", compute_type="int8"
                )
                parts, _ = self._recogniser.transcribe(
                    audio, language=self.settings.language and self.settings.language.lower(), vad_filter=True
                )
            except Exception as error:
                raise _unusable("model", self.settings.model, error) from None
            return " ".join(part.text.strip() for part in parts)

    def say(self, sentence: str) -> bytes:
        """Return the spoken sentence as a WAV file."""
        _check_installed()
        from piper import PiperVoice

        if not 0 < len(sentence) <= SENTENCE_CHARS:
            raise CosdError(Code.INVALID, f"A sentence has 1 to {SENTENCE_CHARS} characters.")
        with self._synthesiser_lock:
            try:
                self._synthesiser = self._synthesiser or PiperVoice.load(find_speaker(self.settings.speaker))
            except Exception as error:
                raise _unusable("speaker", self.settings.speaker, error) from None
            sound = io.BytesIO()
            with wave.open(sound, "wb") as file:
                file.setparams((1, 2, self._synthesiser.config.sample_rate, 0, "NONE", ""))
                self._synthesiser.synthesize_wav(sentence, file, set_wav_format=False)
            return sound.getvalue()


def _check_installed() -> None:
    if not is_installed():
        raise CosdError(Code.NOT_INSTALLED, HOW_TO_GET_IT)


def _unusable(key: str, value: str, error: Exception) -> CosdError:
    return CosdError(
        Code.FAILED,
        f'The {key} "{value}" cannot be used: {str(error)[:300]}. Check [voice] in config.toml.',
    )
