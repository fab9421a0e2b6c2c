"""Monte Carlo rollouts play out the rest of a raid on a fast approximation of the rules."""
