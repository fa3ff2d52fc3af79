import pytest

from companion.errors import Unusable
from companion.storage.textfile import read_text

TEXT = '{"players":["Zoë"]}\n{"move":"skip"}\nÅsa 민수 🏴'
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.fixture
def read(tmp_path):
    def saved(data, **how):
        (tmp_path / "file").write_bytes(data)
        return read_text(tmp_path / "file", **how)

    return saved


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_unicode_encoding_and_line_ending_reads_alike(read, encoding, ending):
    assert read(TEXT.replace("\n", ending).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_last_line_torn_at_any_byte_leaves_the_lines_before_it(read, encoding):
    whole = TEXT[: TEXT.rindex("\n") + 1]
    data = TEXT.encode(encoding)
    for length in range(len(whole.encode(encoding)), len(data)):
        text = read(data[:length], torn_end=True)
        assert text.startswith(whole) and TEXT.startswith(text)


@pytest.mark.parametrize("torn_end", [False, True])
def test_a_legacy_encoding_is_never_guessed_at(read, torn_end):
    with pytest.raises(Unusable, match=r"line 2: .*save the file as UTF-8"):
        read("first\nZoë\nlast".encode("cp1252"), torn_end=torn_end)
