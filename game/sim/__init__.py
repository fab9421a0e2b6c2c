"""This package plays batches of AI games on a process pool, and works out their statistics."""
