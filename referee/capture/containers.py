"""Opens a file, a device or a stream for reading, alike on every supported PyAV."""

from typing import Any

import av

# Cameras write their tags in any encoding. PyAV 19 copes by itself, and dropped the argument.
_LENIENT: dict[str, Any] = (
    {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
)


def open_input(
    address: str,
    options: dict[str, str],
    kind: str | None = None,
    timeout: tuple[float, float] | None = None,
) -> av.container.InputContainer:
    """`kind` is FFmpeg's name for the format; `timeout` is the seconds to open, and to read."""
    container: av.container.InputContainer = av.open(
        address, "r", kind, options, timeout=timeout, **_LENIENT
    )
    return container
