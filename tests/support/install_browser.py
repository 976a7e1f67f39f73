"""Installs what the console's tests need into `.browser/`: axe, a speech model and a voice.

The model is `openai/whisper-tiny`, converted for faster-whisper in an environment that is then removed.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / ".browser"
AXE = FOLDER / "node_modules/axe-core/axe.min.js"
WHISPER = FOLDER / "whisper-tiny"
SPEAKER = FOLDER / "en_US-ljspeech-medium.onnx"
_CONVERTER = ["torch==2.13.0", "transformers>=4.50,<6", "ctranslate2>=4.6,<5"]


def main():
    if not AXE.exists():
        flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run(["npm", "install", "--prefix", FOLDER, *flags, "axe-core@4.11"], check=True)
    if not SPEAKER.exists():
        from cosd.frontends.console.speech import find_speaker

        found = find_speaker(SPEAKER.stem)
        for suffix in (".json", ""):
            shutil.copy(f"{found}{suffix}", f"{SPEAKER}{suffix}")
    if not (WHISPER / "tokenizer.json").exists():
        print("Converting openai/whisper-tiny", flush=True)
        with tempfile.TemporaryDirectory(dir=FOLDER) as tools:
            subprocess.run([sys.executable, "-m", "venv", tools], check=True)
            subprocess.run([f"{tools}/bin/pip", "install", "-qq", "--no-compile", *_CONVERTER], check=True)
            convert = [f"{tools}/bin/ct2-transformers-converter", "--model", "openai/whisper-tiny", "--force"]
            subprocess.run([*convert, "--output_dir", WHISPER, "--copy_files", "tokenizer.json"], check=True)


if __name__ == "__main__":
    main()
