"""The upper levels of raider judge every way to end a turn at once, with arrays and a fitted network.

Arrays have a column for each `Ending`. They use only arithmetic that IEEE 754 fixes to the last bit.
"""
