"""`expert` Nurgle forecasts each raider's next turn, for every square on which a model might end its own."""
