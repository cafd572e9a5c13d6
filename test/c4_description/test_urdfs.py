"""The shipped URDFs."""

import shutil
import subprocess

import pytest

from c4_description import ARMS, TOOL_FRAME, urdf_path


@pytest.mark.skipif(not shutil.which("check_urdf"), reason="needs check_urdf, from liburdfdom-tools")
@pytest.mark.parametrize("arm", ARMS)
def test_ros_accepts_the_urdf(arm):
    done = subprocess.run(["check_urdf", urdf_path(arm)], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")  # a faulty shape gives only a message
    assert "root Link: base_link" in done.stdout
    assert TOOL_FRAME in done.stdout


def test_an_unknown_arm_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match=r"no arm '\.\./c3'.*epson_c3"):
        urdf_path("../c3")
