"""A network camera's whole address, kept outside the database so that no backup holds it."""

import contextlib
import sys
from pathlib import Path

from referee.capture.passwords import without_password

PRIVATE_FOLDER = "private"


class CameraPassword:
    def __init__(self, folder: Path) -> None:
        self._path = folder / PRIVATE_FOLDER / "camera"

    def keep(self, address: str) -> None:
        """Where the disk can't keep others out, it is not kept, and a restart asks for it."""
        self.forget()
        if address != without_password(address):
            with contextlib.suppress(OSError):
                self._path.parent.mkdir(mode=0o700, exist_ok=True)
                if _close_to_others(self._path.parent):
                    self._path.touch(mode=0o600)
                    self._path.write_text(address, "utf-8")

    def put_into(self, address: str) -> str:
        """The address as it is, unless the password that is kept was left out of it."""
        with contextlib.suppress(OSError, UnicodeError):
            if without_password(whole := self._path.read_text("utf-8")) == address:
                return whole
        return address

    def forget(self) -> None:
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            self._path.unlink()


def _close_to_others(folder: Path) -> bool:
    if sys.platform == "win32":  # which ignores a mode
        import ctypes

        owner_alone, access_list = "D:P(A;OICI;FA;;;OW)(A;OICI;FA;;;SY)", 4
        security, rights = ctypes.windll.advapi32, ctypes.c_void_p()
        parse = security.ConvertStringSecurityDescriptorToSecurityDescriptorW
        done = parse(owner_alone, 1, ctypes.byref(rights), None) and security.SetFileSecurityW(
            str(folder), access_list, rights
        )
        ctypes.windll.kernel32.LocalFree(rights)
        return bool(done)
    folder.chmod(0o700)
    return not folder.stat().st_mode & 0o077
