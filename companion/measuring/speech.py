"""How much of the box's own speech whisper-base gives back. docs/voice.md says how to install and run it."""

from __future__ import annotations

import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import click
import numpy as np

from companion.games import GAMES
from companion.simulator.bots import Cast
from companion.simulator.headless import NAMES, seat_bots
from hardware.speaker import synthesiser
from hardware.voice import files

RATE = 16_000  # whisper's
WINDOW_SECONDS = 28  # whisper hears 30 at a time
GAP_SECONDS = 0.5
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# Other ways to write the same sounds. "And" for Anne is a miss.
SPELLINGS = {
    **{str(value): word for value, word in enumerate(NUMBERS, 1)},
    **dict(zip(("i", "ii", "iii", "iv", "v"), NUMBERS, strict=False)),
    "ann": "anne",
    "kora": "cora",
    "korra": "cora",
    "too": "two",
}
CARDS = rf"\w+ of (?:spades|hearts|diamonds|clubs)|joker|(?:red|blue|yellow|green) (?:{'|'.join(NUMBERS)})"


def calls_in_a_game(game: str, cast: Cast, folder: Path) -> list[str]:
    """All that the box says while simulated players play one whole game before its camera."""
    rig, _, bots = seat_bots(game, cast, folder)
    rig.spoken.clear()
    for _ in bots.play():
        pass
    rig.close()
    return list(rig.spoken)


def stretches(calls: Iterable[str], speak: Callable[[str, Path], None], file: Path) -> Iterator[tuple[str, np.ndarray]]:
    """The calls and their sound, in runs that fit whisper's window."""
    from faster_whisper import decode_audio

    said, sound = "", np.zeros(0, np.float32)
    for call in calls:
        speak(call, file)
        samples = decode_audio(str(file), RATE)
        if len(sound) + len(samples) > WINDOW_SECONDS * RATE:
            yield said, sound
            said, sound = "", sound[:0]
        said, sound = f"{said} {call}", np.concatenate((sound, samples, np.zeros(int(GAP_SECONDS * RATE))), dtype="f")
    yield said, sound


def mentions(text: str, names: Sequence[str]) -> Counter[str]:
    words = " ".join(SPELLINGS.get(word, word) for word in re.findall(r"[a-z]+|\d+", text.lower()))
    return Counter(re.findall(rf"\b(?:{CARDS}|{'|'.join(names).lower()})\b", words))


@click.command(help=__doc__)
@click.argument("model", type=click.Path(exists=True, file_okay=False))
@click.option("--game", type=click.Choice(list(GAMES)), default=next(iter(GAMES)))
@click.option("--seed", default=1)
@click.option("--voice", type=Path, default=files.FOLDER, help="The natural voice's folder. Without it, Flite speaks.")
@click.option("--names", "crew", default=" ".join(NAMES[:4]), help="The players, each a word.")
def main(model: str, game: str, seed: int, voice: Path, crew: str) -> None:
    from faster_whisper import WhisperModel

    whisper = WhisperModel(model, compute_type="int8", cpu_threads=1)
    names = tuple(crew.title().split()[: GAMES[game].seats[-1]])
    said, heard = Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        calls = calls_in_a_game(game, Cast(names, seed=seed), Path(folder))
        for text, sound in stretches(calls, synthesiser(voice), Path(folder, "call.wav")):
            segments, _ = whisper.transcribe(sound, "en", temperature=0, without_timestamps=True)
            transcript = "".join(segment.text for segment in segments)
            click.echo(f"said: {text}\nheard:{transcript}\n")
            said += mentions(text, names)
            heard += mentions(text, names) & mentions(transcript, names)
    for kind, are_names in ("cards", False), ("names", True):
        each = [mention for mention in said if (mention.title() in names) == are_names]
        click.echo(f"{kind}: {sum(heard[mention] for mention in each)} of {sum(said[mention] for mention in each)}")
    click.echo(f"{heard.total() / said.total():.1%} in {len(calls)} calls; missed {dict(said - heard)}")


if __name__ == "__main__":
    main()
