"""The plain voice: the real Flite, and an aplay that keeps what it is given. Nothing here makes a sound."""

import shutil
import wave

import pytest

from companion.runtime.mouth import Mouth
from companion.voice.caller import Call
from hardware import speaker
from hardware.speaker import Speaker
from tests.hardware.pretend_speaker import plug_in, programs

__all__ = ["programs"]

needs_flite = pytest.mark.skipif(not shutil.which("flite"), reason="needs Flite (apt install flite)")


@needs_flite
def test_a_sentence_is_played_on_the_usb_speaker_and_not_on_hdmi_or_a_webcam(programs, tmp_path):
    plug_in(tmp_path, 0, "pcm0p")
    plug_in(tmp_path, 1, "usbid", "pcm0c")
    plug_in(tmp_path, 2, "usbid", "pcm0p")
    Speaker().say("Your turn, Anne.")
    assert (tmp_path / "device").read_text() == "--device=plughw:2,0\n"
    with wave.open("played.wav") as sound:
        assert 0.5 < sound.getnframes() / sound.getframerate() < 3


def test_a_sentence_that_goes_stale_while_its_sound_is_made_is_not_played(programs, tmp_path):
    programs("flite", 'cat >"$8"; touch undone')
    Mouth(lambda: () if (tmp_path / "undone").exists() else (Call(1, "Sold"),), Speaker("default").say).step()
    assert (tmp_path / "undone").exists() and not (tmp_path / "played.wav").exists()


def test_a_speaker_may_be_plugged_in_later(programs, tmp_path):
    programs("flite", 'cat >"$8"')
    box = Speaker()
    box.say("One")
    assert not (tmp_path / "device").exists()
    plug_in(tmp_path, 1, "usbid", "pcm0p")
    box.say("Two")
    assert (tmp_path / "played.wav").read_text() == "Two"


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("-o x $(touch y)", "-o x $(touch y)"),
        ("Søren, Łucja, Zoë, Groß", "Soren, Lucja, Zoe, Gros"),
        ("Þór, Əli", "thor, eli"),
    ],
)
def test_text_reaches_the_program_as_its_input_in_letters_that_it_knows(programs, tmp_path, text, given):
    programs("flite", 'echo "$5 $6 $7 $#" >arguments; cat >"$8"')
    Speaker("default").say(text)
    assert (tmp_path / "arguments").read_text() == "-f - -o 8\n"
    assert (tmp_path / "played.wav").read_text() == given


@pytest.mark.parametrize("flite", [None, "echo broken >&2; exit 1", "exec /bin/sleep 600"])
def test_a_program_that_is_missing_fails_or_hangs_is_logged_once(programs, monkeypatch, tmp_path, capfd, caplog, flite):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(speaker, "LONGEST_SECONDS", 0.2)
    if flite:
        programs("flite", flite)
    box = Speaker("default")
    box.say("Ahoy"), box.say("Avast")
    assert not (tmp_path / "device").exists()
    assert capfd.readouterr() == ("", "") and len(caplog.messages) == 1


def test_a_speaker_that_fails_now_and_then_is_logged_once_with_the_players_own_words(programs, tmp_path, caplog):
    programs("flite", 'cat >"$8"')
    programs("aplay", 'grep -q Good "$3" && exec cp "$3" played.wav; echo "No such device" >&2; exit 1')
    box = Speaker("default")
    for text in ("Bad", "Good", "Bad", "Good again"):
        box.say(text)
    [line] = caplog.messages
    assert "default will not play" in line and "No such device" in line
    assert (tmp_path / "played.wav").read_text() == "Good again"
