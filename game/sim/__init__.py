"""Batches of AI games on a process pool, and their statistics."""
