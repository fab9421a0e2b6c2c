"""The benchmark of the pace of missions. Each measure has a file, and is listed in `__main__.py`."""
