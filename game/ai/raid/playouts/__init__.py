"""An `expert` raider plays the next rounds out, hundreds of times at once, in a simplified model.

Arrays have a column for each playout. They use only arithmetic that IEEE 754 fixes to the last bit.
"""
