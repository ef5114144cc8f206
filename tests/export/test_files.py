import os

import pytest

from procgen.export.files import replacing

pytestmark = pytest.mark.skipif(os.name == "nt", reason="links, modes and pipes are POSIX's")


def test_a_linked_file_is_replaced_behind_its_link_and_keeps_its_permissions(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    with replacing(link) as (file,):
        file.write(b"new")
        assert real.read_text() == "old"
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )


def test_only_a_plain_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="not a file"), replacing(tmp_path / "pipe"):
        pass
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize(
    ("name", "words"), [("a\0b", "NUL"), ("a" * 300, "too long"), ("a" * 300 + "/b", "too long")]
)
def test_an_impossible_path_is_refused_under_its_own_name_before_any_work(tmp_path, name, words):
    with pytest.raises(OSError, match=words) as caught, replacing(tmp_path / name):
        pytest.fail("the work was begun")
    assert caught.value.filename == str(tmp_path / name)
