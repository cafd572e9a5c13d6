"""Opens a serial port as the protocol wants it, or says how to put right what stands in the way."""

import errno
import grp
from contextlib import suppress
from pathlib import Path

import serial
from serial.tools.list_ports import comports

from c4_graph.errors import UsageError
from c4_language import Problem, Refused, say

READ_TIMEOUT = 0.2  # s; a read returns as soon as a byte comes, so this only paces a reader's look at its stop flag
WRITE_TIMEOUT = 1.0  # s


class PortError(Refused, UsageError):
    """A port that cannot be used."""


def open_port(name: str) -> serial.Serial:
    """A device, a pseudo-terminal or a pyserial URL, at 9600 8N2 and for this process alone."""
    try:
        port: serial.Serial = serial.serial_for_url(
            name,
            baudrate=9600,
            bytesize=serial.EIGHTBITS,
            parity=serial.PARITY_NONE,
            stopbits=serial.STOPBITS_TWO,
            timeout=READ_TIMEOUT,
            write_timeout=None if name.lower().startswith("rfc2217://") else WRITE_TIMEOUT,  # that one refuses any
            exclusive=True,
            do_not_open=True,
        )
        # pyserial discards what is waiting when it opens, but that may be a move which came while we restarted.
        for flush in ("reset_input_buffer", "_reset_input_buffer"):
            setattr(port, flush, lambda: None)
        port.open()
    except (OSError, ValueError, TypeError) as error:  # a malformed URL raises any of them
        raise PortError(_explain(name, error)) from None
    with suppress(AttributeError, OSError, ValueError):  # only some adapters have it
        port.set_low_latency_mode(True)  # an FTDI chip otherwise holds each byte for 16 ms
    return port


def _explain(name: str, error: Exception) -> Problem:
    number = getattr(error, "errno", None)
    if "://" in name:
        return Problem("port_unreachable", say("referee-port-unreachable", port=name, error=str(error)))
    if number in (errno.ENOENT, errno.ENODEV, errno.ENXIO, errno.ENOTDIR):
        found = ", ".join(sorted(port.device for port in comports())) or "none"
        return Problem("port_missing", say("referee-port-missing", port=name, found=found))
    if number in (errno.EBUSY, errno.EAGAIN):
        return Problem("port_busy", say("referee-port-busy", port=name))
    if number in (errno.EACCES, errno.EPERM):
        return Problem("port_forbidden", say("referee-port-forbidden", port=name, group=_group(name)))
    return Problem("port_unusable", say("referee-port-unusable", port=name, error=str(error)))


def _group(name: str) -> str:
    """The group that owns the device, unless that is root's, which nobody should be told to join."""
    with suppress(OSError, KeyError):
        if number := Path(name).stat().st_gid:
            return grp.getgrgid(number).gr_name
    return "dialout"
