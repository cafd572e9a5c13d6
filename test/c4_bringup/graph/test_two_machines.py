"""The graph on two machines: network namespaces that the test makes, joined by one virtual cable."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.robot import write_rig

pytestmark = pytest.mark.skipif(
    os.geteuid() != 0 or not shutil.which("ip") or not shutil.which("unshare"),
    reason="making network namespaces takes root, ip and unshare",
)
ADDRESSES = {"board": "10.44.0.1", "laptop": "10.44.0.2"}
TOKEN = "only-for-this-test"


class Machines:
    def __init__(self, folder):
        self.folder = folder
        self.names = {role: f"c4-{role}-{os.getpid()}" for role in ADDRESSES}

    def ip(self, role, *words):
        subprocess.run(["ip", "-n", self.names[role], *words], check=True)

    def command(self, role, *words):
        """With shared memory of its own, or DDS would not need the cable."""
        memory = self.folder / f"{role}-memory"
        memory.mkdir(exist_ok=True)
        private = ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /dev/shm && exec "$@"', str(memory)]
        return ["ip", "netns", "exec", self.names[role], *private, *words]


@pytest.fixture
def machines(tmp_path):
    pair = Machines(tmp_path)
    try:
        for name in pair.names.values():
            if subprocess.run(["ip", "netns", "add", name]).returncode:
                pytest.skip("this machine does not allow network namespaces")
        pair.ip("board", "link", "add", "cable", "type", "veth", "peer", "cable", "netns", pair.names["laptop"])
        for role, address in ADDRESSES.items():
            pair.ip(role, "address", "add", f"{address}/24", "dev", "cable")
            pair.ip(role, "link", "set", "lo", "up")
            pair.ip(role, "link", "set", "cable", "up")
        yield pair
    finally:
        for name in pair.names.values():
            subprocess.run(["ip", "netns", "delete", name], stderr=subprocess.DEVNULL)


def start(probe, machines, role, folder, *words):
    """Returns a function that reads the lines that the process has printed."""
    path = folder / f"{role}-{len(list(folder.iterdir()))}.out"
    with path.open("w") as out:
        probe.spawn(machines.command(role, sys.executable, *words), stdout=out, stdin=subprocess.DEVNULL)
    return lambda: path.read_text().splitlines()


def test_the_arm_stops_when_the_link_is_cut_and_the_game_resumes(machines, probe, tmp_path):
    slow = write_rig(tmp_path / "rig.yaml", {"arm": {"speed": 0.05, "acceleration": 0.1}})
    play = ["-m", "c4_bringup", "play", "--network", "lan", "--first", "robot", "--rig", str(slow), "--record", "none"]
    watch = str(Path(__file__).parents[2] / "support/watch.py")
    seen = start(probe, machines, "board", tmp_path, watch)
    start(probe, machines, "board", tmp_path, *play, "--nodes", "sim,person,vision,arm")
    start(probe, machines, "laptop", tmp_path, *play, "--nodes", "game,brain,ui")

    probe.until(lambda: "arm fetching" in seen(), "the arm to set off", timeout=120)
    machines.ip("laptop", "link", "set", "cable", "down")
    probe.until(lambda: seen()[-1] == "arm idle" and "arm idle" in seen()[seen().index("arm fetching") :], "a stop")
    assert "arm releasing" not in seen()

    machines.ip("laptop", "link", "set", "cable", "up")
    probe.until(lambda: "game opponent_turn 1" in seen(), "the move to be finished", timeout=120)
    assert [line for line in seen() if line.startswith("chips")][-1] == "chips 1"


def test_by_default_no_node_listens_beyond_loopback(machines, probe, tmp_path):
    said = start(probe, machines, "board", tmp_path, "-m", "c4_bringup", "play", "--record", "none")
    probe.until(said, "the ready line", timeout=120)
    sockets = subprocess.check_output(machines.command("board", "ss", "--listening", "-tunH"), text=True)
    ports = [line.split()[4].rpartition(":") for line in sockets.splitlines()]
    # Discovery and data come in on DDS's well-known ports; the others only send.
    first = 7400 + 250 * int(os.environ["ROS_DOMAIN_ID"])
    receiving = {address for address, _, port in ports if first <= int(port) < first + 250 or port == "8044"}
    assert receiving == {"127.0.0.1"}


PRESS = """
import http.client, json, sys
for control, token in (word.split(",") for word in sys.argv[2:]):
    link = http.client.HTTPConnection(sys.argv[1], 8044)
    headers = {"Content-Type": "application/json", **({"Authorization": "Bearer " + token} if token else {})}
    link.request("POST", "/controls/" + control, "{}", headers)
    print(json.load(link.getresponse())["problem"]["code"])
"""


def test_from_another_machine_the_controls_need_the_token_but_stop_does_not(machines, probe, tmp_path):
    parameters = ["-p", f"host:={ADDRESSES['board']}", "-p", f"token:={TOKEN}"]
    start(probe, machines, "board", tmp_path, "-m", "c4_ui.node", "--ros-args", *parameters)

    def press(*controls):
        command = machines.command("laptop", sys.executable, "-Sc", PRESS, ADDRESSES["board"], *controls)
        return subprocess.run(command, capture_output=True, text=True).stdout.split()

    probe.until(lambda: press("hint,"), "the page", timeout=120)
    assert press("hint,", "hint,not-the-token", "reset,", "new_game,") == ["no_token"] * 4
    # These are let in, and find no game and no arm.
    assert press(f"hint,{TOKEN}", "stop,") == ["not_your_turn", "no_answer"]
