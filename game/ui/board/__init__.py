"""The board as it is drawn and animated, for either mode. It knows no rules."""
