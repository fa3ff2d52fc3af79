"""How a sentence is pronounced, in the phonetic alphabet that the voice reads."""

from __future__ import annotations

import re
import subprocess

# British phonemes, as the voice was trained on, though its speaker is American.
ESPEAK = ("espeak-ng", "-q", "--ipa", "-v", "en", "--stdin")
LONGEST_SECONDS = 10.0
CLAUSE = re.compile(r"([\w' -]*\w)([.,:!?]?)")  # anything else, eSpeak NG might take for a command
# A capital within a sentence marks a name. With no pause after it, "Bart took" is heard as "Bartok".
NAME_THAT_RUNS_ON = re.compile(r"(?<=\w )[A-Z][\w-]*(?= [a-z])")


def phonemes(text: str) -> str:
    """eSpeak NG drops the punctuation, from which the voice takes its pauses, so it is given a clause at a time."""
    clauses = CLAUSE.findall(NAME_THAT_RUNS_ON.sub(r"\g<0>,", text))
    return " ".join(_clause(words) + (stop or ".") for words, stop in clauses)


def _clause(words: str) -> str:
    espeak = subprocess.run(ESPEAK, input=words.encode(), capture_output=True, timeout=LONGEST_SECONDS, check=True)
    sounds = " ".join(espeak.stdout.decode().split())
    # Two vowels that mislead an American: she would say "far-est" for forest, and "Roser" for Rosa.
    sounds = sounds.replace("ɒɹ", "ɔːɹ")
    return re.sub("ə$", "ɒ", sounds) if words.endswith("a") else sounds
