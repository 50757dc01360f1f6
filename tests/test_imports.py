"""Importing the package changes nothing in the process."""

import subprocess
import sys

SCRIPT = """
import importlib, mimetypes, os, pkgutil, sys
import av, cv2, PIL.Image, referee.process

for name in referee.process.OFFLINE:
    del os.environ[name]

def settings():
    return (
        dict(os.environ), cv2.getNumThreads(), sys.getswitchinterval(), av.logging.get_level(),
        PIL.Image.MAX_IMAGE_PIXELS, PIL.Image.registered_extensions().copy(),
        mimetypes.guess_type("a.js"),
    )

mimetypes.add_type("text/plain", ".js")
before, names = settings(), [m.name for m in pkgutil.walk_packages(referee.__path__, "referee.")]
for name in names:
    if ".training." not in name:  # which needs torch
        importlib.import_module(name)
assert len(names) > 100 and settings() == before
"""


def test_imports_leave_the_environment_and_the_libraries_as_they_were():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True)
