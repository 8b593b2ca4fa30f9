"""What a game is played with: a pack, its rules, its components and the agents."""
