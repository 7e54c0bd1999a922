"""Files are written whole or not at all, and only under a name that suits them."""

import os
import signal
import subprocess
import sys

import pytest

import rivercross as rc
from rivercross.support.files import output_ending, write_whole


@pytest.mark.parametrize("name", ["class.pdf", "answers", "", "a.csv.txt", "nul\0.pdf"])
def test_another_ending_is_refused(name):
    with pytest.raises(rc.BadInput, match=r"must end in \.csv or \.xlsx"):
        output_ending(name, [".csv", ".xlsx"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs devices with paths")
def test_a_device_needs_no_ending():
    assert output_ending(os.devnull, [".csv", ".xlsx"]) == output_ending("/dev/stdout", [".csv"]) == ".csv"


def test_the_input_is_refused_under_any_name(tmp_path):
    answers, other = tmp_path / "answers.csv", tmp_path / "other.csv"
    answers.write_text("")
    os.link(answers, other)
    with answers.open() as stream:
        for source in (str(answers), stream.fileno()):
            with pytest.raises(rc.BadInput, match="is being read"):
                output_ending(str(other), [".csv"], source)


def test_an_error_on_the_way_keeps_its_words_and_the_old_file(tmp_path):
    def parts():
        yield "new"
        rc.load("monkz")

    (tmp_path / "rows").write_text("old")
    with pytest.raises(rc.BadInput, match=r"^'monkz' is neither"):
        write_whole(tmp_path / "rows", parts())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_process_that_is_ended_leaves_nothing(tmp_path, name):
    program = f"""
import signal
from rivercross.support.files import write_whole
write_whole("rows", ("row" if n < 10**5 else signal.raise_signal(signal.{name}) for n in range(10**6)))
"""
    (tmp_path / "rows").write_text("old")
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == -signal.Signals[name]
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
