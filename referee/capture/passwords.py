"""The password in a network camera's address."""

import re

LEFT_OUT = "•••"
# Up to the last @, since people type passwords as they are, with any sign in them.
# A port, a path and a field come before an @ that belongs to a field, as in an e-mail address.
_BEFORE_THE_HOST = re.compile(r"^(\w+://[^:/\[]*:)(?!\d+/[^@]*=).+(?=@)")
# Some makers want it in the query or the path, such as ?user=admin&pwd=secret. It runs up to the
# next field.
_AS_A_FIELD = re.compile(
    r"((?:(?:pas|pw|psw|token|auth|secret|cred)[a-z_]*|key|pin|code|sig(?:nature)?|[?&]p)=)"
    r"(?:(?!_channel=|&[\w.-]+=).)+",
    re.IGNORECASE,
)


def without_password(address: str) -> str:
    """It shows where the password was."""
    return _AS_A_FIELD.sub(rf"\1{LEFT_OUT}", _BEFORE_THE_HOST.sub(rf"\1{LEFT_OUT}", address))
