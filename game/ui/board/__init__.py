"""This package draws and animates the board for either mode. It knows no rules."""
