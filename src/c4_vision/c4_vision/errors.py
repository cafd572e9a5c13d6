"""What can go wrong with a picture or a device, in words for any language."""

from c4_language import Words, say, verbatim


class VisionError(Exception):
    """Its words say why, and what to do. `str` gives them in English."""

    def __init__(self, words: Words | str) -> None:
        super().__init__(words)
        self.words = verbatim(words)


class PictureError(VisionError):
    """A file or message that holds no usable picture."""


class NotAPictureError(PictureError):
    """A file that is not in a known picture format, or is far too large for one."""


class SourceError(VisionError):
    """No frame can be had for now. Reading again tries again."""


class SwitchError(VisionError):
    """The switches cannot be read for now."""


def words_for(error: Exception, code: str, **facts: str) -> Words:
    """Its own words. An unexpected error goes into that code's sentence, by name, as its text alone may say little."""
    if isinstance(error, VisionError):
        return error.words
    return say(code, error=" ".join(f"{type(error).__name__}: {error}".split()), **facts)
