"""Users' text as it may be shown."""

_ESCAPES = {
    code: repr(chr(code))[1:-1]
    for code in (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


def printable(text: str) -> str:
    """Spell out the characters that would break a line, steer a terminal or reverse the text."""
    return text if text.isprintable() else text.translate(_ESCAPES)
