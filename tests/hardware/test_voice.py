"""The natural voice: the real eSpeak NG and onnxruntime, with a network that only repeats what it is given."""

import hashlib
import json
import os
import shutil
import signal
import wave
from pathlib import Path

import numpy as np
import pytest
from onnx import TensorProto, helper

from hardware.faults import DeviceFault
from hardware.speaker import Speaker
from hardware.voice import files, process
from hardware.voice.phonemes import phonemes
from hardware.voice.process import NaturalVoice
from tests.hardware.pretend_speaker import programs

__all__ = ["programs"]

needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs eSpeak NG (apt install espeak-ng)")
SIGNS = "_^bˈiː.$"  # the last has the highest number, so the loudest sample


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A voice whose samples are the numbers of its phonemes."""
    kinds = {"input": TensorProto.INT64, "input_lengths": TensorProto.INT64, "scales": TensorProto.FLOAT}
    graph = helper.make_graph(
        [helper.make_node("Cast", ["input"], ["output"], to=TensorProto.FLOAT)],
        "echo",
        [helper.make_tensor_value_info(name, kind, None) for name, kind in kinds.items()],
        [helper.make_tensor_value_info("output", TensorProto.FLOAT, None)],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 15)], ir_version=8)
    facts = {"audio": {"sample_rate": 22050}, "phoneme_id_map": {sign: [at] for at, sign in enumerate(SIGNS)}}
    (tmp_path / "voice").mkdir()
    (tmp_path / "voice" / files.NETWORK).write_bytes(model.SerializeToString())
    (tmp_path / "voice" / files.ALPHABET).write_text(json.dumps(facts))
    sums = {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in (tmp_path / "voice").iterdir()}
    monkeypatch.setattr(files, "SHA256", sums)
    return tmp_path / "voice"


def signs_in(file):
    with wave.open(str(file)) as sound:
        samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
    return "".join(SIGNS[round(number)] for number in samples / samples.max() * (len(SIGNS) - 1))


@needs_espeak
def test_a_box_that_has_the_natural_voice_speaks_with_it(programs, folder):
    Speaker("default").say("B")
    assert signs_in("played.wav") == "^_b_ˈ_i_ː_._$"


@needs_espeak
def test_a_name_is_followed_by_a_pause_and_the_punctuation_is_kept():
    assert phonemes("Captain Bart took one! Pile A: two") == "kˈaptɪn bˈɑːt, tˈʊk wˌɒn! pˈaɪl ˈeɪ: tˈuː."


@needs_espeak
def test_brackets_are_no_command_to_the_speech_program():
    assert phonemes("[[a:]]") == phonemes("a:")


@needs_espeak
def test_one_humble_process_says_every_sentence_and_is_replaced_if_it_hangs(folder, tmp_path, monkeypatch):
    voice, sound = NaturalVoice(folder), tmp_path / "sound.wav"
    voice.write("B", sound)
    first = voice._process.pid
    voice.write("E", sound)
    assert voice._process.pid == first and os.getpriority(os.PRIO_PROCESS, first) == 19
    os.kill(first, signal.SIGSTOP)
    with monkeypatch.context() as impatient, pytest.raises(DeviceFault):
        impatient.setattr(process, "LONGEST_SECONDS", 0.1)
        voice.write("B", sound)
    voice.write("B", sound)
    assert "b" in signs_in(sound)
    voice.close()


@pytest.mark.parametrize("name", [files.NETWORK, files.ALPHABET])
@pytest.mark.parametrize("damage", [lambda whole: b"", lambda whole: whole.replace(b"o", b"a", 1)])
def test_flite_speaks_for_a_damaged_voice_which_is_named_once_with_its_mend(programs, folder, caplog, name, damage):
    programs("flite", 'cat >"$8"')
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    box = Speaker("default")
    box.say("One"), box.say("Two")
    assert Path("played.wav").read_bytes() == b"Two"
    [line] = caplog.messages
    assert name in line and "installer" in line


def test_each_file_of_a_damaged_voice_is_read_only_once(programs, folder, monkeypatch):
    programs("flite", 'cat >"$8"')
    (folder / files.NETWORK).write_bytes(b"torn")
    read, digest = [], hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda file, kind: read.append(file.name) or digest(file, kind))
    Speaker("default").say("One")
    assert sorted(read) == sorted(map(str, folder.iterdir()))


@pytest.fixture
def source(folder, monkeypatch):
    monkeypatch.setattr(files, "SOURCE", f"{folder.as_uri()}/")
    return folder


def test_only_what_is_missing_or_damaged_is_downloaded(source, tmp_path):
    files.download(here := tmp_path / "here")
    (source / files.ALPHABET).unlink()
    (here / files.NETWORK).write_bytes(b"torn")
    files.download(here)
    assert not files.lacking(here) and (here / files.NETWORK).read_bytes() == (source / files.NETWORK).read_bytes()


def test_a_download_that_is_not_the_expected_file_is_not_kept(source, tmp_path):
    (source / files.NETWORK).write_text("<html>Log in to this Wi-Fi</html>")
    with pytest.raises(OSError, match="not the file"):
        files.download(tmp_path / "here")
    assert files.lacking(tmp_path / "here") == [tmp_path / "here" / files.NETWORK]
