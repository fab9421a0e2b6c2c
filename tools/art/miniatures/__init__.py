"""The figures and portraits, put together from shared parts."""
