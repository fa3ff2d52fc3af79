import json

import onnx
import pytest
from click.testing import CliRunner

from companion.bench import reading
from companion.commands.cli import main


def bench(*arguments):
    return CliRunner().invoke(main, ["bench", "--only", "reading", "--rounds", "1", *map(str, arguments)])


def network(path, shape):
    ends = ([onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)] for name in "xy")
    graph = onnx.helper.make_graph([onnx.helper.make_node("Relu", ["x"], ["y"])], "other", *ends)
    onnx.save(onnx.helper.make_model(graph, ir_version=8, opset_imports=[onnx.helper.make_opsetid("", 13)]), path)
    return path


def test_each_reading_is_given_as_a_share_of_the_other_network(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "RUN", 1)
    result = bench("--json", "--against", network(tmp_path / "other.onnx", ["batch", 3, "height", "width"]))
    other, *own = map(json.loads, result.stdout.splitlines())
    assert {"one card swapped", "unchanged frame", "a turn of Jolly & Roger"} < {each["measure"] for each in own}
    assert all(each["of"] == other["measure"] and each["ratio"] > 0 for each in own)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "is not a file"),
        (lambda path: path.write_text("weights"), "is not an ONNX model"),
        (lambda path: network(path, [7]), "does not take one picture"),
    ],
)
def test_a_network_that_cannot_be_timed_gets_one_sentence(tmp_path, make, cause):
    make(tmp_path / "other.onnx")
    result = bench("--against", tmp_path / "other.onnx")
    assert (result.exit_code, len(result.stderr.splitlines()), cause in result.stderr) == (2, 1, True)
