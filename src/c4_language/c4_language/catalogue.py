"""Finds a code's sentence. Each language is a folder of Fluent files, and a code's first word names its file."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "es", "de")
FOLDER = Path(__file__).with_name("catalogues")


def terminal_language() -> str:
    """The one that the user's locale asks for, or else English."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    return locale[:2] if locale[:2] in LANGUAGES else "en"


def files(language: str) -> dict[str, Path]:
    """By the first word of their codes."""
    return {file.stem: file for file in sorted((FOLDER / language).glob("*.ftl"))}


def sentence(code: str, facts: Mapping[str, Any], language: str) -> str:
    """A KeyError if there is no such code."""
    bundle = _bundle(code.partition("-")[0], language)
    if not bundle.has_message(code):
        raise KeyError(code)
    return str(bundle.format_pattern(bundle.get_message(code).value, dict(facts))[0])


@cache
def _bundle(area: str, language: str) -> Any:
    """A node reads only the files that it needs, and only once it has something to say."""
    from fluent.runtime import FluentBundle, FluentResource

    bundle = FluentBundle([language], use_isolating=False)
    bundle.add_resource(FluentResource(files(language)[area].read_text("utf-8")))
    return bundle
