import errno
import os

import pypdfium2
import pytest
from click.testing import CliRunner

from companion.commands.cli import main
from companion.storage import settings
from companion.storage.store import Store


def run(*arguments):
    return CliRunner().invoke(main, ["print", *map(str, arguments)])


def refusal(*arguments):
    result = run(*arguments)
    assert result.exit_code == 2
    (sentence,) = result.output.splitlines()
    return sentence


@pytest.mark.parametrize(("what", "pages"), [("deck", 13), ("stickers", 4), ("rules", 3)])
def test_each_kind_is_written_on_the_paper_asked_for(tmp_path, what, pages):
    file = tmp_path / "Set für José.PDF"
    assert run("--paper", "Letter", what, file).exit_code == 0
    assert [page.get_size() for page in pypdfium2.PdfDocument(file)] == [pytest.approx((612, 792))] * pages
    assert list(tmp_path.iterdir()) == [file]


def test_the_rules_follow_the_settings_file_and_what_was_set_on_the_oled(tmp_path):
    config = tmp_path / "settings.toml"
    config.write_text("[house_rules.davy-jones]\nace = 11\n")
    Store(settings.load(config).state_dir).set_house_rule("jolly-roger", "specials", True)
    assert run("--config", config, "rules", tmp_path / "rules.pdf").exit_code == 0
    davy, roger, _ = (page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(tmp_path / "rules.pdf"))
    assert "An ace is worth 11" in davy
    assert "The skilled game" in roger


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent/rules.pdf", "its folder does not exist"),
        ("folder.pdf", "is a directory"),
        ("game.jsonl/rules.pdf", "not a directory"),
        ("game.jsonl", "must end in .pdf"),
        ("x" * 300 + ".pdf", "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_path_that_cannot_be_written_gets_one_sentence_and_changes_nothing(tmp_path, name, cause):
    (tmp_path / "folder.pdf").mkdir()
    (tmp_path / "game.jsonl").write_text("a game")
    sentence = refusal("rules", tmp_path / name)
    assert name in sentence
    assert cause in sentence
    assert sorted(os.listdir(tmp_path)) == ["folder.pdf", "game.jsonl"]
    assert (tmp_path / "game.jsonl").read_text() == "a game"


def test_a_full_disk_keeps_the_copy_that_was_there(tmp_path, monkeypatch):
    def fill(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "rules.pdf").write_text("old")
    monkeypatch.setattr(os, "fsync", fill)
    assert "no space left" in refusal("rules", tmp_path / "rules.pdf")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link.pdf").symlink_to(tmp_path / "real.pdf")
    assert run("rules", tmp_path / "link.pdf").exit_code == 0
    assert (tmp_path / "real.pdf").read_bytes().startswith(b"%PDF")
