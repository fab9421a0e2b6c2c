"""Monte Carlo rollouts of the rest of a raid, on a fast approximation of the rules."""
