"""Seeded messages of any type: default ones, random ones, and sound ones with a field or two spoiled."""

import array
import json
import math
from contextlib import suppress
from copy import deepcopy
from importlib import import_module

from rosidl_parser import definition as idl

WORDS = ("", " ", "{", "[]", "null", "é☃", "../up", "%s{0}", "x" * 300, "connect4", "popout", "tictactoe", "robot")
REALS = (0.0, -1.0, 0.01, 1.0, 1e-30, 3e38, -3e38, math.inf, -math.inf, math.nan)
JSON_VALUES = (None, -1, 0, 3, 2**70, 1e300, math.nan, "", "../up", "tictactoe", [], [1], {}, True)


def interface(name):
    """The class that a name such as `std_msgs/msg/String` stands for."""
    *module, kind = name.split("/")
    return getattr(import_module(".".join(module)), kind)


def nonsense(random, kind, samples):
    """Mostly one of the sound samples, spoiled or whole, so that the node is led into its usual states too."""
    if not samples or random.random() < 0.2:
        return _random_message(random, kind)
    message = deepcopy(random.choice(samples))
    for _ in range(random.choice((0, 1, 1, 2))):
        _spoil(random, message)
    return message


def _fields(message):
    return list(zip(message.get_fields_and_field_types(), message.SLOT_TYPES, strict=True))


def _random_message(random, kind):
    message = kind()
    for name, slot in _fields(message):
        setattr(message, name, _value(random, slot, kind))
    return message


def _value(random, slot, owner):
    if isinstance(slot, idl.AbstractNestedType):
        size = getattr(slot, "size", None) or min(random.choice((0, 1, 2, 3, 9)), getattr(slot, "maximum_size", 9))
        return [_value(random, slot.value_type, owner) for _ in range(size)]
    if isinstance(slot, idl.NamespacedType):
        return _random_message(random, interface("/".join(slot.namespaced_name())))
    if isinstance(slot, idl.AbstractGenericString):
        constants = [getattr(owner, name) for name in dir(owner) if name.isupper()]
        return random.choice([*WORDS, *(each for each in constants if isinstance(each, str))])
    if slot.typename in ("float", "double"):
        return random.choice(REALS)
    if slot.typename == "boolean":
        return random.random() < 0.5
    if slot.typename == "octet":
        return random.randbytes(1)
    bits = int(slot.typename.rpartition("int")[2])
    low, high = (0, 2**bits - 1) if slot.typename.startswith("u") else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
    return random.choice((0, 1, 2, 3, 7, low, high, random.randint(low, high)))


def _spoil(random, message):
    if not _fields(message):
        return
    name, slot = random.choice(_fields(message))
    value = getattr(message, name)
    if hasattr(value, "SLOT_TYPES"):
        _spoil(random, value)
    elif isinstance(value, list | array.array) and value and random.random() < 0.7:
        index = random.randrange(len(value))
        if random.random() < 0.3:
            del value[index]
        elif hasattr(value[index], "SLOT_TYPES"):
            _spoil(random, value[index])
        else:
            value[index] = _value(random, slot.value_type, type(message))
    else:
        setattr(message, name, _value(random, slot, type(message)))
    if isinstance(text := getattr(message, "fields", None), str) and random.random() < 0.5:
        with suppress(ValueError):
            message.fields = json.dumps(_spoil_json(random, json.loads(text)))


def _spoil_json(random, value):
    if not isinstance(value, dict | list) or not value or random.random() < 0.05:
        return random.choice(JSON_VALUES)
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = _spoil_json(random, deepcopy(value[key]))
    return value
