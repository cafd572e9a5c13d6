"""Finding installed files, with and without a sourced workspace."""

from c4_graph.installed import installed

LIBRARY = "lib/libc4search.so"


def test_a_sourced_workspace_comes_first(tmp_path, monkeypatch):
    for path in (tmp_path / "share/ament_index/resource_index/packages/c4_brain", tmp_path / LIBRARY):
        path.parent.mkdir(parents=True)
        path.touch()
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path))
    assert installed("c4_brain", LIBRARY) == tmp_path / LIBRARY


def test_with_nothing_sourced_the_python_environment_is_searched(tmp_path, monkeypatch):
    monkeypatch.delenv("AMENT_PREFIX_PATH", raising=False)
    monkeypatch.setattr("sys.prefix", str(tmp_path))
    assert installed("c4_brain", "rig.yaml") is None
    (tmp_path / "rig.yaml").touch()
    assert installed("c4_brain", "rig.yaml") == tmp_path / "rig.yaml"
