"""The steps of bundle.py, in order: sources, macros, declarations, reach, unused, minify."""


class BundleError(Exception):
    """Why there is no bundle, in words for the user."""
