"""A camera referee for Nertz.

The supported interface is the `referee` command and its file formats. The modules
under this package are internal and may change in any release.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
