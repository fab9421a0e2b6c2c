"""The stealer side: a scent to follow, then the best-scored behaviour of each blip and stealer."""
