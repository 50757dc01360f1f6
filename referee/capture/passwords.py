"""The password in a network camera's address."""

import re

LEFT_OUT = "•••"
# Up to the last @, since people type passwords as they are, with any sign in them.
_BEFORE_THE_HOST = re.compile(r"^(\w+://[^:/\[]*:).+(?=@)")
# Some makers want it in the query or the path, such as ?user=admin&pwd=secret.
_AS_A_FIELD = re.compile(
    r"((?:pass(?:word|wd)?|pas|pwd?|token|key|auth|secret|[?&]p)=)(?:(?!_channel=)[^&])+",
    re.IGNORECASE,
)


def without_password(address: str) -> str:
    """It shows where the password was."""
    return _AS_A_FIELD.sub(rf"\1{LEFT_OUT}", _BEFORE_THE_HOST.sub(rf"\1{LEFT_OUT}", address))
