"""The raid on screen."""
