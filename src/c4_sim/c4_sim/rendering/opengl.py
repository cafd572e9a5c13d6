"""Picks an OpenGL back end that works on this machine. MuJoCo reads the choice when it is first imported."""

import ctypes
import os
from collections.abc import Callable
from typing import Any

from c4_graph.errors import UsageError

INSTALL = "sudo apt install libosmesa6"
EGL_PLATFORM_DEVICE = 0x313F
MOST_DEVICES = 8


def choose() -> str:
    """Sets MUJOCO_GL, unless the user has, and returns it."""
    # The software renderer's extra threads cost more than they save on a machine that the graph already fills.
    os.environ.setdefault("LP_NUM_THREADS", "0")
    asked = os.environ.get("MUJOCO_GL", "").strip().lower()
    if asked and asked not in BACK_ENDS:
        raise UsageError(f"MUJOCO_GL is {asked!r}, but the simulator draws with one of {', '.join(BACK_ENDS)}")
    if asked and not BACK_ENDS[asked]():
        raise UsageError(f"MUJOCO_GL is {asked!r}, which does not work on this machine; unset it, or set it to osmesa")
    chosen = asked or next((name for name, works in BACK_ENDS.items() if works()), "")
    if not chosen:
        raise UsageError(f"the simulator needs OpenGL and found none; install it with: {INSTALL}")
    os.environ["MUJOCO_GL"] = chosen
    return chosen


def _library(*names: str) -> Any:
    for name in names:
        try:
            return ctypes.CDLL(name)
        except OSError:
            continue
    return None


def _egl_works() -> bool:
    """libEGL is often installed with no driver behind it, so a display has to be opened to be sure."""
    egl = _library("libEGL.so.1")
    if egl is None or _library("libOpenGL.so.0", "libGL.so.1") is None:
        return False
    pointer = ctypes.c_void_p
    egl.eglGetProcAddress.restype = pointer
    query = egl.eglGetProcAddress(b"eglQueryDevicesEXT")
    open_display = egl.eglGetProcAddress(b"eglGetPlatformDisplayEXT")
    if not query or not open_display:
        return False
    devices, count = (pointer * MOST_DEVICES)(), ctypes.c_int()
    ctypes.CFUNCTYPE(ctypes.c_uint, ctypes.c_int, pointer, pointer)(query)(MOST_DEVICES, devices, ctypes.byref(count))
    display_of = ctypes.CFUNCTYPE(pointer, ctypes.c_uint, pointer, pointer)(open_display)
    displays = (display_of(EGL_PLATFORM_DEVICE, device, None) for device in devices[: count.value])
    return any(display and egl.eglInitialize(pointer(display), None, None) for display in displays)


def _osmesa_works() -> bool:
    return _library("libOSMesa.so.8", "libOSMesa.so.6", "libOSMesa.so") is not None


def _glfw_works() -> bool:
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")) and _library("libGL.so.1") is not None


BACK_ENDS: dict[str, Callable[[], bool]] = {"egl": _egl_works, "osmesa": _osmesa_works, "glfw": _glfw_works}
