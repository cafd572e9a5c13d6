"""Fits c4's Fast DDS profile to one node: ports that no dead node had, and room for the node's pictures."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from c4_graph.leftovers import free_leftovers

PROFILE = "FASTRTPS_DEFAULT_PROFILES_FILE"
PORTS = b"<!-- Each node puts ports of its own here. -->"
ROOM = b"<!-- A node that sends pictures puts a size here. -->"
ONLY_UDP = "<defaultUnicastLocatorList><locator><udpv4/></locator></defaultUnicastLocatorList>"
SHARED_MEMORY = Path("/dev/shm")
SOCKET_LIMIT = Path("/proc/sys/net/core/rmem_max")
SOCKET_BUFFER = 2**22  # bytes, as the profiles ask. Linux doubles it, so a picture of 1920 x 1080 fits
FRAGMENT = 2**16  # bytes of a picture that are sent at a time
FEWEST_BUFFERS = 64  # as many messages can wait for the node itself
BASE, PER_DOMAIN = 7400, 250  # the standard's ports
BLOCK = 64  # ports; a node's data arrives on one of them, by its place among the domain's 32 processes


@contextmanager
def fitted(domain: int, picture_mb: int = 0, shared_memory: bool = True) -> Iterator[None]:
    """Make the process's first node within this. A profile of the user's own is left as it is.

    A reader that is killed while it holds a lock in shared memory blocks whoever writes to it there. So a node listens
    only by UDP, unless it reads raw pictures that would overflow its socket. That saves work too: a node that listens
    only by UDP sends everything both ways to one that also listens in shared memory.
    """
    free_leftovers(SHARED_MEMORY)  # here, because every way of starting a node again passes here
    with ExitStack() as stack:
        with suppress(KeyError, OSError):
            if PORTS in (profile := Path(os.environ[PROFILE]).read_bytes()):
                ports = fresh_ports(domain) + ("" if shared_memory and not sockets_hold_pictures() else ONLY_UDP)
                copy = stack.enter_context(NamedTemporaryFile(prefix="c4-dds-", suffix=".xml", buffering=0))
                copy.write(profile.replace(PORTS, ports.encode()).replace(ROOM, room(picture_mb).encode()))
                stack.callback(os.environ.update, {PROFILE: os.environ[PROFILE]})
                os.environ[PROFILE] = copy.name
        yield


def sockets_hold_pictures() -> bool:
    """Linux drops what does not fit in a socket's buffer, and many systems allow only a fifth of a megabyte."""
    with suppress(OSError):  # some containers hide it
        return int(SOCKET_LIMIT.read_text()) >= SOCKET_BUFFER
    return False


def room(picture_mb: int) -> str:
    """Shared memory is otherwise half a megabyte, so a picture overwrites its own start unless its reader runs at once.

    What was sent to a killed node stays in that memory, scattered. Fast DDS frees it only when it runs out of bytes
    or of buffers, and not when every gap is too small for a fragment, so pictures would stop for good. With twice
    the room that all its buffers can fill, it always runs out of buffers first.
    """
    buffers = max(picture_mb * 2**20 // FRAGMENT, FEWEST_BUFFERS)
    sizes = f"<segment_size>{2 * buffers * FRAGMENT}</segment_size><port_queue_capacity>{buffers}</port_queue_capacity>"
    return sizes if picture_mb else ""


def fresh_ports(domain: int) -> str:
    """Discovery keeps the standard's ports, which everyone must know. The others are announced, so they may move.

    Fast DDS 2.14 would give a restarted node the dead one's ports. If that was killed while it read its shared
    memory, the others keep writing to the old memory for ever: https://github.com/eProsima/Fast-DDS/issues/5053.
    Ports that are drawn at random soon come up twice, so nodes take them in turn.
    """
    first, turn = BASE + PER_DOMAIN * domain, _next_turn(domain)
    lower = turn % 360  # ROS hears nodes' names on the first free port from 400 below the base
    blocks = range(max(32769, first + 11), 2**16 - BLOCK, BLOCK)  # odd, unlike discovery's ports
    data = blocks[turn % len(blocks)] - first
    values = {"portBase": BASE - lower, **{f"offsetd{n}": lower + at for n, at in enumerate((0, 10, 1, data))}}
    return "<port>" + "".join(f"<{name}>{value}</{name}>" for name, value in values.items()) + "</port>"


def _next_turn(domain: int) -> int:
    """Counts the nodes that this user has started in the domain, by the length of a file. Appending needs no lock."""
    with (SHARED_MEMORY / f"c4-nodes-{os.getuid()}-{domain}").open("ab", buffering=0) as count:
        count.write(b".")
        return count.tell() + 37 * domain  # so that domains do not begin on the same ports
